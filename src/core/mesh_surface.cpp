#include "core/mesh_surface.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

namespace sward {
namespace {

using namespace shader;

const float kCellArea = kSwardCellSize * kSwardCellSize;
/// A blade names its facet in 20 bits, and a cell's ranks have room for four times a level one's.
constexpr std::size_t kMaxPatchFacets = 1U << 20U;
const double kMaxPatchArea = 4 * kCellArea;

ivec2 coordOf(const ivec3& cube) {
    return {cube.x, cube.z};
}

/// The shares of a facet's later corners at a point of the map, if it is over the facet and that is no wall.
std::optional<dvec2> sharesAt(const Facet& facet, dvec2 point) {
    const auto cross2 = [](dvec2 a, dvec2 b) { return a.x * b.y - a.y * b.x; };
    const dvec2 first = halvesOf(facet.firstTwo.x);
    const dvec2 a = dvec2(halvesOf(facet.firstTwo.y)) - first;
    const dvec2 b = dvec2(halvesOf(facet.third)) - first;
    const double area = cross2(a, b);
    const dvec2 parts = dvec2(cross2(point - first, b), cross2(a, point - first)) * (area < 0 ? -1.0 : 1.0);
    // Corners are rounded to a unit, which leaves cracks as wide between facets.
    const auto slack = [](dvec2 edge) { return -1.5 * (std::abs(edge.x) + std::abs(edge.y)); };
    if (parts.x < slack(b) || parts.y < slack(a) || std::abs(area) - parts.x - parts.y < slack(a - b))
        return std::nullopt;
    if (std::abs(area) <= -slack(a) - slack(b)) return std::nullopt;
    const dvec2 shares = max(parts / std::abs(area), 0.0);
    return shares / std::max(shares.x + shares.y, 1.0);
}

}  // namespace

MeshSurface::MeshSurface(const TriangleMesh& mesh, const dvec4& up) : up_(up) {
    const std::vector<CutFacet> cuts = cutIntoFacets(mesh, up);
    const auto [left, right] = std::ranges::minmax(mesh.positions, {}, &Point3::x);
    const auto [back, front] = std::ranges::minmax(mesh.positions, {}, &Point3::z);
    bounds_ = {{left.x, back.z}, {right.x, front.z}};
    cells_ = {cellAt(bounds_.min), cellAt(bounds_.max) + 1};
    facets_.reserve(cuts.size());
    for (auto first = cuts.begin(); first != cuts.end();) {
        auto end = first + 1;
        for (double area = first->area; end != cuts.end() && end->cube == first->cube; ++end) {
            area += end->area;
            if (area > kMaxPatchArea || std::cmp_equal(end - first, kMaxPatchFacets)) break;
        }
        addPatch({first, end});
        first = end;
    }
}

void MeshSurface::addPatch(std::span<const CutFacet> cuts) {
    Patch patch{cuts.front().cube, static_cast<uint>(facets_.size()), static_cast<uint>(cuts.size()), 0, {~0U, 0}};
    double area = 0;
    for (const CutFacet& cut : cuts) area += cut.area;
    double before = 0;
    for (const CutFacet& cut : cuts) {
        facets_.push_back(cut.facet);
        facets_.back().areaBefore = static_cast<uint>(before / area * 0xfffffffeU);
        before += cut.area;
        for (uint corner = 0; corner < 3; ++corner) {
            const uint y = facetCorner(cut.facet, corner).y;
            patch.heights = {min(patch.heights.x, y), max(patch.heights.y, y)};
        }
    }
    patch.area = static_cast<float>(area);
    const bool sharesCube = !patches_.empty() && patches_.back().cube == patch.cube;
    ids_.push_back(sharesCube ? ids_.back() + 1 : static_cast<uint>(patch.cube.y + 0x4000) << 16U);
    patches_.push_back(patch);
    bins_.add(facetsOf(patch));
}

bool MeshSurface::replace(const TriangleMesh& mesh, const std::function<void(ivec2)>& changed) {
    MeshSurface next(mesh, up_);
    const bool keeps =
        facets_.size() < 2 * next.facets_.size() + 0x10000 && facets_.size() + next.facets_.size() <= kMaxFacets;
    if (keeps) {
        for (std::size_t i = 0; i < patches_.size(); ++i) {
            if (next.find(coordOf(patches_[i].cube), ids_[i]) == nullptr) changed(coordOf(patches_[i].cube));
        }
        for (std::size_t i = 0; i < next.patches_.size(); ++i) {
            Patch& patch = next.patches_[i];
            const std::span<const Facet> own = next.facetsOf(patch);
            const Patch* old = find(coordOf(patch.cube), next.ids_[i]);
            const bool same = old != nullptr && old->count == patch.count &&
                              std::memcmp(facetsOf(*old).data(), own.data(), own.size_bytes()) == 0;
            patch.first = same ? old->first : static_cast<uint>(facets_.size());
            if (same) continue;
            facets_.insert(facets_.end(), own.begin(), own.end());
            changed(coordOf(patch.cube));
        }
        next.facets_ = std::move(facets_);
    }
    *this = std::move(next);
    return keeps;
}

std::pair<std::size_t, std::size_t> MeshSurface::column(ivec2 coord) const {
    const auto orderOf = [](const Patch& patch) { return std::pair(patch.cube.z, patch.cube.x); };
    const auto first = std::ranges::lower_bound(patches_, std::pair(coord.y, coord.x), {}, orderOf);
    const auto end =
        std::find_if(first, patches_.end(), [&](const Patch& patch) { return coordOf(patch.cube) != coord; });
    return {first - patches_.begin(), end - patches_.begin()};
}

std::span<const std::uint32_t> MeshSurface::patchesAt(ivec2 coord) const {
    const auto [first, end] = column(coord);
    return std::span(ids_).subspan(first, end - first);
}

const MeshSurface::Patch* MeshSurface::find(ivec2 coord, std::uint32_t id) const {
    const std::span<const uint> ids = patchesAt(coord);
    const auto found = std::ranges::lower_bound(ids, id);
    return found != ids.end() && *found == id ? &patches_[static_cast<std::size_t>(&*found - ids_.data())] : nullptr;
}

double MeshSurface::mostPatchesWithin(double cells) const {
    // A circle lies within some square of this many bins.
    constexpr int kBins = 9;
    const double binSize = std::ceil(2 * cells / (kBins - 1));
    const ivec2 extent = cells_.end - cells_.first;
    if (2 * cells >= std::max(extent.x, extent.y)) return static_cast<double>(patches_.size());
    std::map<std::pair<int, int>, double> bins;
    for (const Patch& patch : patches_) {
        const ivec2 bin = floor(dvec2(coordOf(patch.cube)) / binSize);
        ++bins[{bin.y, bin.x}];
    }
    std::map<std::pair<int, int>, double> squares;
    double most = 0;
    for (const auto& [bin, count] : bins) {
        for (int i = 0; i < kBins * kBins; ++i)
            most = std::max(most, squares[{bin.first - i / kBins, bin.second - i % kBins}] += count);
    }
    return most;
}

std::uint32_t MeshSurface::upAxisOf(const Patch& patch) const {
    const dvec3 up = abs(upAt(up_, (dvec3(patch.cube) + 0.5) * double{kSwardCellSize}));
    if (up.y >= std::max(up.x, up.z)) return 1;
    return up.x > up.z ? 0 : 2;
}

PlacedTile MeshSurface::shape(Cell& cell, std::uint32_t patch, CellWords& /*words*/,
                              const UnreadHeights& /*unread*/) const {
    const Patch& found = *find(cell.coord, patch);
    cell.kind = kMeshCell;
    cell.seed = swardHash(cell.seed, patch);
    cell.facets = {found.first, found.count};
    cell.upAxis = upAxisOf(found);
    cell.area = static_cast<uint>(std::lround(found.area / kCellArea * (1U << kAreaBits)));
    cell.base = found.cube.y * static_cast<int>(kSwardCellUnits) + static_cast<int>(found.heights.x);
    cell.relief = found.heights.y - found.heights.x;
    const auto unitsTo = [&](Point2 point) {
        return clamp(toVec(point) * double{kSwardUnitsPerMetre} - dvec2(cell.coord) * double{kSwardCellUnits}, 0.0,
                     kSwardCellUnits - 1.0);
    };
    cell.low = floor(unitsTo(bounds_.min));
    cell.high = ceil(unitsTo(bounds_.max)) + 1.0;
    return {};
}

std::optional<GroundPoint> MeshSurface::pointAt(const Plumb& plumb) const {
    if (!isWithin(plumb, bounds_)) return std::nullopt;
    const dvec2 at(plumb.x, plumb.z);
    std::optional<GroundPoint> best;
    // A point on a border between cells may be on the edge of ground in either.
    const CellRange near = CellRange::touching({{at.x, at.y}, {at.x, at.y}}, dvec2(1 / kSwardUnitsPerMetre));
    for (int z = near.first.y; z < near.end.y; ++z) {
        for (int x = near.first.x; x < near.end.x; ++x) findHigher({x, z}, plumb, best);
    }
    return best;
}

void MeshSurface::findHigher(ivec2 coord, const Plumb& plumb, std::optional<GroundPoint>& best) const {
    const dvec2 point = (dvec2(plumb.x, plumb.z) - dvec2(coord) * double{kSwardCellSize}) * double{kSwardUnitsPerMetre};
    const auto [first, end] = column(coord);
    for (std::size_t i = first; i < end; ++i) {
        const Patch& patch = patches_[i];
        for (const uint index : bins_.around(i, point)) {
            const Facet& facet = facets_[patch.first + index];
            const std::optional<dvec2> shares = sharesAt(facet, point);
            if (!shares) continue;
            const uvec2 whole = *shares * (kSwardAll - 1.0);
            const double height =
                patch.cube.y * double{kSwardCellSize} + facetPosition(facet, whole).y / double{kSwardUnitsPerMetre};
            if (height > plumb.top + kPlumbSlack || (best && height <= best->height)) continue;
            best = {height, facetAltitude(facet, whole), facetSlopeSquared(facet), upAxisOf(patch)};
        }
    }
}

}  // namespace sward
