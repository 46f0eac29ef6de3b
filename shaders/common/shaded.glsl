// Packs what the shade pass leaves for the host. sward/surface_read.glsl unpacks it.
#ifndef SWARD_SHADED_GLSL
#define SWARD_SHADED_GLSL

#include "view.glsl"

#ifdef SURFACES
layout(set = kViewSet, binding = kShadedBinding, rgba32ui) restrict writeonly uniform uimage2DArray shaded;
#else
layout(set = kViewSet, binding = kShadedBinding, rg32ui) restrict uniform uimage2DArray shaded;
#endif

// With coverage, the shade pass writes this layer, and the soften pass then fills the first.
const uint kSharpLayer = 1u;

void storeShaded(uvec2 pixel, uint layer, uvec2 bits) {
    imageStore(shaded, ivec3(pixel, layer), uvec4(bits, 0u, 0u));
}

// See swardUnpackColor().
uint packColor(vec3 color) {
    color = clamp(color, 0.0, 65000.0);
    // The margin stops the largest channel from rounding up to 512.
    uint exponent = floatBitsToUint(max(max(color.r, color.g), max(color.b, 1.0 / 65536.0)) * 1.002) >> 23u;
    uvec3 steps = uvec3(color * uintBitsToFloat((262u - exponent) << 23u) + 0.5);
    return steps.r | (steps.g << 9u) | (steps.b << 18u) | ((exponent - 111u) << 27u);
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

// Its normal is still in the field's axes.
void storeSurface(uvec2 pixel, uint sampleIndex, uint nearnessBits, SwardSurface s) {
    // The normal is on an octahedron whose lower half is folded out.
    vec3 n = s.normal / (abs(s.normal.x) + abs(s.normal.y) + abs(s.normal.z));
    uvec2 folded =
        uvec2((n.xz - mix(vec2(-1.0), vec2(1.0), greaterThan(n.xz, vec2(0.0))) * min(n.y, 0.0) + 1.0) * 32767.0 + 0.5);
    imageStore(shaded, ivec3(pixel, 2u * sampleIndex),
               uvec4(nearnessBits, packSnorm2x16(s.motion / kSwardMotionLimit), folded.x | (folded.y << 16u),
                     packColor(min(s.albedo, 1.0))));
    imageStore(shaded, ivec3(pixel, 2u * sampleIndex + 1u),
               uvec4(packColor(s.sunResponse), packColor(s.skyResponse),
                     packUnorm4x8(vec4(s.roughness, s.translucency, s.occlusion, s.sunOcclusion)),
                     s.tier | (s.species << 8u)));
}

#endif
