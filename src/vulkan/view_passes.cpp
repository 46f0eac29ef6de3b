#include "vulkan/view_passes.hpp"

#include "spirv/cull_blades_comp.hpp"
#include "spirv/cull_blades_compute_raster_comp.hpp"
#include "spirv/cull_blades_compute_raster_narrow_comp.hpp"
#include "spirv/cull_cells_comp.hpp"
#include "spirv/number_batches_comp.hpp"
#include "spirv/raster_large_comp.hpp"
#include "spirv/raster_large_meshes_comp.hpp"
#include "spirv/raster_large_meshes_narrow_comp.hpp"
#include "spirv/raster_large_narrow_comp.hpp"
#include "spirv/reduce_depth_comp.hpp"
#include "spirv/reduce_depth_multisampled_comp.hpp"
#include "spirv/shade_comp.hpp"
#include "spirv/shade_coverage_comp.hpp"
#include "spirv/shade_coverage_hardware_four_comp.hpp"
#include "spirv/shade_hardware_four_comp.hpp"
#include "spirv/shade_hardware_one_comp.hpp"
#include "spirv/shade_surfaces_comp.hpp"
#include "spirv/shade_surfaces_hardware_four_comp.hpp"
#include "spirv/shade_surfaces_hardware_one_comp.hpp"
#include "spirv/soften_comp.hpp"

