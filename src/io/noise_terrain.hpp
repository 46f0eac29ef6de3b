#pragma once

#include "sward/ground.hpp"

namespace sward {

struct NoiseTerrain {
    std::uint32_t seed = 1;
    Point2 size;
    std::uint32_t samples = 513;  ///< Along the longer side.
    double wavelength = 120;      ///< Of the largest hills.
    std::uint32_t octaves = 4;
    double roughness = 0.4;  ///< Each octave's height over the one before's.
};

/// Rolling hills whose lowest sample is 0 and whose highest is 1.
Raster<float> makeHills(const NoiseTerrain& noise);

}  // namespace sward
