#pragma once

#include <initializer_list>

#include "gpu/pipelines.hpp"

namespace sward::gpu {

/// One side of a barrier.
struct Use {
    VkPipelineStageFlags stages = 0;
    VkAccessFlags access = 0;
};

constexpr Use operator|(Use a, Use b) {
    return {a.stages | b.stages, a.access | b.access};
}

constexpr Use kTransfer{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
constexpr Use kCompute{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
constexpr Use kIndirect{VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
constexpr Use kDrawing{
    VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
    VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_SHADER_READ_BIT};
/// Only for after the GPU has written a uniform buffer: it empties caches that other barriers can leave alone.
constexpr Use kUniforms{kCompute.stages | kDrawing.stages, VK_ACCESS_UNIFORM_READ_BIT};
constexpr Use kColorTarget{VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                           VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
constexpr Use kDepthTarget{VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                           VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
constexpr Use kHostRead{VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};

struct ImageUse {
    Use use;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

constexpr std::uint32_t groupsFor(std::uint32_t items, std::uint32_t groupSize) {
    return (items + groupSize - 1) / groupSize;
}

/// A command buffer that is being recorded.
class Commands {
public:
    Commands(const Device& device, VkCommandBuffer handle) : device_(device), handle_(handle) {}

    [[nodiscard]] const Device& device() const { return device_; }
    [[nodiscard]] VkCommandBuffer get() const { return handle_; }

    void barrier(Use before, Use after) const;
    void transition(const Image& image, ImageUse before, ImageUse after) const;

    /// Writes from the command buffer itself.
    void update(const Buffer& buffer, std::span<const std::byte> bytes, VkDeviceSize offset = 0) const;
    void copy(const Buffer& from, const Buffer& to, std::span<const VkBufferCopy> regions) const;
    void zero(const Buffer& buffer) const;
    /// Zeroes a colour image, whatever its layout, between two uses that are the same.
    void clear(const Image& image, ImageUse use) const;

    void bindSets(VkPipelineBindPoint point, VkPipelineLayout layout, std::initializer_list<VkDescriptorSet> sets,
                  std::uint32_t first = 0) const;
    template <class T>
    void push(VkPipelineLayout layout, const T& value) const {
        device_.vkCmdPushConstants(handle_, layout, kAllStages, 0, sizeof(T), &value);
    }

    void dispatch(const Pipeline& pipeline, std::uint32_t x, std::uint32_t y = 1) const;
    void dispatchIndirect(const Pipeline& pipeline, const Buffer& buffer, VkDeviceSize offset) const;

    /// Binds a graphics pipeline, with the viewport and scissor over a rectangle.
    void bindGraphics(const Pipeline& pipeline, VkExtent2D size, VkOffset2D corner = {}) const;

private:
    const Device& device_;
    VkCommandBuffer handle_;
};

template <class T>
std::span<const std::byte> bytesOf(const T& value) {
    return std::as_bytes(std::span(&value, 1));
}

}  // namespace sward::gpu
