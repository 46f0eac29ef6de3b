#pragma once

#include "sward/ground.hpp"

namespace sward {

struct NoiseTerrain {
    std::uint32_t seed = 1;
    std::uint32_t samples = 513;  ///< Along the longer side, or along a tile.
    double wavelength = 120;      ///< Of the largest hills.
    std::uint32_t octaves = 4;
    double roughness = 0.4;  ///< Each octave's height over the one before's.
    float terraces = 0;      ///< The height from each to the next, or 0 for none.
    float terracesBelow = kAnyHeight.max;
    double tileSize = 0;  ///< 0 for one heightfield.
};

/// Rolling hills whose lowest and highest samples are the ends of `height`.
Raster<float> makeHills(const NoiseTerrain& noise, Point2 size, Interval height);

/// The same, made a tile at a time as they are asked for. They stay within `height`, and seldom reach its ends.
TiledTerrain makeTiledHills(const NoiseTerrain& noise, Point2 size, Interval height);

}  // namespace sward
