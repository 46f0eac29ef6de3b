#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sward/types.hpp"

namespace sward {

/// Samples in rows. Columns run along +x and rows along +z.
template <class Sample>
struct Raster {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    std::vector<Sample> samples;

    [[nodiscard]] Sample at(std::uint32_t column, std::uint32_t row) const {
        return samples[std::size_t{row} * columns + column];
    }
};

/// A painted value from 0 (none) to 65,535 (full). Texels are areas, not points.
using Mask = Raster<std::uint16_t>;

/// The ground. Each square of four samples is two triangles that meet along the diagonal from its
/// lowest x and z to its highest.
struct Terrain {
    Raster<float> heights{2, 2, {0, 0, 0, 0}};  ///< Vertices, the outer ones on the edge. At least 2 by 2.
    Point2 origin;                              ///< Where the first sample is.
    Point2 size{200, 200};

    [[nodiscard]] Region region() const { return {origin, {origin.x + size.x, origin.z + size.z}}; }
    [[nodiscard]] Point2 spacing() const { return {size.x / (heights.columns - 1), size.z / (heights.rows - 1)}; }
};

/// A mask that species refer to by name. It is read with bilinear filtering.
struct Layer {
    std::string name;
    Mask mask;
    std::optional<Region> region;  ///< What it covers, if not the terrain. Its edge texels go on beyond that.
};

/// Triangles that run counter-clockwise as seen from their front.
struct TriangleMesh {
    std::vector<Point3> positions;
    std::vector<std::uint32_t> indices;
};

}  // namespace sward
