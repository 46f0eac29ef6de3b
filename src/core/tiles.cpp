#include "core/tiles.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "core/layers.hpp"

namespace sward {

using namespace shader;

Tiles::Tiles(const TiledTerrain& terrain) : terrain_(terrain) {
    const Check check("terrain.");
    check.inWorld("origin", {terrain.origin.x, 0, terrain.origin.z});
    check.within("tile size", terrain.tileSize, kSwardCellSize, kWorldLimit);
    check.within("columns", terrain.columns, 1, kWorldLimit / terrain.tileSize);
    check.within("rows", terrain.rows, 1, kWorldLimit / terrain.tileSize);
    const double most = std::min<double>(terrain.tileSize / kLeastSpacing, kMaxRasterSide);
    check.within("heightSamples", terrain.heightSamples, 2, most);
    check.within("maskTexels", terrain.maskTexels, 0, most);
    if (!terrain.supply) check.refuse("supply", "is needed");
    reserve(0);
}

void Tiles::reserve(float range) {
    const double across = std::ceil(2 * (range + 4 * kSwardCellSize) / terrain_.tileSize) + 1;
    while (static_cast<double>(kept_.size()) < std::min(2 * across * across, 4096.0)) kept_.emplace_back();
}

uvec2 Tiles::indexAt(dvec2 point) const {
    return clamp(floor((point - toVec(terrain_.origin)) / terrain_.tileSize), dvec2(0),
                 dvec2(terrain_.columns, terrain_.rows) - 1.0);
}

Region Tiles::regionOf(uvec2 first, uvec2 last) const {
    const dvec2 low = toVec(terrain_.origin) + dvec2(first) * terrain_.tileSize;
    const dvec2 high = toVec(terrain_.origin) + dvec2(last + 1U) * terrain_.tileSize;
    return {{low.x, low.y}, {high.x, high.y}};
}

CellRange Tiles::forget(const Region& region) {
    const uvec2 first = indexAt(toVec(region.min));
    const uvec2 last = max(indexAt(toVec(region.max) - 1e-6), first);
    for (Kept& kept : kept_) {
        if (!kept.index || any(lessThan(*kept.index, first)) || any(greaterThan(*kept.index, last))) continue;
        kept.index.reset();
        kept.tile.reset();
        kept.lastUse = 0;
    }
    const double spacing = terrain_.tileSize / (terrain_.heightSamples - 1);
    return CellRange::touching(region, dvec2(spacing + std::max(spacing, 1.0)))
        .within(CellRange::touching(regionOf(first, last)));
}

void Tiles::check(const PlacedTile& placed, uvec2 index) const {
    const std::string owner = "tile " + std::to_string(index.x) + ", " + std::to_string(index.y) + ": ";
    const Check check(owner);
    const Tile& tile = *placed.tile;
    if (countOf(tile.heights) != uvec2(terrain_.heightSamples) || tile.heights.samples.empty())
        check.refuse("heights", "must have TiledTerrain::heightSamples along each side");
    heightsOf(placed).check(check);
    checkLayers(owner + "layer.", tile.layers, placed.region);
    uvec2 most = countOf(tile.holes);
    for (const Layer& layer : tile.layers) {
        if (layer.region || wholeTexelsOf(layer) == nullptr)
            check.refuse("layers", "must be masks or class maps with no region");
        most = max(most, countOf(layer));
    }
    if (max(most.x, most.y) > terrain_.maskTexels)
        check.refuse("a mask", "has more than TiledTerrain::maskTexels along a side");
}

PlacedTile Tiles::fetch(uvec2 index) const {
    PlacedTile placed{nullptr, regionOf(index, index)};
    const auto isKept = [&] {
        const auto kept = std::ranges::find_if(kept_, [&](const Kept& each) { return each.index == index; });
        if (kept == kept_.end()) return false;
        kept->lastUse.store(misses_ + 1, std::memory_order_relaxed);
        placed.tile = kept->tile;
        return true;
    };
    if (const std::shared_lock reading(mutex_); isKept()) return placed;
    const std::unique_lock writing(mutex_);
    if (isKept()) return placed;

    placed.tile = terrain_.supply({index.x, index.y});
    if (placed.tile) check(placed, index);
    Kept& oldest = *std::ranges::min_element(kept_, {}, [](const Kept& kept) { return kept.lastUse.load(); });
    oldest.index = index;
    oldest.tile = placed.tile;
    oldest.lastUse = ++misses_;
    return placed;
}

Heightfield Tiles::heightsOf(const PlacedTile& placed) const {
    return {placed.tile->heights, placed.tile->holes, placed.region, terrain_.diagonal};
}

std::span<const std::uint32_t> Tiles::patchesAt(ivec2 coord) const {
    static constexpr std::array kIds{0U, 1U, 2U, 3U, 0U, 2U};
    const dvec2 low = dvec2(coord) * double{kSwardCellSize};
    const bvec2 straddles = notEqual(indexAt(low), indexAt(low + (kSwardCellSize - 1.0 / kSwardUnitsPerMetre)));
    if (straddles.y) return straddles.x ? std::span(kIds).first(4) : std::span(kIds).last(2);
    return std::span(kIds).first(straddles.x ? 2 : 1);
}

double Tiles::mostPatchesWithin(double cells) const {
    const dvec2 offCells =
        mod(toVec(terrain_.origin), double{kSwardCellSize}) + std::fmod(terrain_.tileSize, kSwardCellSize);
    const ivec2 extent = this->cells().end - this->cells().first;
    const double across = std::min<double>(2 * cells + 1, std::max(extent.x, extent.y));
    const double borders = offCells == dvec2(0) ? 0 : std::ceil(across * kSwardCellSize / terrain_.tileSize);
    return std::min(cellsInCircle(cells), static_cast<double>(this->cells().count())) +
           std::ceil(2 * across + borders) * borders;
}

std::uint32_t Tiles::mostInMaskWindow() const {
    if (terrain_.maskTexels == 0) return 0;
    return Lattice::ofTexels(regionOf({}, {}), uvec2(terrain_.maskTexels)).mostInWindow(dvec2(kSwardCellSize));
}

std::uint32_t Tiles::wordCount() const {
    const uint heights =
        Lattice::ofVertices(regionOf({}, {}), uvec2(terrain_.heightSamples)).mostInWindow(dvec2(kSwardCellSize));
    // Holes, paint and cover.
    return heights + 3 * maskWords(mostInMaskWindow());
}

PlacedTile Tiles::shape(Cell& cell, std::uint32_t patch, CellWords& words, const UnreadHeights& /*unread*/) const {
    PlacedTile placed = fetch(indexAt(dvec2(cell.coord) * double{kSwardCellSize}) + uvec2(patch % 2, patch / 2));
    if (placed.tile) heightsOf(placed).shape(cell, 0, words, std::nullopt);
    return placed;
}

std::optional<GroundPoint> Tiles::pointAt(const Plumb& plumb) const {
    if (!isWithin(plumb, bounds())) return std::nullopt;
    const dvec2 at(plumb.x, plumb.z);
    PlacedTile placed = fetch(indexAt(at));
    if (!placed.tile) return std::nullopt;
    // Rounding can put a point on a border a hair outside its tile.
    const dvec2 inside = clamp(at, toVec(placed.region.min), toVec(placed.region.max));
    std::optional<GroundPoint> point = heightsOf(placed).pointAt({inside.x, inside.y, plumb.top});
    if (point) point->tile = std::move(placed);
    return point;
}

}  // namespace sward
