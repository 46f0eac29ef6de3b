#include "vulkan/mesh_passes.hpp"

#include "spirv/count_triangles_comp.hpp"
#include "spirv/cull_meshes_comp.hpp"
#include "spirv/model_frag.hpp"
#include "spirv/model_vert.hpp"
#include "spirv/raster_meshes_comp.hpp"
#include "spirv/raster_meshes_narrow_comp.hpp"

namespace sward {

using namespace shader;

MeshPasses::MeshPasses(const RendererState& renderer, const ViewPlan& plan, const ViewPipelines& pipelines,
                       const SampleTarget* target)
    : renderer_(renderer),
      plan_(plan),
      cull_(pipelines.compute(spirv::kCullMeshesComp)),
      count_(pipelines.compute(spirv::kCountTrianglesComp)) {
    if (plan.usesCompute)
        raster_ =
            pipelines.compute(plan.sweeps == 1 ? gpu::Spirv(spirv::kRasterMeshesComp) : spirv::kRasterMeshesNarrowComp);
    if (plan.hardwareWidth.value_or(0) == 0) draw_ = pipelines.graphics(spirv::kModelVert, spirv::kModelFrag, *target);
}

std::uint32_t MeshPasses::plan(ViewParams& params, std::uint32_t firstStart) {
    const MeshStore& store = *renderer_.meshes();
    const auto batches = static_cast<uint>(std::min<std::uint64_t>(renderer_.mostMeshBatches(), plan_.meshBatchLimit));
    const VkDeviceSize bytes = VkDeviceSize{batches} * kBatchSize * plan_.bytesForMesh();
    if (!posed_ || posed_->size() < bytes)
        posed_ = std::make_shared<gpu::Buffer>(renderer_.device(), "posed meshes", bytes);

    MeshParams& meshes = params.meshes;
    meshes = {.patches = store.patches().params(dvec2(params.originCell) * double{kSwardCellSize}),
              .placedCellCount = store.placedCellCount(),
              .batchCapacity = batches,
              .groupCapacity = params.part == kWhole ? plan_.triangleGroupLimit : kMaxTriangleGroups,
              .sourceStarts = firstStart,
              .smallest = plan_.smallestMesh,
              .rangeScale = renderer_.current()->detail.rangeScale,
              .earlierStart = batches * kBatchSize * static_cast<uint>(sizeof(PosedMesh) / sizeof(uvec2))};
    meshes.sourceCount = meshes.patches.siteCount + meshes.placedCellCount + params.entryCount;
    // Room goes by the most that there can be, so that it does not grow as the viewers move.
    const MeshBuffers::Room& room = store.buffers()->room;
    meshes.batchStarts = firstStart + static_cast<uint>(room.sites + room.cellWords / kPlacedCellWords) +
                         renderer_.buffers().layout().slots;
    meshes.batchTriangles = meshes.batchStarts + batches;
    meshes.batchMeshes = meshes.batchTriangles + batches;
    meshes.meshStarts = meshes.batchMeshes + batches;
    return meshes.meshStarts + batches * kBatchSize;
}

void MeshPasses::bind(const gpu::DescriptorSet& set, Bound& bound) const {
    const MeshStore& store = *renderer_.meshes();
    if (bound.posed == posed_ && bound.resident == store.buffers()) return;
    bound = {posed_, store.buffers()};
    set.bind(kPosedMeshesBinding, *posed_);
    set.bind(kModelsBinding, store.models());
    set.bind(kPlacedCellsBinding, bound.resident->cells);
    set.bind(kPlacedPagesBinding, bound.resident->pages);
    set.bind(kPatchSitesBinding, bound.resident->sites);
}

void MeshPasses::prepare(const gpu::Commands& commands, const gpu::Buffer& work) const {
    constexpr gpu::Use kUse = gpu::kCompute | gpu::kIndirect;
    commands.dispatchIndirect(cull_, work, offsetof(Work, meshGroups));
    commands.barrier(kUse, kUse);
    commands.dispatch(count_, 1);
    commands.barrier(kUse, kUse);
}

void MeshPasses::rasterise(const gpu::Commands& commands, const gpu::Buffer& work) const {
    commands.dispatchIndirect(raster_, work, offsetof(Work, triangleGroups));
}

void MeshPasses::draw(const gpu::Commands& commands, const gpu::Buffer& work, VkExtent2D size) const {
    commands.bindGraphics(draw_, size);
    commands.device().vkCmdDrawIndirect(commands.get(), work.get(), offsetof(Work, meshDraw), 1,
                                        sizeof(VkDrawIndirectCommand));
}

}  // namespace sward
