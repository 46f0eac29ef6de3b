// What a plant is like at one sample. This compiles as GLSL and as HLSL.
#ifndef SWARD_INCLUDE_SURFACE_TYPE_GLSL
#define SWARD_INCLUDE_SURFACE_TYPE_GLSL

#include "../../shared/result.glsl"

struct SwardSurface {
    vec3 position;  // In the host's units and axes, from ViewFrame::origin.
    vec3 normal;    // In the host's axes. A leaf's faces the eye.
    vec3 albedo;    // Linear.
    float roughness;
    float translucency;  // Light from behind, as a share of what it would reflect from in front.
    float occlusion;     // The share of skylight that gets down to it through the plants round it,
    float sunOcclusion;  // and of sunlight.
    uint species;        // Or the kind of a placed plant.
    uint tier;           // kSwardBladeTier and so on.
    vec2 motion;         // Add it to this pixel to get where the point was in the view's last frame.
    float depth;         // As the host's target holds it.

    // What it sends to the eye under a sun and a sky of 1, with clouds but with no shadow or haze. Unlike the values
    // above these are filtered, so that far blades do not sparkle and meet the canopy unseen.
    vec3 sunResponse;
    vec3 skyResponse;

    vec3 fromViewer;  // The position that Sward's other includes take,
    vec3 toEye;       // and the way to the eye in those terms.
};

// Vulkan's standard ones.
vec2 swardSamplePosition(bool ofFour, uint index) {
    return ofFour ? vec2((0x5173u >> (4u * index)) & 7u, 2u * index + 1u) / 8.0 : vec2(0.5, 0.5);
}

// Nine bits a channel under one exponent, as in VK_FORMAT_E5B9G9R9_UFLOAT_PACK32.
vec3 swardUnpackColor(uint bits) {
    return vec3(uvec3(bits, bits >> 9u, bits >> 18u) & 511u) * uintBitsToFloat(((bits >> 27u) + 103u) << 23u);
}

// A colour's second word is its nearness or, with coverage, most of that under a byte of coverage. 0 is no plant.
float swardNearnessOf(uint word, bool blends) {
    return uintBitsToFloat(blends ? (word & 0xffffffu) << 6u : word);
}

#endif
