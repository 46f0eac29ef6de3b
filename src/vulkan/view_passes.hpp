#pragma once

#include "vulkan/hardware_raster.hpp"
#include "vulkan/mesh_passes.hpp"
#include "vulkan/screen_buffers.hpp"
#include "vulkan/view_log.hpp"

namespace sward {

/// The passes of `View::prepare`, in order.
class ViewPasses {
public:
    ViewPasses(const RendererState& renderer, const ViewPlan& plan, const ViewPipelines& pipelines,
               const SampleTarget* target);

    /// The view's sets must be bound for compute, and for graphics if the hardware rasteriser runs.
    void record(const gpu::Commands& commands, const shader::ViewParams& params, const gpu::Buffer& work,
                const SampleTarget* target, const ViewLog& log) const;

    std::optional<HardwareRaster> hardware;
    std::optional<MeshPasses> meshes;

private:
    void recordCells(const gpu::Commands& commands, const shader::ViewParams& params) const;
    /// Poses the plants, and scan-converts those that go to compute.
    void recordSweep(const gpu::Commands& commands, std::uint32_t sweep, Split split, const gpu::Buffer& work,
                     const ViewLog& log) const;
    void recordHardware(const gpu::Commands& commands, const shader::ViewParams& params, const gpu::Buffer& work,
                        const SampleTarget& target) const;

    const RendererState& renderer_;
    const ViewPlan& plan_;
    VkPipelineLayout layout_;
    gpu::Pipeline reduceDepth_;
    gpu::Pipeline cullCells_;
    gpu::Pipeline numberBatches_;
    std::array<gpu::Pipeline, 2> cullBlades_;  ///< For each `Disturbance`, so that a calm field pays nothing.
    gpu::Pipeline rasterLarge_;
    gpu::Pipeline shade_;
    gpu::Pipeline shadeWithHardware_;
    gpu::Pipeline soften_;
};

}  // namespace sward
