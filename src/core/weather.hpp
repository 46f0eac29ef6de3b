#pragma once

#include <optional>

#include "core/shader.hpp"
#include "sward/sky.hpp"

namespace sward {

/// A map position as a place: see prelude.glsl.
glm::uvec2 placeOf(glm::dvec2 metres);

/// Throws if a value is out of range.
void checkSky(const Sky& sky);

/// Turns a sky and a time into what shaders read. It remembers where the air was when the wind last changed, so a
/// change alters how gusts move on and not where they are. Under a steady wind it is a pure function of time.
class Weather {
public:
    shader::SwardSky advance(const Sky& sky, double time);

private:
    struct Course {
        glm::dvec2 velocity;
        glm::dvec2 driftAtZero;
    };
    std::optional<Course> course_;
    double lastTime_ = 0;
};

}  // namespace sward
