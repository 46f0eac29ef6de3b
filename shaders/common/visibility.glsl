// The visibility buffer holds 64 bits a sample: nearness above a fragment, or 0 where there is no grass.
//
// Each sample of a pixel has a row of its own, and the samples of a column lie together in runs. Blades are mostly
// upright, so the lanes that walk one together cost the memory system one atomic operation, and not one each.
#ifndef SWARD_VISIBILITY_GLSL
#define SWARD_VISIBILITY_GLSL

#include "view.glsl"

const uint kRunRows = kSamples == 1u ? kShortRun : kLongRun;

uint bitsOf(bvec4 flags) {
    uvec4 bits = mix(uvec4(0u), uvec4(1u, 2u, 4u, 8u), flags);
    return bits.x | bits.y | bits.z | bits.w;
}

uint sampleIndex(uint x, uint row) {
    return (row & ~(kRunRows - 1u)) * view.size.x + x * kRunRows + (row & (kRunRows - 1u));
}

#endif
