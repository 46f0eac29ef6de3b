// The last step of lighting, which blades and the canopy share.
#ifndef SWARD_LIGHT_GLSL
#define SWARD_LIGHT_GLSL

#include "clump.glsl"
#include "sky.glsl"
#include "species.glsl"

// How a point, or the mean of many, passes light on to the eye. It holds all that depends on a ribbon's normal and
// place in the canopy, and nothing that depends on colour, so a mean can be coloured and lit afterwards.
struct SwardResponse {
    vec4 sun;  // Weights of the root and tip colours as they reflect, then as they let light through.
    vec4 sky;  // Weights of the root and tip colours under the sky, then the sheen of the sun and of the sky.
};

struct SwardColors {
    vec3 root;
    vec3 tip;
};

// Light that has been through a leaf is yellower.
const vec3 kSwardThroughTint = vec3(1.0f, 1.05f, 0.55f);
// Bounds on the two factors of the sun's sheen.
const float kSwardSheenPeak = 9.0f;
const float kSwardGrazingPeak = 0.22f;
// Looking into the sun, light through a leaf is this much stronger.
const float kSwardForwardPeak = 2.0f;

// `tone` is how dry a blade is, or which colour a head has.
SWARD_FN SwardColors swardColors(SwardLook look, float tone, float brightness) {
    float pick = tone * float(look.palette);
    vec4 tip = pick < 1.0f   ? look.colors[0]
               : pick < 2.0f ? look.colors[1]
               : pick < 3.0f ? look.colors[2]
                             : look.colors[3];
    SwardColors colors = {look.headBase * brightness, vec3(tip) * brightness};
    if (look.palette == 0u) {
        colors.root = vec3(mix(look.colors[0], look.colors[2], tone)) * brightness;
        colors.tip = vec3(mix(look.colors[1], look.colors[3], tone)) * brightness;
    }
    return colors;
}

SWARD_FN SwardColors swardTinted(SwardColors colors, vec3 tint) {
    SwardColors tinted = {colors.root * tint, colors.tip * tint};
    return tinted;
}

// What a plant's colours are multiplied by. `own` and `clump` are from 0 to 1, and `patches` from swardPatches().
SWARD_FN float swardBrightness(SwardSpecies species, float own, float clump, vec2 patches) {
    return 1.0f + species.tint * (2.0f * own - 1.0f + species.clumping * (2.0f * clump - 1.0f)) +
           0.6f * species.dryness * patches.y;
}

// How much more sun than on level ground the plants on a slope catch, where they shade each other.
SWARD_FN float swardSlopeLight(SwardSky sky, SwardLook look, vec3 groundNormal) {
    float gain = clamp(dot(groundNormal, sky.sunDirection) / max(sky.sunDirection.y, 0.05f), 0.0f, 3.0f);
    return mix(1.0f, sqrt(gain), min(2.0f * look.shade, 1.0f));
}

// Multiplies the sun's part by `gain.x` and the sky's by `gain.y`.
SWARD_FN SwardResponse swardScaled(SwardResponse response, vec2 gain) {
    SwardResponse scaled = {response.sun * gain.x, response.sky * vec4(gain.y, gain.y, gain.x, gain.y)};
    return scaled;
}

// The shares of sunlight and skylight that reach a point, given those that would reach it under full paint.
SWARD_FN vec2 swardOpened(vec2 reaching, float paint) {
    return paint > 0.99f ? reaching : pow(reaching, vec2(0.2f + 0.8f * paint));
}

// Under a sun and a sky of 1.
struct SwardColoredResponse {
    vec3 sun;
    vec3 sky;
};

// `toEye` is of unit length.
SWARD_FN SwardColoredResponse swardColored(SwardSky sky, SwardResponse response, SwardColors colors, vec3 toEye) {
    float into = max(-dot(toEye, sky.sunDirection), 0.0f);
    vec3 through = kSwardThroughTint * mix(1.0f, kSwardForwardPeak, into * into * into * into);
    // Schlick's Fresnel term over Kelemen's visibility term. Both depend on the half angle alone.
    float halfSquared = max(0.5f + 0.5f * dot(toEye, sky.sunDirection), 1e-4f);
    float rim = 1.0f - sqrt(halfSquared);
    float grazing = min((0.05f + rim * rim * rim * rim * rim) / (4.0f * halfSquared), kSwardGrazingPeak);

    vec3 sun = colors.root * (response.sun.x + through * response.sun.z) +
               colors.tip * (response.sun.y + through * response.sun.w) + response.sky.z * grazing;
    vec3 ambient = colors.root * response.sky.x + colors.tip * response.sky.y + response.sky.w;
    SwardColoredResponse colored = {sun, ambient};
    return colored;
}

// `sunlight` is the share of the sun that clouds, shadows and the slope leave.
SWARD_FN vec3 swardLight(SwardSky sky, SwardResponse response, SwardColors colors, vec3 toEye, float sunlight) {
    SwardColoredResponse colored = swardColored(sky, response, colors, toEye);
    return sky.sunColor * colored.sun * sunlight + sky.ambientColor * colored.sky;
}

#endif
