#include "vulkan/field_buffers.hpp"

#include <algorithm>

#include "spirv/read_heights_comp.hpp"
#include "spirv/scatter_comp.hpp"

namespace sward {
namespace {

using namespace shader;

std::vector<VkDescriptorType> bindingTypes(const gpu::Device& device) {
    const VkPhysicalDeviceLimits& limits = device.limits();
    gpu::requireLimit(kStorageBuffers, limits.maxPerStageDescriptorStorageBuffers,
                      "maxPerStageDescriptorStorageBuffers");
    gpu::requireLimit(kStorageBuffers, limits.maxDescriptorSetStorageBuffers, "maxDescriptorSetStorageBuffers");
    return {kBookBinding + 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
}

VkDeviceSize rulebookBytes(std::size_t clearingNodes) {
    return sizeof(RuleTable) + clearingNodes * sizeof(SwardClearingNode);
}

VkDeviceSize facetRoom(const gpu::Device& device, VkDeviceSize bytes) {
    const VkDeviceSize spare = bytes == 0 ? 0 : bytes / 4 + (1U << 20U);
    return std::max(bytes, std::min<VkDeviceSize>(bytes + spare, device.limits().maxStorageBufferRange));
}

}  // namespace

ScatterPipelines::ScatterPipelines(const gpu::Device& device, const std::optional<HeightImage>& image)
    : setLayout_(device, bindingTypes(device)),
      imageLayout_(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(image ? gpu::makeLayout(device, {setLayout_.get(), imageLayout_.get()}, sizeof(HeightScale))
                    : gpu::makeLayout(device, {setLayout_.get()})),
      scatter_(gpu::makeCompute(device, layout_.get(), spirv::kScatterComp)) {
    if (!image) return;
    readHeights_ = gpu::makeCompute(device, layout_.get(), spirv::kReadHeightsComp);
    sampler_ = gpu::makeSampler(device);
    imageSet_.emplace(device, imageLayout_).bind(0, {sampler_.get(), image->image.view, image->image.layout});
    scale_ = {image->scale, image->offset, 0};
}

void ScatterPipelines::readHeights(const gpu::Commands& commands, VkDescriptorSet set, std::size_t entryCount) const {
    if (!imageSet_ || entryCount == 0) return;
    commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), {set, imageSet_->get()});
    commands.push(layout_.get(), HeightScale{scale_.scale, scale_.offset, static_cast<uint>(entryCount)});
    commands.dispatch(readHeights_, gpu::groupsFor(static_cast<uint>(entryCount), kBatchSize));
    commands.barrier(gpu::kCompute, gpu::kCompute);
}

void ScatterPipelines::scatter(const gpu::Commands& commands, VkDescriptorSet set, std::size_t jobCount) const {
    commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), {set});
    commands.dispatch(scatter_, static_cast<uint>(jobCount));
}

FieldBuffers::FieldBuffers(const gpu::Device& device, const ScatterPipelines& pipelines, const World& world,
                           const FieldBuffersDesc& desc)
    : pipelines_(pipelines),
      world_(world),
      layout_(desc.layout),
      cells_(device, "the cells within every species' range", layout_.slots * sizeof(Cell)),
      ground_(device, "the heights and masks within every species' range",
              (1 + VkDeviceSize{layout_.slots} * layout_.slotWords) * sizeof(uint)),
      entries_(device, "the cells in range", layout_.slots * sizeof(RingEntry)),
      directory_(device, "the cache's directory", layout_.pages * sizeof(uint)),
      jobs_(device, "the scatter jobs", desc.jobs * sizeof(ScatterJob)),
      cache_(device, "the blade cache", layout_.pages * kPageBytes, gpu::kStorageUsage, desc.cacheUse),
      facets_(device, "the ground's triangles", facetRoom(device, world.surface().facets().size_bytes())),
      wholeMasks_(device, "the fine masks", world.wholeMasks().words().size_bytes()),
      rulebook_(device, "the clearings", rulebookBytes(2 * world.clearings().size() + 2048)),
      set_(device, pipelines.setLayout()),
      stager_(device, tableBytes(), layout_.slots + 1) {
    set_.bind(kCellsBinding, cells_);
    set_.bind(kGroundBinding, ground_);
    set_.bind(kEntriesBinding, entries_);
    set_.bind(kDirectoryBinding, directory_);
    set_.bind(kJobsBinding, jobs_);
    set_.bind(kCacheBinding, cache_);
    set_.bind(kFacetsBinding, facets_);
    set_.bind(kWholeMasksBinding, wholeMasks_);
    set_.bind(kBookBinding, rulebook_);
    invalidate();
}

