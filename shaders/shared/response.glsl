// How one point of a ribbon responds to light. The canopy's table holds means of exactly this.
#ifndef SWARD_RESPONSE_GLSL
#define SWARD_RESPONSE_GLSL

#include "light.glsl"
#include "ribbon.glsl"

// The shares of sunlight and skylight that get down to a point through the plants round it. It goes by length along
// the plant and not by height, because wind lowers the whole canopy together.
SWARD_FN vec2 lightReaching(SwardSky sky, SwardLook look, float rise) {
    if (look.shade == 0.0f) return vec2(1.0f);
    float depth = clamp(1.0f - look.stature.x - look.stature.y * rise, 0.0f, 1.0f);
    float above = look.shade * depth * depth;
    float diffuse = exp(-1.3f * above);
    // Some sunlight is scattered down like skylight.
    return vec2(mix(exp(-above / max(sky.sunDirection.y, 0.1f)), diffuse, 0.16f), mix(diffuse, 1.0f, 0.06f));
}

SWARD_FN float riseAlong(float wholeLength, float t) {
    return wholeLength * t * (1.3f - 0.3f * t);
}

// A ribbon is shaded as if it bulged towards the eye. `across` runs from -1 to 1.
SWARD_FN vec3 roundedNormal(SwardLook look, Ribbon ribbon, float t, float across, vec3 toEye) {
    return normalize(ribbonNormal(ribbon, t, toEye) + ribbon.side * (across * look.roundness));
}

SWARD_FN float tipShare(SwardLook look, float t) {
    return clamp(t * look.ramp.x + look.ramp.y, 0.0f, 1.0f);
}

// `reaching` is from lightReaching(), and `toEye` is of unit length.
SWARD_FN SwardResponse respond(SwardSky sky, SwardLook look, float t, vec3 normal, vec3 toEye, vec2 reaching) {
    vec2 ends = vec2(1.0f - tipShare(look, t), tipShare(look, t));
    float facing = dot(normal, sky.sunDirection);
    float front = max(facing, 0.0f) * reaching.x;
    float back = max(-facing, 0.0f) * reaching.x * look.translucency;
    SwardResponse response = {vec4(ends * front, ends * back),
                              vec4(ends * (reaching.y * (0.85f + 0.15f * normal.y)), 0.0f, 0.0f)};
    if (look.sheen == 0.0f) return response;

    vec3 halfway = toEye + sky.sunDirection;
    float aligned = clamp(dot(normal, halfway) * inversesqrt(dot(halfway, halfway) + 1e-9f), 1e-4f, 1.0f);
    float rim = 1.0f - min(abs(dot(normal, toEye)), 1.0f);
    response.sky.z = look.sheen * kSwardSheenPeak * pow(aligned, 16.0f) * front;
    response.sky.w = look.sheen * 0.35f * rim * rim * rim * (0.5f + 0.5f * normal.y) * reaching.y * reaching.y;
    return response;
}

#endif
