#pragma once

#include <array>

#include "core/shader.hpp"
#include "gpu/pipelines.hpp"
#include "vulkan/renderer_state.hpp"
#include "vulkan/sample_target.hpp"
#include "vulkan/view_plan.hpp"

namespace sward {

/// The layout and constants that a view's own pipelines share.
class ViewPipelines {
public:
    ViewPipelines(const ViewPlan& plan, const RendererState& renderer);

    [[nodiscard]] const gpu::SetLayout& setLayout() const { return setLayout_; }
    [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }

    [[nodiscard]] gpu::Pipeline compute(gpu::Spirv code, Disturbance disturbance = Disturbance::kSome) const;
    [[nodiscard]] gpu::Pipeline graphics(gpu::Spirv vertex, gpu::Spirv fragment, const SampleTarget& target) const;

private:
    const gpu::Device& device_;
    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    std::array<std::uint32_t, shader::kConstantCount> constants_{};
};

}  // namespace sward
