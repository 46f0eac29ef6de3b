#include "core/weather.hpp"

#include "core/check.hpp"

namespace sward {
namespace {

/// A number of turns as a 32-bit clock.
std::uint32_t wrapped(double turns) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>((turns - std::floor(turns)) * 0x1p32));
}

/// The lattice is turned off the axes so that it does not line up with cells or straight edges.
glm::uvec2 waveOf(float size) {
    return glm::uvec2(glm::round(glm::vec2(0.88f, 0.475f) * (shader::kSwardWaveSpan / size)));
}

}  // namespace

glm::uvec2 placeOf(glm::dvec2 metres) {
    const glm::dvec2 turns = metres * (shader::kSwardUnitsPerMetre / 0x1p32);
    return {wrapped(turns.x), wrapped(turns.y)};
}

void checkSky(const Sky& sky) {
    const Check check;
    check.direction("sun.direction", sky.sunDirection);
    check.within("sun.color", sky.sunColor, 1e4);
    check.within("sky.ambient_color", sky.ambientColor, 1e4);
    check.within("sky.haze_color", sky.hazeColor, 1e4);
    check.within("sky.haze_distance", sky.hazeDistance, 1, 1e12);
    check.direction("wind.direction", {sky.wind.direction.x, 0, sky.wind.direction.z});
    check.within("wind.strength", sky.wind.strength, 0, 2);
    check.within("wind.speed", sky.wind.speed, 0, 100);
    check.within("wind.gust_size", sky.wind.gustSize, 1, 200);
    check.within("wind.turbulence", sky.wind.turbulence, 0, 1);
}

shader::SwardSky Weather::advance(const Sky& sky, double time) {
    using namespace shader;
    const dvec2 direction = normalize(toVec(sky.wind.direction));
    const dvec2 velocity = direction * double{sky.wind.speed};
    course_ = Course{velocity, course_ ? course_->driftAtZero + (course_->velocity - velocity) * lastTime_ : dvec2(0)};
    lastTime_ = time;
    const dvec2 drift = course_->driftAtZero + velocity * time;
    return {
        .sunDirection = normalize(toVec(sky.sunDirection)),
        .hazeDensity = 1 / sky.hazeDistance,
        .sunColor = toVec(sky.sunColor),
        .windStrength = sky.wind.strength,
        .ambientColor = toVec(sky.ambientColor),
        .turbulence = sky.wind.turbulence,
        .hazeColor = toVec(sky.hazeColor),
        .swayClock = wrapped(time / kSwardSwayPeriod),
        .windDirection = direction,
        .drift = placeOf(drift),
        .gustWave = waveOf(sky.wind.gustSize),
        .eddyDrift = placeOf(drift * 0.6),
    };
}

}  // namespace sward
