#pragma once

#include "vulkan/sample_target.hpp"
#include "vulkan/view_pipelines.hpp"

namespace sward {

/// Sorts posed blades into classes and draws them from near to far. Each class is one plain indirect draw, so it
/// needs no multi-draw, draw count or first instance.
class HardwareRaster {
public:
    HardwareRaster(const gpu::Device& device, const ViewPlan& plan, const ViewPipelines& pipelines);

    void bind(const gpu::DescriptorSet& set, VkSampler sampler) const;
    /// A transfer, needed before the first draw.
    void initialise(const gpu::Commands& commands) const;
    /// The view's sets must be bound.
    void sort(const gpu::Commands& commands, const gpu::Buffer& work) const;
    void draw(const gpu::Commands& commands, const gpu::Buffer& work) const;

    /// Null if it draws into the host's.
    [[nodiscard]] const SampleTarget* target() const { return target_ ? &*target_ : nullptr; }
    [[nodiscard]] std::uint64_t listBytes() const { return classes_.size() + list_.size() + 2 * indices_.size(); }
    [[nodiscard]] std::uint64_t screenBytes() const {
        return target_ ? target_->fragments().bytes() + target_->nearness().bytes() : 0;
    }

private:
    VkPipelineLayout layout_;
    VkExtent2D size_;
    gpu::Buffer classes_;
    gpu::Buffer list_;
    gpu::Buffer indices_;
    gpu::Buffer indexStaging_;
    std::optional<SampleTarget> target_;
    gpu::Pipeline countPipeline_;
    gpu::Pipeline listPipeline_;
    gpu::Pipeline drawPipeline_;
};

}  // namespace sward
