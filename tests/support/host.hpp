// A third party's renderer, which has only the public API and a classic render pass.
#pragma once

#include "support/rig.hpp"

namespace sward::test {

using Pixels = std::vector<glm::vec4>;

struct HostPassDesc {
    VkExtent2D size{160, 96};
    std::uint32_t samples = 1;
    std::uint32_t views = 1;  ///< More than one makes it a multiview pass.
    DepthOrder depthOrder = DepthOrder::kStandard;
};

/// Two subpasses, of which the second is for grass. Colour is resolved, and starts as zeros.
class HostPass {
public:
    HostPass(const app::Context& context, const HostPassDesc& desc);

    [[nodiscard]] Target target(Output output = Output::kColor) const;
    /// Records the pass, with `draw` in its second subpass, and a copy of the picture.
    void record(const gpu::Commands& commands, const std::function<void()>& draw) const;
    /// The views follow each other.
    [[nodiscard]] Pixels pixels() const;

private:
    HostPassDesc desc_;
    gpu::Image color_;
    gpu::Image depth_;
    gpu::Image resolved_;
    gpu::Buffer readback_;
    gpu::Owned<VkRenderPass> pass_;
    gpu::Owned<VkFramebuffer> framebuffer_;
};

/// For standard depth and Vulkan's y, in the field's own coordinates.
glm::dmat4 clipFromField(const SceneCamera& camera, VkExtent2D size);

inline Matrix4 toMatrix(const glm::dmat4& matrix) {
    return std::bit_cast<Matrix4>(matrix);
}

double meanAlpha(std::span<const glm::vec4> pixels);

/// The share of pixels that differ in some channel by more than `tolerance`.
double shareApart(std::span<const glm::vec4> a, std::span<const glm::vec4> b, float tolerance);

}  // namespace sward::test
