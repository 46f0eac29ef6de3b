#pragma once

#include "vulkan/renderer_state.hpp"
#include "vulkan/view_plan.hpp"

namespace sward {

/// The one draw that a view makes in the host's pass, with Sward's fragment shader or the host's.
class Composite {
public:
    /// Throws if the target or the shader is wrong, or the device cannot draw to it.
    Composite(const RendererState& renderer, const ViewPlan& plan, const std::optional<HostShader>& shader);

    [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
    void draw(const gpu::Commands& commands, VkDescriptorSet hostSet, const gpu::Buffer& work,
              const VkRect2D& rect) const;

private:
    gpu::PipelineLayout layout_;
    gpu::Pipeline pipeline_;
    std::uint32_t setIndex_ = 0;
    std::uint32_t layers_ = 1;  ///< Of strips, each for one sample.
};

}  // namespace sward
