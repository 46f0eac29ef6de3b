// Cuts the holes of the hardware rasteriser's meshes sample by sample, and then does as the blades' shaders do.
#version 450

#define DRAWING_STAGE
#define DIRECTION in
#include "common/mesh_surface.glsl"
#include "common/model_varyings.glsl"

#ifndef DEPTH_ONLY
layout(location = 0) out vec4 color;
#endif

void main() {
    mat2 uvSteps = mat2(dFdx(middleUv), dFdy(middleUv));
    int mask = cutout.x == 0u ? -1 : 0;
    for (uint i = 0u; i < kSamples && cutout.x != 0u; ++i) {
        vec2 uv = middleUv + uvSteps * (samplePosition(i) - 0.5);
        if (isLeaf(Cutout(cutout.x, cutout.y, cutout.z), uv, uvec2(gl_FragCoord.xy), i)) mask |= 1 << i;
    }
    if (mask == 0) discard;
    gl_SampleMask[0] = mask;
#ifdef VISIBILITY
    color = unpackUnorm4x8(fragment);
#endif
#ifdef SHADES
    Ray ray = kNoRay;
    color = vec4(shadeMeshPoint(ray, DrawnTriangle(meshAndTriangle.x, meshAndTriangle.y),
                                MeshPoint(fromRoot, normal, uvAndGrowth.xy, tint, uvAndGrowth.zw)),
                 1.0);
#endif
}
