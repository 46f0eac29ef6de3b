// Blasts and rotor wash.
#ifndef SWARD_LOCAL_WIND_GLSL
#define SWARD_LOCAL_WIND_GLSL

#include "prelude.glsl"

const uint kSwardLocalWindSlots = 16u;
const float kSwardBlastSeconds = 3.0f;

struct SwardLocalWind {
    vec3 position;
    float radius;
    float strength;
    float clock;  // A blast's age in seconds, or the phase of a wash in turns.
    uint isBlast;
    uint unused;
};

// A sharp front, and then a swing that dies away. `reach` is the share of the radius.
SWARD_FN float swardBlastAt(float age, float reach) {
    float since = max(age - 0.45f * reach, 0.0f);
    return 1.5f * (1.0f - exp(-25.0f * since)) * exp(-1.7f * since) * cos(3.6f * since) *
           (1.0f - smoothstep(0.6f * kSwardBlastSeconds, kSwardBlastSeconds, age));
}

// Rings that run outwards and are broken up round the circle, about a calm eye.
SWARD_FN float swardWashAt(float phase, float reach, vec2 offset) {
    float warp = sin(1.3f * offset.x + kSwardTau * phase) * sin(1.1f * offset.y - kSwardTau * phase);
    return smoothstep(0.0f, 0.15f, reach) *
           (0.66f + 0.34f * sin(kSwardTau * (0.6f * length(offset) - 5.0f * phase) + 1.8f * warp));
}

// Along x and z, in the units of swardWind().
SWARD_FN vec2 swardLocalPush(SwardLocalWind wind, vec3 position) {
    vec3 offset = position - wind.position;
    float left = 1.0f - dot(offset, offset) / (wind.radius * wind.radius);
    if (left <= 0.0f) return vec2(0.0f);
    vec2 outward = vec2(offset.x, offset.z);
    float metres = length(outward) + 1e-6f;
    float force = wind.isBlast != 0u ? swardBlastAt(wind.clock, metres / wind.radius)
                                     : swardWashAt(wind.clock, metres / wind.radius, outward);
    return outward * (3.0f * wind.strength * force * left * left / metres);
}

// The gust that a place looks to be in, given its own and the push of local winds.
SWARD_FN float swardGustWith(float gust, vec2 push) {
    return min(gust + 0.7f * length(push), 1.0f);
}

#endif
