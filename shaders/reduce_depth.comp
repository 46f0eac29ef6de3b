// Finds the farthest of the host's depths in each tile and block, a group to a block. MULTISAMPLED says what they are.
#version 450

#include "common/occlusion.glsl"

const uint kSide = 8u;                                // Threads across a group,
const uint kEach = kDepthTile * kDepthBlock / kSide;  // and pixels across a thread.

layout(local_size_x = kSide, local_size_y = kSide) in;

#ifdef MULTISAMPLED
layout(set = kViewSet, binding = kHostDepthBinding) uniform sampler2DMS hostDepth;
#define SAMPLES textureSamples(hostDepth)
#else
layout(set = kViewSet, binding = kHostDepthBinding) uniform sampler2D hostDepth;
#define SAMPLES 1
#endif

shared float farthest[kSide][kSide];

void main() {
    uvec2 thread = gl_LocalInvocationID.xy;
    float least = 1.0;
    for (uint i = 0u; i < kEach * kEach; ++i) {
        uvec2 pixel = min(gl_GlobalInvocationID.xy * kEach + uvec2(i % kEach, i / kEach), view.size - 1u);
        for (int s = 0; s < SAMPLES; ++s)
            least = min(least, flipForHost(texelFetch(hostDepth, view.corner + ivec2(pixel), s).x));
    }
    farthest[thread.y][thread.x] = least;
    barrier();
    const uint kAcross = kDepthTile / kEach;
    if (any(notEqual(thread % kAcross, uvec2(0u)))) return;
    for (uint i = 0u; i < kAcross * kAcross; ++i)
        least = min(least, farthest[thread.y + i / kAcross][thread.x + i % kAcross]);
    starts[depthTileIndex(gl_GlobalInvocationID.xy / kAcross)] = floatBitsToUint(least);
    if (gl_LocalInvocationIndex != 0u) return;
    for (uint i = 0u; i < kSide * kSide; ++i) least = min(least, farthest[i / kSide][i % kSide]);
    starts[depthBlockIndex(gl_WorkGroupID.xy)] = floatBitsToUint(least);
}
