#include "core/heightfield.hpp"

#include <algorithm>
#include <array>

namespace sward {

using namespace shader;

Interval rangeOf(const Raster<float>& heights) {
    Interval range{HUGE_VALF, -HUGE_VALF};
    // Both keep their first argument when the second is NaN.
    for (const float height : heights.samples) range = {std::min(range.min, height), std::max(range.max, height)};
    return range;
}

void checkHeights(const Check& check, std::span<const float> heights) {
    // Counting is several times as fast as searching.
    const auto wild = [](float height) { return std::abs(height) > kSwardHeightLimit; };
    if (std::ranges::count_if(heights, wild) > 0)
        check.within("height", *std::ranges::find_if(heights, wild), -kHeightLimit, kHeightLimit);
}

double cellsInCircle(double radius) {
    return std::ceil(kSwardTau / 2 * radius * radius);
}

Heightfield::Heightfield(const Raster<float>& heights, const Mask& holes, const Region& region, Diagonal diagonal)
    : heights_(heights),
      holes_(holes),
      region_(region),
      diagonal_(diagonal),
      lattice_(Lattice::ofVertices(region, countOf(heights))) {}

void Heightfield::check(const Check& check) const {
    check.inWorld("origin", {region_.min.x, 0, region_.min.z});
    for (const double side : {extentOf(region_).x, extentOf(region_).y})
        check.within("size", side, kLeastSpacing, kWorldLimit);
    checkRaster(check, lattice_,
                heights_.samples.empty() ? std::size_t{heights_.columns} * heights_.rows : heights_.samples.size(), 2);
    checkHeights(check, heights_.samples);
    if (holes_.columns > 0 || !holes_.samples.empty())
        checkRaster(Check(check.keyOf("holes' ")), holeLattice(), holes_.samples.size(), 1);
}

std::span<const std::uint32_t> Heightfield::patchesAt(ivec2 /*coord*/) const {
    static constexpr std::array kOnly{0U};
    return kOnly;
}

double Heightfield::mostPatchesWithin(double cells) const {
    return std::min(cellsInCircle(cells), static_cast<double>(this->cells().count()));
}

std::uint32_t Heightfield::wordCount() const {
    return lattice_.mostInWindow(extentOf(region_));
}

std::uint32_t Heightfield::flipsFrom(ivec2 first) const {
    if (diagonal_ == Diagonal::kAlternating) return (first.x + first.y) % 2 == 0 ? 2 : 1;
    return diagonal_ == Diagonal::kAnti ? 3 : 0;
}

dvec3 Heightfield::triangleAt(dvec2 point) const {
    const dvec2 last = lattice_.count - 1U;
    const dvec2 sample = clamp((point - lattice_.firstSample) / lattice_.spacing, dvec2(0), last);
    const uvec2 square = min(sample, last - 1.0);
    dvec2 along = sample - dvec2(square);
    uvec2 columns(square.x, square.x + 1);
    if (isFlipped(flipsFrom({}), square)) {
        std::swap(columns.x, columns.y);
        along.x = 1 - along.x;
    }
    const dvec4 c(heights_.at(columns.x, square.y), heights_.at(columns.y, square.y),
                  heights_.at(columns.x, square.y + 1), heights_.at(columns.y, square.y + 1));
    if (std::isnan(c.x + c.y + c.z + c.w)) return dvec3(NAN);
    const dvec2 rises = along.x >= along.y ? dvec2(c.y - c.x, c.w - c.y) : dvec2(c.w - c.z, c.z - c.x);
    return {c.x + dot(rises, along), abs(rises) / lattice_.spacing};
}

std::uint32_t Heightfield::cornerNormal(ivec2 corner) const {
    const dvec2 at = clamp(dvec2(corner) * double{kSwardCellSize}, toVec(region_.min), toVec(region_.max));
    const dvec2 low = max(at - normalReach(), toVec(region_.min));
    const dvec2 high = min(at + normalReach(), toVec(region_.max));
    const dvec2 rise(triangleAt({high.x, at.y}).x - triangleAt({low.x, at.y}).x,
                     triangleAt({at.x, high.y}).x - triangleAt({at.x, low.y}).x);
    const vec3 normal = normalOfGradient(mix(rise / (high - low), dvec2(0), isnan(rise)));
    return packSnorm2x16({normal.x, normal.z});
}

PlacedTile Heightfield::shape(Cell& cell, std::uint32_t /*patch*/, CellWords& words,
                              const UnreadHeights& unread) const {
    const auto unitsTo = [&](Point2 point) {
        const dvec2 units = (toVec(point) - dvec2(cell.coord) * double{kSwardCellSize}) * double{kSwardUnitsPerMetre};
        return uvec2(clamp(ceil(units), 0.0, double{kSwardCellUnits}));
    };
    cell.low = unitsTo(region_.min);
    cell.high = unitsTo(region_.max);
    if (any(greaterThanEqual(cell.low, cell.high))) return {};

    const Window window = words.addHeights(cell, heights_, lattice_);
    cell.area = 1U << kAreaBits;
    cell.upAxis = 1;
    cell.heights = window.grid;
    cell.heightRows = window.rows;
    cell.firstHeight = window.first;
    cell.flips = flipsFrom(window.first);
    cell.maxRise =
        min(ceil(kSwardSteepest * (double{kSwardCellUnits} * kGridOne / kFullWeight) / dvec2(window.grid.span)), 4e9);
    if (!holes_.samples.empty()) words.addMask(cell, holes_, holeLattice(), cell.holes);
    if (unread) {
        cell.kind = kUnreadCell;
        cell.base = static_cast<int>(heightWord(unread->min));
        cell.relief = heightWord(unread->max) - heightWord(unread->min);
        return {};
    }
    cell.kind = kHeightsCell;
    cell.lowNormals = {cornerNormal(cell.coord), cornerNormal(cell.coord + ivec2(1, 0))};
    cell.highNormals = {cornerNormal(cell.coord + ivec2(0, 1)), cornerNormal(cell.coord + 1)};
    return {};
}

std::optional<GroundPoint> Heightfield::pointAt(const Plumb& plumb) const {
    if (!isWithin(plumb, region_)) return std::nullopt;
    const dvec2 point(plumb.x, plumb.z);
    if (!holes_.samples.empty() && isHole(nearest(holeLattice().squareAt(holes_, point)))) return std::nullopt;
    const dvec3 triangle = triangleAt(point);
    if (!(triangle.x <= plumb.top + kPlumbSlack)) return std::nullopt;
    const uvec2 slope = min(dvec2(triangle.y, triangle.z) * double{kFullWeight}, double{kSwardSteepest});
    return GroundPoint{triangle.x, static_cast<int>(triangle.x * kSwardUnitsPerMetre),
                       slope.x * slope.x + slope.y * slope.y};
}

}  // namespace sward
