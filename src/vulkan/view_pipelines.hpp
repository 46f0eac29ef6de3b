#pragma once

#include <array>

#include "core/shader.hpp"
#include "gpu/pipelines.hpp"
#include "vulkan/renderer_state.hpp"
#include "vulkan/view_plan.hpp"

namespace sward {

/// The layout and constants that all of a view's pipelines share.
class ViewPipelines {
public:
    ViewPipelines(const ViewPlan& plan, const RendererState& renderer);

    [[nodiscard]] const gpu::SetLayout& setLayout() const { return setLayout_; }
    [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }

    [[nodiscard]] gpu::Pipeline compute(gpu::Spirv code) const;
    [[nodiscard]] gpu::Pipeline graphics(gpu::GraphicsDesc desc) const;
    /// A pipeline for the host's pass.
    [[nodiscard]] gpu::Pipeline forTarget(gpu::Spirv vertex, gpu::Spirv fragment) const;

private:
    const gpu::Device& device_;
    const ViewPlan& plan_;
    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    std::array<std::uint32_t, shader::kHasModelsId + 1> constants_{};
};

}  // namespace sward
