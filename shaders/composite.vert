// Covers the result with upright strips, and leaves the rest of the target alone. An instance is a strip, and each six
// of its vertices are for one sample. It reads no descriptor, so it fits any host's layout.
#version 450

#ifdef MULTIVIEW
#extension GL_EXT_multiview : require
#endif

#include "shared/bindings.glsl"
#include "shared/view.glsl"

// A byte for each sample: those of the target that it goes to.
layout(constant_id = kSampleMasksId) const uint kSampleMasks = 0u;
layout(constant_id = kViewIndexId) const uint kViewIndex = 0u;

layout(location = 0) in uvec4 strip;  // The start of a Strip.

#ifdef MASKED
layout(location = 0) flat out uvec2 swardSample;
#else
uvec2 swardSample;
#endif

void main() {
    uint sampleIndex = uint(gl_VertexIndex) / 6u;
    uint corner = uint(gl_VertexIndex) % 6u;
    swardSample = uvec2(sampleIndex, kSampleMasks == 0u ? ~0u : (kSampleMasks >> (8u * sampleIndex)) & 255u);
    uint bottom = swardSample.y == 0u ? strip.x : max(strip.y, strip.x);
#ifdef MULTIVIEW
    if (uint(gl_ViewIndex) != kViewIndex) bottom = strip.x;
#endif
    uvec2 pixel = uvec2((uint(gl_InstanceIndex) + ((0x1au >> corner) & 1u)) * kStripWidth,
                        ((0x34u >> corner) & 1u) == 0u ? strip.x : bottom);
    gl_Position = vec4(vec2(min(pixel, strip.zw)) * 2.0 / vec2(strip.zw) - 1.0, 0.0, 1.0);
}
