#pragma once

#include "gpu/commands.hpp"

namespace sward {

/// The target in which the hardware rasteriser leaves fragments and nearness for the shade pass.
/// It uses a classic render pass, which needs no feature from the host.
class SampleTarget {
public:
    /// Vulkan promises neither its depth format nor that samples lie where the compute rasteriser has them.
    static bool suits(const gpu::Device& device, std::uint32_t samples);

    SampleTarget(const gpu::Device& device, VkExtent2D size, VkSampleCountFlagBits samples);

    [[nodiscard]] gpu::Attachments attachments() const { return {.renderPass = pass_.get(), .samples = samples_}; }
    [[nodiscard]] const gpu::Image& fragments() const { return fragments_; }
    [[nodiscard]] const gpu::Image& nearness() const { return nearness_; }

    /// Clears the corner of the images that has this size. Once the pass has ended, compute shaders can read them.
    void begin(const gpu::Commands& commands, VkExtent2D size) const;

private:
    VkSampleCountFlagBits samples_;
    gpu::Image fragments_;
    gpu::Image nearness_;
    gpu::Owned<VkRenderPass> pass_;
    gpu::Owned<VkFramebuffer> framebuffer_;
};

}  // namespace sward
