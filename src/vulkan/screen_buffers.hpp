#pragma once

#include "vulkan/sample_target.hpp"
#include "vulkan/view_plan.hpp"

namespace sward {

/// What a view has that grows with its viewport. It serves any viewport that is no larger.
class ScreenBuffers {
public:
    ScreenBuffers(const gpu::Device& device, const ViewPlan& plan, VkExtent2D size);

    [[nodiscard]] VkExtent2D size() const { return result_.size(); }
    /// It is always in the general layout. See sward/surface_read.glsl.
    [[nodiscard]] const gpu::Image& result() const { return result_; }
    /// Null unless the hardware rasteriser runs.
    [[nodiscard]] const SampleTarget* target() const { return target_ ? &*target_ : nullptr; }
    [[nodiscard]] std::uint64_t deviceBytes() const;

    void bind(const gpu::DescriptorSet& set, VkSampler sampler) const;
    /// Transfers, needed before the first frame.
    void initialise(const gpu::Commands& commands) const;

private:
    gpu::Buffer visibility_;
    gpu::Buffer large_;
    gpu::Image result_;
    std::optional<SampleTarget> target_;
};

}  // namespace sward
