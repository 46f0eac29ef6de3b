#pragma once

#include <atomic>
#include <deque>
#include <shared_mutex>

#include "core/heightfield.hpp"

namespace sward {

/// A tiled terrain, and the tiles that were used last. A patch's id has a bit for x and one for z, each set if it is
/// of the second tile that its cell touches along that axis.
class Tiles final : public Surface {
public:
    /// Throws if a value is out of range. `terrain` must outlive this.
    explicit Tiles(const TiledTerrain& terrain);

    /// Makes room for the tiles round two viewers who see this far.
    void reserve(float range);
    /// Drops the tiles that touch a region, and returns the cells that they lay under.
    CellRange forget(const Region& region);

    [[nodiscard]] Region bounds() const override { return terrain_.region(); }
    [[nodiscard]] std::span<const std::uint32_t> patchesAt(glm::ivec2 coord) const override;
    [[nodiscard]] double mostPatchesWithin(double cells) const override;
    [[nodiscard]] std::uint32_t wordCount() const override;
    PlacedTile shape(shader::Cell& cell, std::uint32_t patch, CellWords& words,
                     const UnreadHeights& unread) const override;
    [[nodiscard]] std::optional<GroundPoint> pointAt(const Plumb& plumb) const override;

private:
    struct Kept {
        std::optional<glm::uvec2> index;
        std::shared_ptr<const Tile> tile;
        std::atomic<std::uint64_t> lastUse = 0;
    };

    /// Of the nearest tile.
    [[nodiscard]] glm::uvec2 indexAt(glm::dvec2 point) const;
    [[nodiscard]] Region regionOf(glm::uvec2 first, glm::uvec2 last) const;
    [[nodiscard]] PlacedTile fetch(glm::uvec2 index) const;
    [[nodiscard]] Heightfield heightsOf(const PlacedTile& placed) const;
    /// The most texels of a tile's mask that a cell can read.
    [[nodiscard]] std::uint32_t mostInMaskWindow() const;
    void check(const PlacedTile& placed, glm::uvec2 index) const;

    const TiledTerrain& terrain_;
    mutable std::shared_mutex mutex_;
    mutable std::deque<Kept> kept_;
    mutable std::uint64_t misses_ = 0;  ///< The clock that uses are timed by.
};

}  // namespace sward
