// What plants stand on, and the maps that are laid over it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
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
    bool operator==(const Raster&) const = default;
};

/// One sample of a raster, or one tile of a terrain.
struct GridIndex {
    std::uint32_t column = 0;
    std::uint32_t row = 0;
    bool operator==(const GridIndex&) const = default;
};

/// A painted value from 0 (none) to 65,535 (full). Texels are areas, not points.
using Mask = Raster<std::uint16_t>;

/// The number of a land-cover class in each texel. It is never interpolated.
struct ClassMap {
    Raster<std::uint16_t> numbers;
};

/// A map that species refer to by name. Masks and colours are read with bilinear filtering.
struct Layer {
    std::string name;
    std::variant<Mask, ClassMap, Raster<Color>> texels;
    std::optional<Region> region;  ///< What it covers, if not the ground. Its edge texels go on beyond that.
};

/// The lowest and highest of the samples that are not NaN.
Interval rangeOf(const Raster<float>& heights);

/// How each square of four height samples is cut into two triangles.
enum class Diagonal {
    kMain,         ///< From its least x and z to its greatest.
    kAnti,         ///< The other way.
    kAlternating,  ///< The main one where the square's column plus row is even.
};

/// A heightfield.
struct Terrain {
    /// Vertices, the outer ones on the edge; at least 2 by 2. NaN is no data: the squares round it have no ground.
    /// If the renderer has a `HeightImage`, the samples are needed only for queries and may be left empty.
    Raster<float> heights{2, 2, {0, 0, 0, 0}};
    Point2 origin;  ///< Where the first sample is.
    Point2 size{200, 200};
    Diagonal diagonal = Diagonal::kMain;
    Mask holes;  ///< Covers the terrain, at any resolution. Texels that are at least half full have no ground.

    [[nodiscard]] Region region() const { return {origin, {origin.x + size.x, origin.z + size.z}}; }
    [[nodiscard]] Point2 spacing() const { return {size.x / (heights.columns - 1), size.z / (heights.rows - 1)}; }
};

/// One square of a `TiledTerrain`. Its outer heights are also its neighbours'.
struct Tile {
    Raster<float> heights;
    Mask holes;
    /// Where plants are placed, each stands in for the field's mask or class map of the same name. It covers the tile.
    std::vector<Layer> layers;
};

/// A heightfield that is too large for memory. Sward asks for the tiles that it needs and keeps the latest few.
struct TiledTerrain {
    Point2 origin;                      ///< Where the first sample of the first tile is.
    std::uint32_t columns = 1;          ///< Tiles along x,
    std::uint32_t rows = 1;             ///< and along z.
    double tileSize = 128;              ///< At least 4 m.
    std::uint32_t heightSamples = 129;  ///< Along each side of every tile.
    std::uint32_t maskTexels = 0;       ///< The most along a side of any tile's holes or layers.
    Diagonal diagonal = Diagonal::kMain;
    /// Called inside updates and queries, from one thread at a time. Null means no ground: for a tile that is still
    /// loading, return null, and call `Field::reload` when it has arrived.
    std::function<std::shared_ptr<const Tile>(GridIndex)> supply;

    [[nodiscard]] Region region() const {
        return {origin, {origin.x + columns * tileSize, origin.z + rows * tileSize}};
    }
};

/// Triangles that run counter-clockwise as seen from their front.
struct TriangleMesh {
    std::vector<Point3> positions;
    std::vector<std::uint32_t> indices;
};

/// Ground of any shape. Plants grow on the fronts of the triangles that face up, however many lie above each other.
struct MeshGround {
    TriangleMesh mesh;
    /// Plants grow along it, and slope and altitude are measured by it. Any length but zero.
    Point3 up{0, 1, 0};
    std::optional<Point3> centre;  ///< For a planet. Up is then away from here, and altitude the distance from here.
};

using Ground = std::variant<Terrain, TiledTerrain, MeshGround>;

}  // namespace sward
