#pragma once

#include <memory>

#include "core/patch_grid.hpp"
#include "core/placed_pager.hpp"
#include "sward/renderer.hpp"
#include "vulkan/stager.hpp"

namespace sward {

/// The resident placed plants and patches. They are made again, larger, when those outgrow them.
struct MeshBuffers {
    struct Room {
        std::size_t cellWords = 0;  ///< The cells and then their directory.
        std::size_t pages = 0;
        std::size_t sites = 0;
    };
    MeshBuffers(const gpu::Device& device, const Room& wanted);

    Room room;
    gpu::Buffer cells;
    gpu::Buffer pages;
    gpu::Buffer sites;
    Stager stager;
};

/// Keeps a field's models, and its placed plants and patches round the viewers, on the GPU.
class MeshStore {
public:
    MeshStore(const gpu::Device& device, const World& world);

    void noteEdit(const Edit& edit) { patches_.markStale(edit); }
    void noteSpecies() { patches_.noteSpecies(); }
    /// Makes the next plan and `record` upload everything.
    void invalidate();

    void plan(std::span<const RingViewer> viewers, float rangeScale);
    [[nodiscard]] bool placedChanged() const { return placedChanged_; }
    [[nodiscard]] bool needsRecording() const { return placedChanged_ || patchesChanged_ || !hasModels_; }
    /// Call it once the GPU has finished all that was recorded.
    void recycle() { buffers_->stager.recycle(); }
    /// Uploads what the plan changed, and returns the bytes.
    std::uint64_t record(const gpu::Commands& commands);

    [[nodiscard]] const gpu::Buffer& models() const { return models_; }
    [[nodiscard]] const std::shared_ptr<MeshBuffers>& buffers() const { return buffers_; }
    [[nodiscard]] const PatchGrid& patches() const { return patches_; }
    [[nodiscard]] std::uint32_t placedCellCount() const { return static_cast<std::uint32_t>(placed_.cells().size()); }
    /// About the most batches of patches' tufts and placed plants, which changes only with the buffers or the range.
    [[nodiscard]] std::uint64_t mostBatches() const;
    void addStats(RendererStats& stats) const;

private:
    [[nodiscard]] MeshBuffers::Room needed() const;

    const gpu::Device& device_;
    const World& world_;
    gpu::Buffer models_;
    std::shared_ptr<MeshBuffers> buffers_;
    PlacedPager placed_;
    PatchGrid patches_;
    bool hasModels_ = false;
    bool placedChanged_ = false;
    bool patchesChanged_ = false;
};

}  // namespace sward
