#pragma once

#include "host/shader.hpp"
#include "sward/ground.hpp"

namespace sward::app {

using Picture = Raster<Pixel>;

/// From 0 to 255.
inline vec3 srgbOf(const Pixel& pixel) {
    return {pixel.srgb & 0xffU, (pixel.srgb >> 8U) & 0xffU, (pixel.srgb >> 16U) & 0xffU};
}

inline bool isJudged(const Pixel& pixel) {
    return (pixel.srgb >> 24U) != 0;
}

inline vec3 linearOf(const Pixel& pixel) {
    return {glm::unpackHalf2x16(pixel.redGreen), glm::unpackHalf2x16(pixel.blueCover).x};
}

inline float coverOf(const Pixel& pixel) {
    return glm::unpackHalf2x16(pixel.blueCover).y;
}

}  // namespace sward::app
