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
    void recordHardware(const gpu::Commands& commands, VkExtent2D size, const gpu::Buffer& work,
                        const SampleTarget& target) const;

    const RendererState& renderer_;
    gpu::Pipeline reduceDepth_;
    gpu::Pipeline cullCells_;
    std::array<gpu::Pipeline, 2> cullBlades_;  ///< For each `Disturbance`, so that a calm field pays nothing.
    gpu::Pipeline rasterLarge_;
    gpu::Pipeline shade_;
    gpu::Pipeline soften_;
};

}  // namespace sward