namespace sward {
namespace {

using namespace shader;
using gpu::Spirv;

constexpr gpu::Use kDispatches = gpu::kCompute | gpu::kIndirect;

Spirv bladesCode(const ViewPlan& plan) {
    if (!plan.usesCompute) return spirv::kCullBladesComp;
    return plan.sweeps == 1 ? Spirv(spirv::kCullBladesComputeRasterComp) : spirv::kCullBladesComputeRasterNarrowComp;
}

Spirv largeCode(const ViewPlan& plan, const MeshStore* meshes) {
    if (meshes == nullptr) return plan.sweeps == 1 ? Spirv(spirv::kRasterLargeComp) : spirv::kRasterLargeNarrowComp;
    return plan.sweeps == 1 ? Spirv(spirv::kRasterLargeMeshesComp) : spirv::kRasterLargeMeshesNarrowComp;
}

Spirv shadeCode(const ViewPlan& plan) {
    if (plan.blends()) return spirv::kShadeCoverageComp;
    return plan.target.output == Output::kSurface ? Spirv(spirv::kShadeSurfacesComp) : spirv::kShadeComp;
}

Spirv shadeWithHardwareCode(const ViewPlan& plan) {
    if (plan.blends()) return spirv::kShadeCoverageHardwareFourComp;
    const bool surfaces = plan.target.output == Output::kSurface;
    if (plan.samples() == 1)
        return surfaces ? Spirv(spirv::kShadeSurfacesHardwareOneComp) : spirv::kShadeHardwareOneComp;
    return surfaces ? Spirv(spirv::kShadeSurfacesHardwareFourComp) : spirv::kShadeHardwareFourComp;
}

}  // namespace

ViewPasses::ViewPasses(const RendererState& renderer, const ViewPlan& plan, const ViewPipelines& pipelines,
                       const SampleTarget* target)
    : renderer_(renderer),
      plan_(plan),
      layout_(pipelines.layout()),
      cullCells_(pipelines.compute(spirv::kCullCellsComp)),
      numberBatches_(pipelines.compute(spirv::kNumberBatchesComp)),
      cullBlades_{pipelines.compute(bladesCode(plan), Disturbance::kNone),
                  pipelines.compute(bladesCode(plan), Disturbance::kSome)} {
    if (!Split{plan.hardwareWidth.value_or(kNoHardware)}.usesHardware()) shade_ = pipelines.compute(shadeCode(plan));
    if (target != nullptr) {
        hardware.emplace(renderer.device(), plan, pipelines, *target);
        shadeWithHardware_ = pipelines.compute(shadeWithHardwareCode(plan));
    }
    if (renderer.meshes() != nullptr) meshes.emplace(renderer, plan, pipelines, target);
    if (plan.occludes)
        reduceDepth_ = pipelines.compute(plan.target.samples > 1 ? Spirv(spirv::kReduceDepthMultisampledComp)
                                                                 : spirv::kReduceDepthComp);
    if (plan.usesCompute) rasterLarge_ = pipelines.compute(largeCode(plan, renderer.meshes()));
    if (plan.blends()) soften_ = pipelines.compute(spirv::kSoftenComp);
}

void ViewPasses::recordCells(const gpu::Commands& commands, const ViewParams& params) const {
    if (params.depthBlocks.x > 0) {
        commands.dispatch(reduceDepth_, params.depthBlocks.x, params.depthBlocks.y);
        commands.barrier(gpu::kCompute, gpu::kCompute);
    }
    const uint rows = meshes ? 2 : 1;
    commands.dispatch(cullCells_, batchesFor(std::max(params.entryCount, params.meshes.sourceCount)), rows);
    commands.barrier(gpu::kCompute, gpu::kCompute);
    commands.dispatch(numberBatches_, 1, rows);
}

void ViewPasses::recordSweep(const gpu::Commands& commands, std::uint32_t sweep, Split split, const gpu::Buffer& work,
                             const ViewLog& log) const {
    const bool first = sweep == kNearnessSweep;
    if (plan_.sweeps > 1) commands.push(layout_, sweep);
    commands.barrier(kDispatches, kDispatches);
    commands.dispatchIndirect(cullBlades_[static_cast<std::size_t>(renderer_.current()->disturbance)], work,
                              offsetof(Work, bladeGroups));
    if (first) log.mark(commands, ViewMark::kBlades);
    commands.barrier(kDispatches, kDispatches);
    if (meshes) {
        if (first) meshes->prepare(commands, work);
        if (split.usesCompute()) meshes->rasterise(commands, work);
        commands.barrier(kDispatches, kDispatches);
        if (first) log.mark(commands, ViewMark::kMeshes);
    }
    if (!split.usesCompute()) return;
    commands.dispatchIndirect(rasterLarge_, work, offsetof(Work, largeGroups));
    log.mark(commands, first ? ViewMark::kLarge : ViewMark::kSecondSweep);
}

void ViewPasses::recordHardware(const gpu::Commands& commands, const ViewParams& params, const gpu::Buffer& work,
                                const SampleTarget& target) const {
    const VkExtent2D size{params.size.x, params.size.y};
    commands.barrier(kDispatches, gpu::kCompute);
    hardware->sort(commands, work);
    commands.barrier(gpu::kCompute, gpu::kIndirect | gpu::kDrawing);
    target.begin(commands, size);
    hardware->draw(commands, work, size);
    if (meshes && !Split{params.hardwareWidth}.usesCompute()) meshes->draw(commands, work, size);
    commands.device().vkCmdEndRenderPass(commands.get());
    // The shade pass writes the buffer that these draws read.
    commands.barrier(gpu::kIndirect | gpu::kDrawing, gpu::kCompute);
}

void ViewPasses::record(const gpu::Commands& commands, const ViewParams& params, const gpu::Buffer& work,
                        const SampleTarget* target, const ViewLog& log) const {
    recordCells(commands, params);
    log.mark(commands, ViewMark::kCells);

    const Split split{params.hardwareWidth};
    for (uint sweep = 0; sweep < (split.usesCompute() ? plan_.sweeps : 1); ++sweep)
        recordSweep(commands, sweep, split, work, log);
    if (split.usesHardware()) {
        recordHardware(commands, params, work, *target);
        log.mark(commands, ViewMark::kHardware);
    }

    commands.barrier(kDispatches, kDispatches);
    commands.dispatchIndirect(split.usesHardware() ? shadeWithHardware_ : shade_, work, offsetof(Work, tileGroups));
    if (plan_.blends()) {
        commands.barrier(gpu::kCompute, gpu::kCompute);
        commands.dispatchIndirect(soften_, work, offsetof(Work, tileGroups));
    }
    if (plan_.counts) log.copyTallies(commands, work);
    commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kDrawing | gpu::kHostRead);
    log.mark(commands, ViewMark::kShade);
}

}  // namespace sward
