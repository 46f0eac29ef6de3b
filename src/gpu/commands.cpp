#include "gpu/commands.hpp"

#include <algorithm>

namespace sward::gpu {

void Commands::barrier(Use before, Use after) const {
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = before.access, .dstAccessMask = after.access};
    device_.vkCmdPipelineBarrier(handle_, before.stages, after.stages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

void Commands::transition(const Image& image, ImageUse before, ImageUse after) const {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = before.use.access,
                                       .dstAccessMask = after.use.access,
                                       .oldLayout = before.layout,
                                       .newLayout = after.layout,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image.get(),
                                       .subresourceRange = image.range()};
    device_.vkCmdPipelineBarrier(handle_, before.use.stages, after.use.stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

void Commands::update(const Buffer& buffer, std::span<const std::byte> bytes, VkDeviceSize offset) const {
    constexpr std::size_t kMostAtOnce = 65536;
    for (std::size_t done = 0; done < bytes.size(); done += kMostAtOnce) {
        device_.vkCmdUpdateBuffer(handle_, buffer.get(), offset + done, std::min(bytes.size() - done, kMostAtOnce),
                                  &bytes[done]);
    }
}

void Commands::copy(const Buffer& from, const Buffer& to, std::span<const VkBufferCopy> regions) const {
    if (regions.empty()) return;
    device_.vkCmdCopyBuffer(handle_, from.get(), to.get(), static_cast<std::uint32_t>(regions.size()), regions.data());
}

void Commands::zero(const Buffer& buffer) const {
    device_.vkCmdFillBuffer(handle_, buffer.get(), 0, VK_WHOLE_SIZE, 0);
}

void Commands::clear(const Image& image, ImageUse use) const {
    const ImageUse clearing{kTransfer, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
    const VkClearColorValue zeros{};
    const VkImageSubresourceRange range = image.range();
    transition(image, {use.use | kTransfer}, clearing);
    device_.vkCmdClearColorImage(handle_, image.get(), clearing.layout, &zeros, 1, &range);
    transition(image, clearing, use);
}

void Commands::bindSets(VkPipelineBindPoint point, VkPipelineLayout layout, std::initializer_list<VkDescriptorSet> sets,
                        std::uint32_t first) const {
    device_.vkCmdBindDescriptorSets(handle_, point, layout, first, static_cast<std::uint32_t>(sets.size()),
                                    sets.begin(), 0, nullptr);
}

void Commands::dispatch(const Pipeline& pipeline, std::uint32_t x, std::uint32_t y) const {
    device_.vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get());
    device_.vkCmdDispatch(handle_, x, y, 1);
}

void Commands::dispatchIndirect(const Pipeline& pipeline, const Buffer& buffer, VkDeviceSize offset) const {
    device_.vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get());
    device_.vkCmdDispatchIndirect(handle_, buffer.get(), offset);
}

void Commands::bindGraphics(const Pipeline& pipeline, VkExtent2D size, VkOffset2D corner) const {
    const VkViewport viewport{static_cast<float>(corner.x),
                              static_cast<float>(corner.y),
                              static_cast<float>(size.width),
                              static_cast<float>(size.height),
                              0,
                              1};
    const VkRect2D scissor{corner, size};
    device_.vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.get());
    device_.vkCmdSetViewport(handle_, 0, 1, &viewport);
    device_.vkCmdSetScissor(handle_, 0, 1, &scissor);
}

}  // namespace sward::gpu
