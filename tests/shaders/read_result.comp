// A host that takes the result as an image.
#version 450

#define SWARD_SET 1
#define SWARD_READ_ONLY
#include "sward/surface.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Push {
    uint readsSurfaces;
};
layout(set = 0, binding = 0) writeonly buffer PixelsBuffer {
    vec4 pixels[];
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    SwardColor result = swardLoadColor(pixel, 0u);
    vec4 color = vec4(result.color, 1.0) * result.coverage;
    SwardSurface surface;
    if (readsSurfaces != 0u)
        color = swardLoadSurface(pixel, 0u, surface) ? vec4(swardLitColor(surface), 1.0) : vec4(0.0);
    pixels[gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 8u + gl_GlobalInvocationID.x] = color;
}
