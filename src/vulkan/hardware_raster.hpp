#pragma once

#include "vulkan/view_pipelines.hpp"

namespace sward {

/// Sorts posed blades into classes and draws them from near to far. Each class is one plain indirect draw, so it
/// needs no multi-draw, draw count or first instance.
class HardwareRaster {
public:
    HardwareRaster(const gpu::Device& device, const ViewPlan& plan, const ViewPipelines& pipelines,
                   const SampleTarget& target);

    void bind(const gpu::DescriptorSet& set) const;
    /// A transfer, needed before the first draw.
    void initialise(const gpu::Commands& commands) const;
    /// The view's sets must be bound.
    void sort(const gpu::Commands& commands, const gpu::Buffer& work) const;
    void draw(const gpu::Commands& commands, const gpu::Buffer& work, VkExtent2D size) const;

    [[nodiscard]] std::uint64_t deviceBytes() const { return classes_.size() + list_.size() + 2 * indices_.size(); }

private:
    VkPipelineLayout layout_;
    gpu::Buffer classes_;
    gpu::Buffer list_;
    gpu::Buffer indices_;
    gpu::Buffer indexStaging_;
    gpu::Pipeline countPipeline_;
    gpu::Pipeline listPipeline_;
    gpu::Pipeline drawPipeline_;
};

}  // namespace sward
