#include "core/lattice.hpp"

#include <algorithm>

namespace sward {

using namespace shader;

Lattice Lattice::ofVertices(const Region& region, uvec2 count) {
    return {toVec(region.min), extentOf(region) / (dvec2(count) - 1.0), count};
}

Lattice Lattice::ofTexels(const Region& region, uvec2 count) {
    const dvec2 texel = extentOf(region) / dvec2(count);
    return {toVec(region.min) + 0.5 * texel, texel, count};
}

Region Lattice::reachOf(uvec2 first, uvec2 size) const {
    // The outer samples go on for ever.
    const dvec2 low = mix(firstSample + (dvec2(first) - 1.0) * spacing, dvec2(-HUGE_VAL), equal(first, uvec2(0)));
    const dvec2 high = mix(firstSample + dvec2(first + size) * spacing, dvec2(HUGE_VAL), equal(first + size, count));
    return {{low.x, low.y}, {high.x, high.y}};
}

std::uint32_t Lattice::mostInWindow(dvec2 extent) const {
    const dvec2 across = ceil(min(extent, double{kSwardCellSize}) / spacing) + 3.0;
    return static_cast<uint>(across.x * across.y);
}

Window Lattice::windowOf(const Cell& cell, std::uint32_t start) const {
    const double one = kGridOne;
    const dvec2 corner = round((dvec2(cell.coord) * double{kSwardCellSize} - firstSample) / spacing * one);
    Grid grid{.corner = {}, .span = max(round(kSwardCellSize * one / spacing), 1.0), .columns = 0, .start = start};
    const auto indexAt = [&](uvec2 point) { return floor((corner + dvec2(gridPoint(grid, point))) / one); };
    const dvec2 first = indexAt(cell.low);
    const uvec2 size = uvec2(indexAt(cell.high - 1U) - first) + 2U;
    grid.corner = uvec2(i64vec2(corner - first * one));
    grid.columns = size.x;
    return {grid, clamp(first, -1e9, 1e9), size.y};
}

Square Lattice::squareAt(const Mask& mask, dvec2 point) const {
    const dvec2 at = clamp((point - firstSample) / spacing, dvec2(0), dvec2(count - 1U));
    const uvec2 low = at;
    const uvec2 high = min(low + 1U, count - 1U);
    return {{mask.at(low.x, low.y), mask.at(high.x, low.y), mask.at(low.x, high.y), mask.at(high.x, high.y)},
            (at - dvec2(low)) * double{kGridOne}};
}

Window CellWords::addHeights(const Cell& cell, const Raster<float>& heights, const Lattice& lattice) {
    const Window window = lattice.windowOf(cell, used_);
    if (!heights.samples.empty())
        window.forEach(heights, [&](uint index, float metres) { words_[used_ + index] = heightWord(metres); });
    used_ += window.count();
    return window;
}

Window CellWords::addMask(const Cell& cell, const Mask& mask, const Lattice& lattice, MaskGrid& grid) {
    const std::optional<uint> whole = whole_.startOf(mask);
    const Window window = lattice.windowOf(cell, whole.value_or(used_));
    grid = {window.grid, window.first, whole ? lattice.count : uvec2(0)};
    if (whole) return window;
    window.forEach(mask, [&](uint index, uint texel) {
        uint& word = words_[used_ + index / 2];
        word = index % 2 == 0 ? texel : word | (texel << 16U);
    });
    used_ += maskWords(window.count());
    return window;
}

void checkRaster(const Check& check, const Lattice& lattice, std::size_t samples, std::uint32_t leastSide) {
    check.within("columns", lattice.count.x, leastSide, kMaxRasterSide);
    check.within("rows", lattice.count.y, leastSide, kMaxRasterSide);
    if (samples != std::size_t{lattice.count.x} * lattice.count.y)
        check.refuse("samples", "must hold columns times rows values");
    for (const double spacing : {lattice.spacing.x, lattice.spacing.y})
        check.within("sample spacing", spacing, kLeastSpacing, kWorldLimit);
}

}  // namespace sward
