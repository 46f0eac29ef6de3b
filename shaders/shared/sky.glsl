// One frame's light and weather, and the wind and haze that follow from them.
#ifndef SWARD_SKY_GLSL
#define SWARD_SKY_GLSL

#include "noise.glsl"

struct SwardSky {
    vec3 sunDirection;
    float hazeDensity;  // A metre.
    vec3 sunColor;
    float windStrength;
    vec3 ambientColor;
    float turbulence;
    vec3 hazeColor;
    uint swayClock;  // Wraps round once in kSwardSwayPeriod.
    vec2 windDirection;
    uvec2 drift;  // How far the air has moved, as a place.
    uvec2 gustWave;
    uvec2 eddyDrift;  // Eddies lag behind gusts, so that the pattern changes as it travels.
};

const float kSwardSwayPeriod = 32.0f;

// How hard it blows at a place, from 0 in a lull to 1 in a gust.
SWARD_FN float swardGust(SwardSky sky, uvec2 place) {
    return smoothstep(0.15f, 0.85f, swardNoise(place - sky.drift, sky.gustWave).x);
}

// The push of the wind without its eddies.
SWARD_FN vec2 swardSteadyWind(SwardSky sky, float gust) {
    return sky.windDirection * (sky.windStrength * (0.25f + 0.75f * gust));
}

// The push of the wind at a place, along x and z. Its length is about the wind's strength in a gust.
SWARD_FN vec2 swardWind(SwardSky sky, uvec2 place) {
    float gust = swardGust(sky, place);
    vec2 eddy = swardNoise(place - sky.eddyDrift, uvec2(509u, 283u)) - 0.5f;
    return swardSteadyWind(sky, gust) + eddy * (sky.turbulence * sky.windStrength * (0.4f + 0.6f * gust));
}

// A swing from -1 to 1, with a phase and a rate (0.7 to 1.2 Hz) picked by `bits`.
SWARD_FN float swardSway(SwardSky sky, uint bits) {
    uint turns = sky.swayClock * (23u + (bits & 15u)) + bits;
    return sin(float(int(turns)) * (kSwardTau / 4294967296.0f));
}

SWARD_FN vec3 swardHaze(SwardSky sky, vec3 color, float metres) {
    return mix(sky.hazeColor, color, exp(-metres * sky.hazeDensity));
}

#endif
