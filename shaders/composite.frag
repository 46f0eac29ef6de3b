// Puts the shaded grass into the host's target, with its depth. With EACH_SAMPLE it runs for every sample.
#version 450

#define DRAWING_STAGE
#include "common/shaded.glsl"

#ifdef DEPTH_ONLY
vec4 color;
#else
layout(location = 0) out vec4 color;
#endif

void main() {
#ifdef EACH_SAMPLE
    uvec2 bits = shaded[shadedIndex(uvec2(gl_FragCoord.xy), uint(gl_SampleID))];
#else
    uvec2 bits = shaded[shadedIndex(uvec2(gl_FragCoord.xy), 0u)];
#endif
    // Where there is no grass this is the far plane, which fails the depth test.
    gl_FragDepth = flipForHost(shadedNearness(bits));
    color = vec4(unpackColor(bits.x), shadedCoverage(bits));
}
