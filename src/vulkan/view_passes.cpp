#include "vulkan/view_passes.hpp"

#include "spirv/cull_blades_comp.hpp"
#include "spirv/cull_blades_compute_raster_comp.hpp"
#include "spirv/cull_cells_comp.hpp"
#include "spirv/raster_large_comp.hpp"
#include "spirv/raster_large_meshes_comp.hpp"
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

Spirv shadeCode(const ViewPlan& plan) {
    if (plan.blends())
        return plan.usesHardware ? Spirv(spirv::kShadeCoverageHardwareFourComp) : spirv::kShadeCoverageComp;
    const bool surfaces = plan.target.output == Output::kSurface;
    if (!plan.usesHardware) return surfaces ? Spirv(spirv::kShadeSurfacesComp) : spirv::kShadeComp;
    if (plan.samples() == 1)
        return surfaces ? Spirv(spirv::kShadeSurfacesHardwareOneComp) : spirv::kShadeHardwareOneComp;
    return surfaces ? Spirv(spirv::kShadeSurfacesHardwareFourComp) : spirv::kShadeHardwareFourComp;
}

}  // namespace

ViewPasses::ViewPasses(const RendererState& renderer, const ViewPlan& plan, const ViewPipelines& pipelines,
                       const SampleTarget* target)
    : renderer_(renderer),
      cullCells_(pipelines.compute(spirv::kCullCellsComp)),
      shade_(pipelines.compute(shadeCode(plan))) {
    const Spirv blades = plan.usesCompute ? Spirv(spirv::kCullBladesComputeRasterComp) : spirv::kCullBladesComp;
    cullBlades_ = {pipelines.compute(blades, Disturbance::kNone), pipelines.compute(blades, Disturbance::kSome)};
    if (target != nullptr) hardware.emplace(renderer.device(), plan, pipelines, *target);
    if (renderer.meshes() != nullptr) meshes.emplace(renderer, plan, pipelines, target);
    if (plan.occludes)
        reduceDepth_ = pipelines.compute(plan.target.samples > 1 ? Spirv(spirv::kReduceDepthMultisampledComp)
                                                                 : spirv::kReduceDepthComp);
    if (plan.usesCompute)
        rasterLarge_ = pipelines.compute(meshes ? Spirv(spirv::kRasterLargeMeshesComp) : spirv::kRasterLargeComp);
    if (plan.blends()) soften_ = pipelines.compute(spirv::kSoftenComp);
}

void ViewPasses::recordHardware(const gpu::Commands& commands, VkExtent2D size, const gpu::Buffer& work,
                                const SampleTarget& target) const {
    commands.barrier(kDispatches, gpu::kCompute);
    hardware->sort(commands, work);
    commands.barrier(gpu::kCompute, gpu::kIndirect | gpu::kDrawing);
    target.begin(commands, size);
    hardware->draw(commands, work, size);
    if (meshes) meshes->draw(commands, work, size);
    commands.device().vkCmdEndRenderPass(commands.get());
    // The shade pass writes the buffer that these draws read.
    commands.barrier(gpu::kIndirect | gpu::kDrawing, gpu::kCompute);
}

void ViewPasses::record(const gpu::Commands& commands, const ViewParams& params, const gpu::Buffer& work,
                        const SampleTarget* target, const ViewLog& log) const {
    if (params.depthBlocks.x > 0) {
        commands.dispatch(reduceDepth_, params.depthBlocks.x, params.depthBlocks.y);
        commands.barrier(gpu::kCompute, gpu::kCompute);
    }
    commands.dispatch(cullCells_, meshes ? 2 : 1);
    log.mark(commands, ViewMark::kCells);

    commands.barrier(gpu::kCompute, kDispatches);
    commands.dispatchIndirect(cullBlades_[static_cast<std::size_t>(renderer_.current()->disturbance)], work,
                              offsetof(Work, bladeGroups));
    log.mark(commands, ViewMark::kBlades);

    commands.barrier(kDispatches, kDispatches);
    if (meshes) meshes->prepare(commands, work);
    log.mark(commands, ViewMark::kMeshes);

    if (rasterLarge_.get() != VK_NULL_HANDLE)
        commands.dispatchIndirect(rasterLarge_, work, offsetof(Work, largeGroups));
    log.mark(commands, ViewMark::kLarge);

    if (target != nullptr) recordHardware(commands, {params.size.x, params.size.y}, work, *target);
    log.mark(commands, ViewMark::kHardware);

    const uvec2 tiles = (params.size + kShadeTile - 1U) / kShadeTile;
    for (const gpu::Pipeline* pass : {&shade_, &soften_}) {
        if (pass->get() == VK_NULL_HANDLE) continue;
        commands.barrier(kDispatches, gpu::kCompute);
        commands.dispatch(*pass, tiles.x, tiles.y);
    }
    commands.barrier(gpu::kCompute, gpu::kTransfer | gpu::kCompute | gpu::kDrawing);
    log.copyCounters(commands, work);
    commands.barrier(gpu::kTransfer, gpu::kHostRead);
    log.mark(commands, ViewMark::kShade);
}

}  // namespace sward
