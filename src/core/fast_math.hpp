// What a GPU does in one instruction and libm or glm does with branches, which random plants make unpredictable.
// Being plain arithmetic, these also give the same bits with every C library.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include <glm/glm.hpp>

/// For a loop over plants. Shared code passes large structs by value, which costs nothing once it is inlined.
#ifdef __GNUC__
#define SWARD_HOT [[gnu::flatten]]
#else
#define SWARD_HOT
#endif

namespace sward::shader {

/// The cosine and sine of a number of turns, to within 1e-6.
inline glm::vec2 cosineAndSine(float turns) {
    // Adding and taking away this number rounds to a whole one.
    constexpr float kRounder = 0x1.8p23f;
    const glm::vec2 both(turns + 0.25f, turns);
    const glm::vec2 reduced = both - ((both + kRounder) - kRounder);
    // The sine is symmetric about a quarter turn, and up to there Taylor's series is close enough.
    const glm::vec2 size =
        0.25f - glm::vec2(std::abs(std::abs(reduced.x) - 0.25f), std::abs(std::abs(reduced.y) - 0.25f));
    const glm::vec2 x = glm::vec2(std::copysign(size.x, reduced.x), std::copysign(size.y, reduced.y)) * 6.28318531f;
    const glm::vec2 s = x * x;
    return x * (1.0f +
                s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880 - s * (1.0f / 39916800))))));
}

/// The angle of a unit vector from +x towards +y, from 0 to 360 degrees, to within 0.001.
inline float degreesOf(glm::vec2 unit) {
    // This is the tangent of the angle from the first quadrant's middle, and the series is Hastings's.
    const float t = (std::abs(unit.y) - std::abs(unit.x)) / (std::abs(unit.y) + std::abs(unit.x));
    const float s = t * t;
    const float fromMiddle =
        t * (0.99997726f +
             s * (-0.33262347f + s * (0.19354346f + s * (-0.11643287f + s * (0.05265332f - s * 0.0117212f)))));
    return 180 - std::copysign(90 + std::copysign(45 - glm::degrees(fromMiddle), unit.x), unit.y);
}

inline int findMSB(std::uint32_t x) {
    return 31 - std::countl_zero(x);
}

inline std::uint32_t bitfieldReverse(std::uint32_t x) {
    x = (x >> 24U) | ((x >> 8U) & 0xff00U) | ((x << 8U) & 0xff0000U) | (x << 24U);
    x = ((x >> 4U) & 0x0f0f0f0fU) | ((x & 0x0f0f0f0fU) << 4U);
    x = ((x >> 2U) & 0x33333333U) | ((x & 0x33333333U) << 2U);
    return ((x >> 1U) & 0x55555555U) | ((x & 0x55555555U) << 1U);
}

}  // namespace sward::shader
