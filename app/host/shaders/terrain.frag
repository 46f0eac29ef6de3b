// Cuts holes, and the squares round samples with no data, out of the terrain.
#version 450

#include "stage.glsl"

layout(set = 0, binding = kHolesBinding) uniform sampler2D holes;
layout(set = 0, binding = kVoidsBinding) uniform sampler2D voids;

layout(location = 0) centroid in vec2 across;

#ifndef DEPTH_ONLY
layout(location = 0) out vec4 color;
#endif

void main() {
    if (max(textureLod(holes, across, 0.0).x, textureLod(voids, across, 0.0).x) >= 0.5) discard;
#ifndef DEPTH_ONLY
    color = vec4(0.0);
#endif
}
