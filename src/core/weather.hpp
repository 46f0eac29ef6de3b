#pragma once

#include <bit>

#include "core/shader.hpp"
#include "sward/sky.hpp"

namespace sward {

/// A map position as a place: see prelude.glsl.
glm::uvec2 placeOf(glm::dvec2 metres);

/// The wave of a noise or lattice whose squares are about `size` metres across: see noise.glsl.
glm::uvec2 waveOf(float size);

/// Throws if a value is out of range.
void checkSky(const Sky& sky);

inline shader::SwardSky skyParams(const Weather& weather) {
    return std::bit_cast<shader::SwardSky>(weather.block());
}

}  // namespace sward
