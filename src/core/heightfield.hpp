#pragma once

#include "core/surface.hpp"

namespace sward {

/// A `Terrain`, or one tile of a tiled one. The rasters must outlive it.
class Heightfield final : public Surface {
public:
    Heightfield(const Raster<float>& heights, const Mask& holes, const Region& region, Diagonal diagonal);

    /// Throws if a value is out of range. The heights may have no samples.
    void check(const Check& check) const;

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] Lattice holeLattice() const { return Lattice::ofTexels(region_, countOf(holes_)); }
    /// How far to each side the heights that a smoothed normal comes from are: a sample, and at least a metre.
    [[nodiscard]] glm::dvec2 normalReach() const { return max(lattice_.spacing, 1.0); }

    [[nodiscard]] Region bounds() const override { return region_; }
    [[nodiscard]] std::span<const std::uint32_t> patchesAt(glm::ivec2 coord) const override;
    [[nodiscard]] double mostPatchesWithin(double cells) const override;
    [[nodiscard]] std::uint32_t wordCount() const override;
    PlacedTile shape(shader::Cell& cell, std::uint32_t patch, CellWords& words,
                     const UnreadHeights& unread) const override;
    [[nodiscard]] std::optional<GroundPoint> pointAt(const Plumb& plumb) const override;

private:
    /// The height of the triangle under a point, then its gradient's size along x and z. NaN where it has no data.
    [[nodiscard]] glm::dvec3 triangleAt(glm::dvec2 point) const;
    [[nodiscard]] std::uint32_t cornerNormal(glm::ivec2 corner) const;
    /// Cell::flips for samples that are counted from `first`.
    [[nodiscard]] std::uint32_t flipsFrom(glm::ivec2 first) const;

    const Raster<float>& heights_;
    const Mask& holes_;
    Region region_;
    Diagonal diagonal_;
    Lattice lattice_;
};

/// Throws unless each is within the limit or is NaN.
void checkHeights(const Check& check, std::span<const float> heights);

/// The most cells in a circle with this radius.
double cellsInCircle(double radius);

}  // namespace sward
