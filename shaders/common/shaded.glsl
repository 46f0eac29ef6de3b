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

// With coverage, the shade pass writes here, and the soften pass then fills the above.
uint sharpIndex(uvec2 pixel) {
    return shadedIndex(pixel, 0u) + view.size.x * view.size.y;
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

// With coverage, the nearness gives up its two top bits, which are 0, and is rounded up by six more, to make room for
// a byte of coverage. No grass is all zeros.
uvec2 packShaded(uint color, uint nearnessBits, float coverage) {
    return uvec2(color, kBlends ? ((nearnessBits + 63u) >> 6u) | (uint(coverage * 255.0 + 0.5) << 24u) : nearnessBits);
}

// Between the shade and soften passes, the byte holds five bits of coverage and, above them, three of softness.
float sharpCoverage(float coverage, float softness) {
    return float(uint(coverage * 28.0 + 0.5) | (uint(softness * 10.0 - 2.5) << 5u)) / 255.0;
}

vec2 coverageAndSoftness(uvec2 bits) {
    return vec2((bits.y >> 24u) & 31u, (bits.y >> 29u) + 3u) / vec2(28.0, 10.0);
}

float shadedNearness(uvec2 bits) {
    return uintBitsToFloat(kBlends ? (bits.y & 0xffffffu) << 6u : bits.y);
}

float shadedCoverage(uvec2 bits) {
    return kBlends ? float(bits.y >> 24u) / 255.0 : 1.0;
}

#endif
