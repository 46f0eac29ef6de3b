#pragma once

#include "sward/types.hpp"

namespace sward {

struct Wind {
    Point2 direction{0.8, 0.6};  ///< Where it blows to. Any length but zero.
    float strength = 0.5f;       ///< 0 is still air and 1 a gale; up to 2.
    float speed = 5;             ///< Metres a second at which gusts cross the field.
    float gustSize = 14;         ///< Metres from a gust to the next lull, 1 to 200.
    float turbulence = 0.5f;     ///< Small eddies, 0 to 1.
};

/// The light and weather over a field. Every value may change in every frame.
struct Sky {
    Point3 sunDirection{-0.5, 0.6, -0.62};    ///< Towards the sun. Any length but zero.
    Color sunColor{1.3f, 1.17f, 0.97f};       ///< What a white matte surface that faces the sun reflects.
    Color ambientColor{0.21f, 0.26f, 0.34f};  ///< What a white matte surface reflects under the open sky alone.
    Color hazeColor{0.31f, 0.36f, 0.43f};
    float hazeDistance = 6000;  ///< Metres over which haze replaces 63% of a colour.
    Wind wind;
};

}  // namespace sward
