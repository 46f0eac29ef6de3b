#pragma once

#include "gpu/commands.hpp"

namespace sward {

/// The four-sample target in which the hardware rasteriser leaves fragments and nearness for the shade pass.
/// It uses a classic render pass, which needs no feature from the host.
class SampleTarget {
public:
    SampleTarget(const gpu::Device& device, VkExtent2D size);

    [[nodiscard]] gpu::Attachments attachments() const {
        return {.renderPass = pass_.get(), .samples = VK_SAMPLE_COUNT_4_BIT};
    }
    [[nodiscard]] const gpu::Image& fragments() const { return fragments_; }
    [[nodiscard]] const gpu::Image& nearness() const { return nearness_; }

    /// Clears the images. Once the pass has ended, compute shaders can read them.
    void begin(const gpu::Commands& commands) const;

private:
    gpu::Image fragments_;
    gpu::Image nearness_;
    gpu::Owned<VkRenderPass> pass_;
    gpu::Owned<VkFramebuffer> framebuffer_;
};

}  // namespace sward
