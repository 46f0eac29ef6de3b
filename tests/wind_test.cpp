#include <gtest/gtest.h>

#include "core/species_params.hpp"
#include "core/weather.hpp"

namespace sward::test {
namespace {

using namespace shader;

SwardSky skyAt(const Sky& sky, double time) {
    Weather weather;
    weather.advance(sky, time);
    return skyParams(weather);
}

Traits traitsOf(const SwardSpecies& species, uint bits) {
    return plantTraits(species, rollDice(species, bits, uvec2(bits)));
}

float lengthOf(const Ribbon& ribbon) {
    float sum = 0;
    for (int i = 0; i < 200; ++i) sum += length(ribbonTangent(ribbon, (static_cast<float>(i) + 0.5f) / 200)) / 200;
    return sum;
}

TEST(Wind, BladesKeepTheirRootsAndLengthAndStayInTheirBounds) {
    for (const Species& species :
         {Species{}, Species{.lean = 0, .droop = 0}, Species{.lean = 45, .droop = 90, .stiffness = 0.1f}}) {
        const SwardSpecies params = speciesParams(species);
        for (uint i = 0; i < 3000; ++i) {
            const Traits traits = traitsOf(params, swardHash(i));
            const vec2 wind = (unpackUnorm2x16(swardHash(i, 1)) - 0.5f) * 5.0f;
            const Ribbon ribbon = bendBlade(params, traits, {1, 2, 3}, wind, i % 2 == 0 ? 1.0f : -1.0f);
            ASSERT_EQ(ribbonPoint(ribbon, params.looks[kSwardBladeLook].profile, 0, 0), vec3(1, 2, 3));
            ASSERT_NEAR(lengthOf(ribbon) / traits.height, 1, 0.015);
            ASSERT_NEAR(length(ribbon.side), 1, 1e-3);
            for (const float t : {0.3f, 0.7f, 1.0f}) {
                ASSERT_LE(distance(ribbonPoint(ribbon, params.looks[kSwardBladeLook].profile, t, 1), ribbon.root),
                          boundingRadius(params, 1));
            }
        }
    }
}

TEST(Wind, BendsBladesDownwindAndStiffOnesLess) {
    const auto lean = [](float stiffness) {
        const SwardSpecies params = speciesParams({.lean = 0, .droop = 0, .stiffness = stiffness});
        return bendBlade(params, traitsOf(params, 5), {}, {0.5f, 0}, 0).tip.x;
    };
    EXPECT_GT(lean(4), 0.01f);
    EXPECT_GT(lean(1), 3 * lean(4));
}

TEST(Wind, GustsTravelAtTheWindsSpeed) {
    const Sky sky{.wind = {.direction = {3, -4}, .speed = 5}};
    const SwardSky before = skyAt(sky, 10);
    const SwardSky after = skyAt(sky, 12);
    vec2 range(1, 0);
    for (int i = 0; i < 500; ++i) {
        const dvec2 at(i * 0.9 - 200, i * 0.3);
        const float gust = swardGust(before, placeOf(at));
        ASSERT_NEAR(swardGust(after, placeOf(at + dvec2(6, -8))), gust, 1e-3);
        range = {min(range.x, gust), max(range.y, gust)};
    }
    EXPECT_GT(range.y - range.x, 0.8);
}

TEST(Wind, StillAirMovesNothing) {
    const Sky still{.wind = {.strength = 0}};
    const SwardSpecies params = speciesParams({});
    const auto tipAt = [&](double time) {
        const SwardSky sky = skyAt(still, time);
        return bendBlade(params, traitsOf(params, 9), {}, swardWind(sky, {77, 88}), swardSway(sky, 9)).tip;
    };
    EXPECT_EQ(tipAt(0), tipAt(3.3));
}

TEST(Wind, EachBladeSwaysWithItsOwnPhase) {
    const SwardSky sky = skyAt({}, 1.5);
    const SwardSpecies params = speciesParams({});
    vec2 sums(0);
    for (uint i = 0; i < 4000; ++i) {
        const float sway = swardSway(sky, rollDice(params, swardHash(i), {}).swayBits);
        sums += vec2(sway, sway * sway) / 4000.0f;
    }
    EXPECT_NEAR(sums.x, 0, 0.05);
    EXPECT_NEAR(sums.y, 0.5, 0.05);
}

TEST(Wind, ChangingItMakesNothingJump) {
    Weather weather;
    weather.advance({}, 5000);
    const Weather before = weather;
    const Sky gale{.wind = {.direction = {-1, 0}, .strength = 1.5f, .speed = 20, .turbulence = 0.5f}};
    weather.advance(gale, 5000.001);
    for (int i = 0; i < 100; ++i) {
        const Point2 at{i * 1e4, i * -3.7};
        ASSERT_LT(distance(toVec(weather.windAt(at)), toVec(before.windAt(at))), 0.02);
        ASSERT_NEAR(weather.cloudLightAt(at), before.cloudLightAt(at), 0.01);
    }
    for (int second = 1; second <= 5; ++second) weather.advance(gale, 5000 + second);
    EXPECT_EQ(skyParams(weather).wind, vec2(-1.5f, 0));
}

TEST(Wind, CloudsCoverTheShareAskedForAndDriftWithIt) {
    for (const float cover : {0.0f, 0.15f, 0.5f, 0.8f, 1.0f}) {
        const Sky sky{.wind = {.direction = {1, 0}, .speed = 5}, .clouds = {.cover = cover, .shadow = 1}};
        Weather now;
        Weather later;
        now.advance(sky, 0);
        later.advance(sky, 30);
        double shaded = 0;
        for (int i = 0; i < 10000; ++i) {
            const Point2 at{i % 100 * 410.0, i * 4.1};
            shaded += (1 - now.cloudLightAt(at)) / 10000;
            ASSERT_NEAR(later.cloudLightAt({at.x + 300, at.z}), now.cloudLightAt(at), 1e-3);
        }
        EXPECT_NEAR(shaded, cover, 0.04);
    }
}

TEST(Wind, MotionIsAsSmoothAfterAMillionSeconds) {
    // The largest second difference of the push on one blade, over 40 s at 240 Hz.
    const auto roughness = [](double start) {
        std::array<vec3, 3> recent{};
        float worst = 0;
        for (int frame = 0; frame < 9600; ++frame) {
            const SwardSky sky = skyAt({}, start + frame / 240.0);
            recent = {recent[1], recent[2], vec3(swardWind(sky, placeOf({12.3, 45.6})), swardSway(sky, 0x1234567f))};
            if (frame >= 2) worst = max(worst, length(recent[0] - 2.0f * recent[1] + recent[2]));
        }
        return worst;
    };
    EXPECT_LT(roughness(0), 0.002);
    EXPECT_LT(roughness(1e6), 1.2 * roughness(0));
}

}  // namespace
}  // namespace sward::test
