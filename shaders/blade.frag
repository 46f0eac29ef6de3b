// Shades the hardware rasteriser's blades in the host's pass.
#version 450

#define DRAWING_STAGE
#include "common/surface.glsl"

layout(location = 0) flat in uint fragment;
layout(location = 1) centroid in vec3 fromRoot;

layout(location = 0) out vec4 color;

void main() {
    Ray ray = kNoRay;
    color = vec4(shadeFragment(ray, fragment, unpackBlade(posed[fragmentBlade(fragment)]).ribbon.root + fromRoot), 1.0);
}
