#include "core/weather.hpp"

#include "core/check.hpp"

namespace sward {
namespace {

/// A number of turns as a 32-bit clock.
std::uint32_t wrapped(double turns) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>((turns - std::floor(turns)) * 0x1p32));
}

/// Seconds in which the grass makes 63% of a change of wind.
constexpr double kEasing = 0.4;

glm::dvec2 eased(glm::dvec2 from, glm::dvec2 to, double seconds) {
    // Arriving exactly lets the canopy's table rest.
    return distance(from, to) < 1e-3 ? to : mix(to, from, std::exp(-seconds / kEasing));
}

Point2 toPoint(glm::dvec2 v) {
    return {v.x, v.y};
}

}  // namespace

glm::uvec2 placeOf(glm::dvec2 metres) {
    const glm::dvec2 turns = metres * (shader::kSwardUnitsPerMetre / 0x1p32);
    return {wrapped(turns.x), wrapped(turns.y)};
}

glm::uvec2 waveOf(float size) {
    // The lattice is turned off the axes so that it does not line up with cells or straight edges.
    return glm::uvec2(glm::round(glm::vec2(0.88f, 0.475f) * (shader::kSwardWaveSpan / size)));
}

void checkSky(const Sky& sky) {
    const Check check;
    check.direction("sun.direction", sky.sunDirection);
    check.within("sun.color", sky.sunColor, 1e4);
    check.within("sky.ambient_color", sky.ambientColor, 1e4);
    check.within("sky.haze_color", sky.hazeColor, 1e4);
    check.within("sky.haze_distance", sky.hazeDistance, 1, 1e12);
    check.within("sky.haze_glow", sky.hazeGlow, 0, 4);
    check.within("clouds.cover", sky.clouds.cover, 0, 1);
    check.within("clouds.size", sky.clouds.size, 10, 1000);
    check.within("clouds.shadow", sky.clouds.shadow, 0, 1);
    check.direction("wind.direction", {sky.wind.direction.x, 0, sky.wind.direction.z});
    check.within("wind.strength", sky.wind.strength, 0, 2);
    check.within("wind.speed", sky.wind.speed, 0, 100);
    check.within("wind.gust_size", sky.wind.gustSize, 1, 200);
    check.within("wind.turbulence", sky.wind.turbulence, 0, 1);
}

void Weather::advance(const Sky& sky, double time) {
    using namespace shader;
    checkSky(sky);
    Check().within("the time", time, -1e10, 1e10);
    const dvec2 direction = normalize(toVec(sky.wind.direction));
    const dvec2 velocity = direction * double{sky.wind.speed};
    dvec2 push = direction * double{sky.wind.strength};
    dvec2 driftAtZero(0);
    if (course_ && time >= course_->time) {
        driftAtZero = toVec(course_->driftAtZero) + (toVec(course_->velocity) - velocity) * course_->time;
        push = eased(toVec(course_->push), push, time - course_->time);
    }
    course_ = Course{time, toPoint(velocity), toPoint(driftAtZero), toPoint(push)};
    const dvec2 drift = driftAtZero + velocity * time;
    block_ = std::bit_cast<Block>(SwardSky{
        .sunDirection = normalize(toVec(sky.sunDirection)),
        .hazeDensity = 1 / sky.hazeDistance,
        .sunColor = toVec(sky.sunColor),
        .turbulence = sky.wind.turbulence,
        .ambientColor = toVec(sky.ambientColor),
        .cloudCover = sky.clouds.cover,
        .hazeColor = toVec(sky.hazeColor),
        .cloudShadow = sky.clouds.shadow,
        .wind = push,
        .drift = placeOf(drift),
        .gustWave = waveOf(sky.wind.gustSize),
        .eddyDrift = placeOf(drift * 0.6),
        .cloudWave = waveOf(sky.clouds.size),
        .swayClock = wrapped(time / kSwardSwayPeriod),
        .hazeGlow = sky.hazeGlow,
    });
}

Point2 Weather::windAt(Point2 point) const {
    return toPoint(shader::swardWind(skyParams(*this), placeOf(shader::toVec(point))));
}

float Weather::cloudLightAt(Point2 point) const {
    return shader::swardCloudLight(skyParams(*this), placeOf(shader::toVec(point)));
}

}  // namespace sward
