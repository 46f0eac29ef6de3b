// What placement and queries need of any kind of ground.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/cell_range.hpp"
#include "core/lattice.hpp"
#include "sward/field.hpp"

namespace sward {

/// The tile that some ground belongs to, if it is of a tiled terrain.
struct PlacedTile {
    std::shared_ptr<const Tile> tile;
    Region region;
};

/// Ground this far above a plumb line's top still counts, so that a root or a foot finds the floor that it is on.
constexpr double kPlumbSlack = 0.001;

/// A region's edges are within it, and NaN is not.
inline bool isWithin(const Plumb& plumb, const Region& region) {
    return plumb.x >= region.min.x && plumb.x <= region.max.x && plumb.z >= region.min.z && plumb.z <= region.max.z;
}

struct GroundPoint {
    double height = 0;
    int altitude = 0;  ///< This and the slope are in placement's units.
    std::uint32_t slopeSquared = 0;
    std::uint32_t upAxis = 1;
    PlacedTile tile;
};

/// The bounds of heights that only the GPU can read.
using UnreadHeights = std::optional<Interval>;

/// The ground over one cell of the map is some patches: none, one, the corners of several tiles, or stacked floors.
class Surface {
public:
    virtual ~Surface() = default;

    [[nodiscard]] virtual Region bounds() const = 0;
    [[nodiscard]] virtual CellRange cells() const { return CellRange::touching(bounds()); }

    /// For one of `cells()`, the patches' ids, which stay the same through edits elsewhere.
    [[nodiscard]] virtual std::span<const std::uint32_t> patchesAt(glm::ivec2 coord) const = 0;
    /// The most patches in any circle of cells with this radius.
    [[nodiscard]] virtual double mostPatchesWithin(double cells) const = 0;
    /// The most words that `shape` adds, besides those for a `Terrain`'s holes.
    [[nodiscard]] virtual std::uint32_t wordCount() const { return 0; }
    [[nodiscard]] virtual std::span<const shader::Facet> facets() const { return {}; }

    /// Fills in the ground of a cell whose `coord` and `seed` are set. If there is none, its `area` stays 0.
    virtual PlacedTile shape(shader::Cell& cell, std::uint32_t patch, CellWords& words,
                             const UnreadHeights& unread) const = 0;

    [[nodiscard]] virtual std::optional<GroundPoint> pointAt(const Plumb& plumb) const = 0;
};

/// In metres from `origin`, as swardUpAt() takes it.
inline glm::dvec4 upOf(const Ground& ground, const glm::dvec3& origin = {}) {
    const MeshGround* mesh = std::get_if<MeshGround>(&ground);
    if (mesh == nullptr) return {0, 1, 0, 0};
    return mesh->centre ? glm::dvec4(shader::toVec(*mesh->centre) - origin, 1)
                        : glm::dvec4(normalize(shader::toVec(mesh->up)), 0);
}

}  // namespace sward
