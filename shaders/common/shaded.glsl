// What the shade pass leaves for the host's pass: 8 bytes for each sample of the host's target.
#ifndef SWARD_SHADED_GLSL
#define SWARD_SHADED_GLSL

#include "view.glsl"

layout(set = kViewSet, binding = kShadedBinding) ACCESS buffer ShadedBuffer {
    uvec2 shaded[];
};

const uint kTargetSamples = kBlends ? 1u : kSamples;

uint shadedIndex(uvec2 pixel, uint targetSample) {
    return (pixel.y * view.size.x + pixel.x) * kTargetSamples + targetSample;
}

// Nine bits a channel under one exponent, as in VK_FORMAT_E5B9G9R9_UFLOAT_PACK32.
uint packColor(vec3 color) {
    color = clamp(color, 0.0, 65000.0);
    // The margin stops the largest channel from rounding up to 512.
    uint exponent = floatBitsToUint(max(max(color.r, color.g), max(color.b, 1.0 / 65536.0)) * 1.002) >> 23u;
    uvec3 steps = uvec3(color * uintBitsToFloat((262u - exponent) << 23u) + 0.5);
    return steps.r | (steps.g << 9u) | (steps.b << 18u) | ((exponent - 111u) << 27u);
}

vec3 unpackColor(uint bits) {
    return vec3(uvec3(bits, bits >> 9u, bits >> 18u) & 511u) * uintBitsToFloat(((bits >> 27u) + 103u) << 23u);
}

// A nearness is at most 1, which leaves its top two bits for how many quarters are covered. No grass is all zeros.
uvec2 packShaded(uint color, uint nearnessBits, uint quarters) {
    return uvec2(color, nearnessBits | ((quarters - 1u) << 30u));
}

float shadedNearness(uvec2 bits) {
    return uintBitsToFloat(bits.y & 0x3fffffffu);
}

float shadedCoverage(uvec2 bits) {
    return float((bits.y >> 30u) + 1u) / 4.0;
}

#endif
