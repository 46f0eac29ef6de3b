// Reads a view's result as a host's own pass would.
#version 450

#define SWARD_SET 0
#define SWARD_READ_ONLY
#include "sward/surface.glsl"

layout(location = 0) out vec4 color;

void main() {
    SwardColor grass = swardLoadColor(ivec2(gl_FragCoord.xy), 0u);
    color = vec4(grass.color, grass.coverage);
    gl_FragDepth = grass.depth;
}
