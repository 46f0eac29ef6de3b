// Puts Sward's own colours into the host's target, with their depth. MASKED is for a multisampled target, which
// EACH_SAMPLE fills in one go.
#version 450

#define SWARD_SET 0
#define SWARD_READ_ONLY
#include "include/sward/surface.glsl"

#ifdef MASKED
layout(location = 0) flat in uvec2 swardSample;
#endif
#ifdef DEPTH_ONLY
vec4 color;
#else
layout(location = 0) out vec4 color;
#endif

void main() {
    uint sampleIndex = 0u;
#ifdef EACH_SAMPLE
    sampleIndex = uint(gl_SampleID);
#endif
#ifdef MASKED
    sampleIndex = swardSample.x;
    gl_SampleMask[0] = int(swardSample.y);
#endif
    SwardColor result = swardLoadColor(ivec2(gl_FragCoord.xy), sampleIndex);
    // Where there is no grass this is the far plane, which fails the depth test.
    gl_FragDepth = result.depth;
    color = vec4(result.color, result.coverage);
}
