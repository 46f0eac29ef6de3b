// Cuts the holes of the hardware rasteriser's meshes sample by sample, and then does as blade.frag does.
#version 450

#define DRAWING_STAGE
#include "common/mesh_texture.glsl"

layout(location = 0) flat in uvec4 fragmentAndCutout;
layout(location = 1) in vec2 uv;

layout(location = 0) out vec4 bytes;

void main() {
    Cutout cutout = Cutout(fragmentAndCutout.y, fragmentAndCutout.z, fragmentAndCutout.w);
    mat2 uvSteps = mat2(dFdx(uv), dFdy(uv));
    int mask = cutout.alphas == 0u ? -1 : 0;
    for (uint i = 0u; i < kSamples && cutout.alphas != 0u; ++i) {
        if (isLeaf(cutout, uv + uvSteps * (samplePosition(i) - 0.5), uvec2(gl_FragCoord.xy), i)) mask |= 1 << i;
    }
    if (mask == 0) discard;
    gl_SampleMask[0] = mask;
    bytes = unpackUnorm4x8(fragmentAndCutout.x);
}
