// The one set of light and weather that blades, the canopy, the host's shaders and the CPU all read.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sward/types.hpp"

namespace sward {

struct Wind {
    Point2 direction{0.8, 0.6};  ///< Where it blows to. Any length but zero.
    float strength = 0.5f;       ///< 0 is still air and 1 a gale; up to 2.
    float speed = 5;             ///< Metres a second at which gusts cross the field. Clouds go twice as fast.
    float gustSize = 12;         ///< Metres from a gust to the next lull, 1 to 200.
    float turbulence = 0.5f;     ///< Small eddies, 0 to 1.
};

struct Clouds {
    float cover = 0.3f;   ///< The share of the ground in their shadow, 0 to 1.
    float size = 300;     ///< Metres from a cloud to the next gap, 10 to 1,000.
    float shadow = 0.7f;  ///< The share of sunlight that they stop.
};

/// Every value may change in every frame.
struct Sky {
    Point3 sunDirection{-0.75, 0.45, -0.5};  ///< Towards the sun. Any length but zero.
    Color sunColor{1.5f, 1.3f, 1.0f};        ///< What a white matte surface that faces the sun reflects.
    Color ambientColor{0.24f, 0.3f, 0.4f};   ///< What a white matte surface reflects under the open sky alone.
    Color hazeColor{0.23f, 0.31f, 0.39f};
    float hazeDistance = 9000;  ///< Metres over which haze replaces 63% of a colour.
    float hazeGlow = 0.6f;      ///< How brightly haze shines round the sun, 0 to 4.
    Wind wind;
    Clouds clouds;
};

/// A sky over time. A change of wind takes about a second to bend the grass, and alters how gusts and clouds move on
/// but not where they are, so nothing jumps. Under a steady wind, or when time runs back, it is a pure function of
/// time. Its const calls are safe from many threads at once.
class Weather {
public:
    /// Throws an `Error` that names the first value out of range.
    void advance(const Sky& sky, double time);

    /// The push of the wind at a point. In a gust its length is about the wind's strength.
    [[nodiscard]] Point2 windAt(Point2 point) const;

    /// The share of sunlight that `Sky::clouds` let through at a point.
    [[nodiscard]] float cloudLightAt(Point2 point) const;

    /// The bytes of a `SwardSky`, for a shader that includes `shared/sky.glsl` by itself.
    using Block = std::array<std::uint32_t, 28>;
    [[nodiscard]] const Block& block() const { return block_; }

private:
    struct Course {
        double time = 0;
        Point2 velocity;
        Point2 driftAtZero;
        Point2 push;
    };
    std::optional<Course> course_;
    Block block_{};
};

}  // namespace sward
