// One frame's light and weather, and the gusts, cloud and haze that follow from them.
#ifndef SWARD_SKY_GLSL
#define SWARD_SKY_GLSL

#include "noise.glsl"

struct SwardSky {
    vec3 sunDirection;
    float hazeDensity;  // A metre.
    vec3 sunColor;
    float turbulence;
    vec3 ambientColor;
    float cloudCover;
    vec3 hazeColor;
    float cloudShadow;
    vec2 wind;    // Its length is the strength.
    uvec2 drift;  // How far the air has moved, as a place.
    uvec2 gustWave;
    uvec2 eddyDrift;  // Eddies lag behind gusts, so that the pattern changes as it travels.
    uvec2 cloudWave;
    uint swayClock;  // Wraps round once in kSwardSwayPeriod.
    float hazeGlow;
};

const float kSwardSwayPeriod = 32.0f;

// How hard it blows at a place, from 0 in a lull to 1 in a gust. Over an area it averages a half.
SWARD_FN float swardGust(SwardSky sky, uvec2 place) {
    float broad = swardNoise(place - sky.drift, sky.gustWave).x;
    float fine = swardNoise(place - sky.drift, swardFinerWave(sky.gustWave)).x;
    return smoothstep(0.22f, 0.78f, 0.68f * broad + 0.32f * fine);
}

// The push of the wind, given its gust and two numbers from 0 to 1 for its eddy.
SWARD_FN vec2 swardPush(SwardSky sky, float gust, vec2 eddy) {
    return sky.wind * (0.25f + 0.75f * gust) +
           (eddy - 0.5f) * (sky.turbulence * length(sky.wind) * (0.4f + 0.6f * gust));
}

SWARD_FN vec2 swardEddy(SwardSky sky, uvec2 place) {
    return swardNoise(place - sky.eddyDrift, uvec2(509u, 283u));
}

// The push of the wind at a place, along x and z. In a gust its length is about the wind's strength.
SWARD_FN vec2 swardWind(SwardSky sky, uvec2 place) {
    return swardPush(sky, swardGust(sky, place), swardEddy(sky, place));
}

// A swing from -1 to 1, with a phase and a rate (0.7 to 1.2 Hz) picked by `bits`.
SWARD_FN float swardSway(SwardSky sky, uint bits) {
    uint turns = sky.swayClock * (23u + (bits & 15u)) + bits;
    return sin(float(int(turns)) * (kSwardTau / 4294967296.0f));
}

// Clouds go twice as fast as gusts.
SWARD_FN uvec2 swardCloudPlace(SwardSky sky, uvec2 place) {
    return place - sky.drift * 2u;
}

// How far a place is inside a cloud: negative in the clear, and about 0.1 where a cloud is opaque.
SWARD_FN float swardCloudDepth(SwardSky sky, uvec2 place) {
    uvec2 p = swardCloudPlace(sky, place);
    uvec2 finer = swardFinerWave(sky.cloudWave);
    float noise = 0.6f * swardNoise(p, sky.cloudWave).x + 0.28f * swardNoise(p, finer).x +
                  0.12f * swardNoise(p, swardFinerWave(finer)).x;
    // This follows the noise's quantiles, so that clouds cover about the share of the map that was asked for.
    float odds = 0.5f - sky.cloudCover;
    return noise - 0.5f - odds * (0.385f + 3.6f * odds * odds * odds * odds);
}

// The share of sunlight that the clouds let through to a place.
SWARD_FN float swardCloudLight(SwardSky sky, uvec2 place) {
    if (sky.cloudCover == 0.0f) return 1.0f;
    return 1.0f - sky.cloudShadow * smoothstep(-0.06f, 0.06f, swardCloudDepth(sky, place));
}

// The colour of thick haze, looking along a unit direction. It glows round the sun.
SWARD_FN vec3 swardHazeColor(SwardSky sky, vec3 direction) {
    float away = 1.16f - dot(direction, sky.sunDirection);
    return sky.hazeColor + sky.sunColor * (sky.hazeGlow * 0.06f / away);
}

// A colour as it looks from `toEye` away.
SWARD_FN vec3 swardHaze(SwardSky sky, vec3 color, vec3 toEye) {
    float metres = length(toEye) + 1e-9f;
    return mix(swardHazeColor(sky, toEye / -metres), color, exp(-metres * sky.hazeDensity));
}

#endif
