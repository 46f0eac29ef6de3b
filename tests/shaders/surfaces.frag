// A host's G-buffer shader. The test picks what it stores.
#version 450

#define SWARD_SET 1
#include "sward/surface.glsl"

layout(push_constant) uniform Push {
    uint what;
};

layout(location = 0) out vec4 stored;

void main() {
    SwardSurface s = swardSurface();
    stored = vec4(swardLitColor(s), 1.0);
    if (what == 1u) stored = vec4(s.position, 1.0);
    if (what == 2u) stored = vec4(s.motion, s.tier, 1.0);
    if (what == 3u) stored = vec4(s.normal, 1.0);
    if (what == 4u) stored = vec4(s.albedo * s.occlusion, s.species + 1u);
}
