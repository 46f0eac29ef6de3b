#include "host/upload.hpp"

#include <algorithm>
#include <array>

namespace sward::app {
namespace {

constexpr gpu::Use kReaders = gpu::kCompute | gpu::kDrawing;

gpu::Buffer staged(const Context& context, std::span<const std::byte> bytes) {
    gpu::Buffer staging(context.device(), "staging", bytes.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                        MemoryUse::kUpload);
    std::ranges::copy(bytes, staging.mapped().begin());
    return staging;
}

}  // namespace

gpu::Buffer uploadBuffer(const Context& context, VkBufferUsageFlags usage, std::span<const std::byte> bytes) {
    gpu::Buffer buffer(context.device(), "a buffer", bytes.size(), usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    if (bytes.empty()) return buffer;
    const gpu::Buffer staging = staged(context, bytes);
    context.run([&](const gpu::Commands& commands) {
        commands.copy(staging, buffer, std::array{VkBufferCopy{0, 0, bytes.size()}});
        commands.barrier(gpu::kTransfer, kReaders);
    });
    return buffer;
}

gpu::Image uploadImage(const Context& context, VkExtent2D size, VkFormat format, std::span<const std::byte> bytes,
                       std::uint32_t levels) {
    gpu::Image image(context.device(), {.size = size,
                                        .format = format,
                                        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                        .levels = levels});
    const gpu::Buffer staging = staged(context, bytes);
    context.run([&](const gpu::Commands& commands) {
        const gpu::ImageUse filling{gpu::kTransfer, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
        commands.transition(image, {gpu::kTransfer}, filling);
        VkBufferImageCopy region{};
        for (std::uint32_t level = 0; level < levels; ++level) {
            region = {.bufferOffset =
                          region.bufferOffset + 4 * VkDeviceSize{region.imageExtent.width} * region.imageExtent.height,
                      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                      .imageExtent = {std::max(size.width >> level, 1U), std::max(size.height >> level, 1U), 1}};
            vkCmdCopyBufferToImage(commands.get(), staging.get(), image.get(), filling.layout, 1, &region);
        }
        commands.transition(image, filling, {kReaders, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    });
    return image;
}

}  // namespace sward::app
