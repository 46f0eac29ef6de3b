#include "core/facets.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "core/check.hpp"

namespace sward {
namespace {

using namespace shader;

/// A triangle that a cube's six sides have cut.
struct FacetPiece {
    std::array<dvec3, 12> corners{};
    std::size_t count = 0;

    void add(const dvec3& corner) {
        if (count < corners.size()) corners[count++] = corner;
    }

    /// What lies on one side of a plane, after Sutherland and Hodgman. `side` is -1 or 1.
    [[nodiscard]] FacetPiece cut(int axis, double at, double side) const {
        FacetPiece kept;
        for (std::size_t i = 0; i < count; ++i) {
            const dvec3& a = corners[i];
            const dvec3& b = corners[(i + 1) % count];
            if ((a[axis] - at) * side >= 0) kept.add(a);
            if ((a[axis] - at) * (b[axis] - at) >= 0) continue;
            dvec3 crossing = mix(a, b, (at - a[axis]) / (b[axis] - a[axis]));
            crossing[axis] = at;
            kept.add(crossing);
        }
        return kept;
    }
};

[[noreturn]] void refuseSize() {
    Check("terrain.")
        .refuse("mesh", "is too large: its upward triangles, cut into 4 m squares, may come to " +
                            std::to_string(kMaxFacets) + " pieces. Use a heightmap for a wide landscape");
}

class Cutter {
public:
    explicit Cutter(const dvec4& up) : up_(up) {}

    void add(const std::array<dvec3, 3>& corners) {
        const dvec3 twiceArea = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const double size = length(twiceArea);
        if (size == 0 || dot(twiceArea, upAt(up_, (corners[0] + corners[1] + corners[2]) / 3.0)) < -1e-6 * size) return;
        normal_ = twiceArea / size;
        if (size / (kSwardCellSize * kSwardCellSize) > kMaxFacets) refuseSize();
        waiting_.push_back({{corners[0], corners[1], corners[2]}, 3});
        while (!waiting_.empty()) {
            const FacetPiece piece = waiting_.back();
            waiting_.pop_back();
            if (piece.count >= 3) split(piece);
        }
    }

    std::vector<CutFacet> facets;

private:
    void split(const FacetPiece& piece) {
        dvec3 low = piece.corners[0];
        dvec3 high = low;
        for (const dvec3& corner : std::span(piece.corners).first(piece.count)) {
            low = min(low, corner);
            high = max(high, corner);
        }
        const dvec3 first = floor(low / double{kSwardCellSize});
        const dvec3 cubes = ceil(high / double{kSwardCellSize}) - first;
        for (int axis = 0; axis < 3; ++axis) {
            if (cubes[axis] <= 1) continue;
            const double at = (first[axis] + std::floor(cubes[axis] / 2)) * kSwardCellSize;
            for (const double side : {1, -1}) waiting_.push_back(piece.cut(axis, at, side));
            return;
        }
        for (std::size_t i = 2; i < piece.count; ++i)
            emit(first, {piece.corners[0], piece.corners[i - 1], piece.corners[i]});
    }

    void emit(const dvec3& cube, const std::array<dvec3, 3>& corners) {
        if (++pieces_ > kMaxFacets) refuseSize();
        const double area = length(cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
        if (area < 1e-8) return;
        std::array<uvec3, 3> units{};
        dvec3 altitudes{};
        for (std::size_t i = 0; i < 3; ++i) {
            units[i] = min(round((corners[i] - cube * double{kSwardCellSize}) * double{kSwardUnitsPerMetre}),
                           kSwardCellUnits - 1.0);
            const double metres = up_.w == 0 ? dot(corners[i], dvec3(up_)) : distance(corners[i], dvec3(up_));
            altitudes[static_cast<int>(i)] = std::clamp(metres, -kHeightLimit, kHeightLimit) * kSwardUnitsPerMetre;
        }
        const dvec3 up = upAt(up_, (corners[0] + corners[1] + corners[2]) / 3.0);
        const double slope = length(cross(normal_, up)) / std::max(dot(normal_, up), 1e-9) * kFullWeight;
        const uvec2 steps = ivec2(round((dvec2(altitudes.y, altitudes.z) - altitudes.x) / 8.0));
        const auto halves = [](uint low, uint high) { return (low & 0xffffU) | (high << 16U); };
        facets.push_back(
            {cube,
             static_cast<float>(area),
             {.firstTwo = {halves(units[0].x, units[0].z), halves(units[1].x, units[1].z)},
              .third = halves(units[2].x, units[2].z),
              .heightsOfTwo = halves(units[0].y, units[1].y),
              .heightAndSlope = halves(units[2].y, static_cast<uint>(std::min<double>(slope, kSwardSteepest))),
              .altitude = static_cast<int>(altitudes.x),
              .altitudeSteps = halves(steps.x, steps.y)}});
    }

    dvec4 up_;
    dvec3 normal_{};
    std::vector<FacetPiece> waiting_;
    std::size_t pieces_ = 0;
};

}  // namespace

dvec3 upAt(const dvec4& up, const dvec3& position) {
    return up.w == 0 ? dvec3(up) : dvec3(swardUpAt({0, 0, 0, 1}, position - dvec3(up)));
}

std::vector<CutFacet> cutIntoFacets(const TriangleMesh& mesh, const dvec4& up) {
    const Check check("terrain.mesh's ");
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0)
        check.refuse("indices", "must be three for each triangle, of which there must be some");
    if (std::ranges::max(mesh.indices) >= mesh.positions.size()) check.refuse("indices", "go past its positions");
    for (const Point3& position : mesh.positions) check.inWorld("positions", position);

    Cutter cutter(up);
    const auto corner = [&](std::size_t i) { return toVec(mesh.positions[mesh.indices[i]]); };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) cutter.add({corner(i), corner(i + 1), corner(i + 2)});
    std::ranges::stable_sort(cutter.facets, {},
                             [](const CutFacet& cut) { return std::tuple(cut.cube.z, cut.cube.x, cut.cube.y); });
    return std::move(cutter.facets);
}

}  // namespace sward