std::uint64_t FieldBuffers::tableBytes() const {
    return cells_.size() + ground_.size() + entries_.size() + directory_.size() + jobs_.size() + rulebook_.size();
}

bool FieldBuffers::holdsWorld() const {
    return world_.surface().facets().size_bytes() <= facets_.size() &&
           rulebookBytes(world_.clearings().size()) <= rulebook_.size();
}

bool FieldBuffers::isCurrent() const {
    return rulebookRevision_ == world_.revisions().rulebook && facetCount_ == world_.surface().facets().size() &&
           staleMaskWords_.x == staleMaskWords_.y;
}

void FieldBuffers::invalidate() {
    staleMaskWords_ = {0, world_.wholeMasks().words().size()};
    rulebookRevision_ = 0;
    facetCount_ = 0;
}

void FieldBuffers::copyWorld(const gpu::Commands& commands) {
    if (std::exchange(rulebookRevision_, world_.revisions().rulebook) != world_.revisions().rulebook) {
        stager_.add(commands, rulebook_, gpu::bytesOf(world_.rules()));
        stager_.copy(commands, rulebook_, world_.clearings(), sizeof(RuleTable));
    }
    const std::span<const Facet> facets = world_.surface().facets();
    stager_.copy(commands, facets_, facets.subspan(facetCount_), facetCount_ * sizeof(Facet));
    facetCount_ = facets.size();
    const uvec2 stale = std::exchange(staleMaskWords_, {});
    stager_.copy(commands, wholeMasks_, world_.wholeMasks().words().subspan(stale.x, stale.y - stale.x),
                 stale.x * sizeof(uint));
}

void FieldBuffers::copyCells(const gpu::Commands& commands, const FieldUpload& upload) {
    if (upload.slots.empty()) return;
    for (const std::size_t slot : upload.slots)
        stager_.add(commands, cells_, upload.cells.subspan(slot, 1), slot * sizeof(Cell));
    stager_.flush(commands, cells_);
    stager_.add(commands, ground_, gpu::bytesOf(layout_.slotWords));
    for (const std::size_t slot : upload.slots) {
        const std::size_t first = slot * layout_.slotWords;
        stager_.add(commands, ground_, upload.words.subspan(first, layout_.slotWords), (1 + first) * sizeof(uint));
    }
    stager_.flush(commands, ground_);
}

std::uint64_t FieldBuffers::record(const gpu::Commands& commands, const FieldUpload& upload, gpu::Use next) {
    const std::uint64_t before = stager_.total();
    commands.barrier(gpu::kTransfer | gpu::kCompute | gpu::kDrawing, gpu::kTransfer | gpu::kCompute);
    copyCells(commands, upload);
    stager_.copy(commands, entries_, upload.entries);
    stager_.copy(commands, directory_, upload.directory);
    stager_.copy(commands, jobs_, upload.jobs);
    copyWorld(commands);
    commands.barrier(gpu::kTransfer, gpu::kCompute | next);

    pipelines_.readHeights(commands, set(), upload.entries.size());
    if (!upload.jobs.empty()) {
        pipelines_.scatter(commands, set(), upload.jobs.size());
        commands.barrier(gpu::kCompute, next);
    }
    return stager_.total() - before;
}

}  // namespace sward
