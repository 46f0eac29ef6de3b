#include "vulkan/mesh_store.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr VkDeviceSize kPlacedPageBytes = kBatchSize * sizeof(PlacedInstance);

}  // namespace

MeshBuffers::MeshBuffers(const gpu::Device& device, const Room& wanted)
    : room(wanted),
      cells(device, "the cells of placed plants in range", room.cellWords * sizeof(uint)),
      pages(device, "the placed plants in range", room.pages * kPlacedPageBytes),
      sites(device, "the patches in range", room.sites * sizeof(PatchSite)),
      stager(device, 2 * (cells.size() + sites.size()) + pages.size(), room.pages + 2) {}

MeshStore::MeshStore(const gpu::Device& device, const World& world)
    : device_(device),
      world_(world),
      models_(device, "the models and their textures", world.models().words().size_bytes()),
      buffers_(std::make_shared<MeshBuffers>(device, MeshBuffers::Room{})),
      placed_(world),
      patches_(world) {}

void MeshStore::invalidate() {
    hasModels_ = false;
    placed_.invalidate();
    patches_.invalidate();
}

MeshBuffers::Room MeshStore::needed() const {
    return {placed_.cells().size() * kPlacedCellWords + placed_.directory().size(), placed_.pageLimit(),
            patches_.sites().size()};
}

void MeshStore::plan(std::span<const RingViewer> viewers, float rangeScale) {
    placedChanged_ = placed_.plan(viewers, rangeScale);
    patchesChanged_ = patches_.plan(viewers, rangeScale);
    const MeshBuffers::Room& room = buffers_->room;
    MeshBuffers::Room need = needed();
    if (need.cellWords <= room.cellWords && need.pages <= room.pages && need.sites <= room.sites) return;

    const bool pagesAreNew = placed_.filledPages().size() == placed_.directory().size() && placedChanged_;
    if (!pagesAreNew) {
        placed_.invalidate();
        placedChanged_ = placed_.plan(viewers, rangeScale) || placedChanged_;
    }
    patchesChanged_ = true;
    need = needed();
    // The room to spare lets viewers move on to thicker woods.
    const std::size_t mostPages = device_.limits().maxStorageBufferRange / kPlacedPageBytes;
    const std::size_t pages = need.pages == 0 ? 0 : std::min(need.pages + need.pages / 2 + 64, mostPages);
    buffers_ = std::make_shared<MeshBuffers>(
        device_, MeshBuffers::Room{std::max(2 * need.cellWords + pages * 4, room.cellWords),
                                   std::max({pages, need.pages, room.pages}), std::max(need.sites, room.sites)});
}

std::uint64_t MeshStore::record(const gpu::Commands& commands) {
    Stager& stager = buffers_->stager;
    const std::uint64_t before = stager.total();
    commands.barrier(gpu::kTransfer | gpu::kCompute | gpu::kDrawing, gpu::kTransfer);
    std::uint64_t modelBytes = 0;
    if (!std::exchange(hasModels_, true)) {
        commands.update(models_, std::as_bytes(world_.models().words()));
        modelBytes = models_.size();
    }
    if (patchesChanged_) stager.copy(commands, buffers_->sites, patches_.sites());
    if (placedChanged_) {
        stager.add(commands, buffers_->cells, placed_.cells());
        stager.copy(commands, buffers_->cells, placed_.directory(), placed_.cells().size_bytes());
        for (std::size_t i = 0; i < placed_.filledPages().size(); ++i) {
            stager.add(commands, buffers_->pages, placed_.filling().subspan(i * kBatchSize, kBatchSize),
                       placed_.filledPages()[i] * kPlacedPageBytes);
        }
        stager.flush(commands, buffers_->pages);
    }
    commands.barrier(gpu::kTransfer, gpu::kCompute | gpu::kDrawing);
    return modelBytes + stager.total() - before;
}

std::uint64_t MeshStore::mostBatches() const {
    const PatchShape* patch = world_.models().patch();
    return buffers_->room.pages + (patch == nullptr ? 0
                                                    : std::uint64_t{patches_.mostInRange()} *
                                                          batchesFor(static_cast<uint>(patch->tufts.size())));
}

void MeshStore::addStats(RendererStats& stats) const {
    stats.patchesResident = patches_.placed();
    stats.patchesSkipped = patches_.skipped();
    stats.placedResident = placed_.plantsResident();
    stats.placedUploaded = placed_.plantsFilled();
    stats.deviceBytes += models_.size() + buffers_->cells.size() + buffers_->pages.size() + buffers_->sites.size() +
                         buffers_->stager.deviceBytes();
}

}  // namespace sward
