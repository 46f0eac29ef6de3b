// Covers the shaded grass with upright strips, six vertices to a strip, and leaves the rest of the target alone.
#version 450

#define DRAWING_STAGE
#include "common/view.glsl"

void main() {
    uint strip = uint(gl_VertexIndex) / 6u;
    uint corner = uint(gl_VertexIndex) % 6u;
    uint top = work.strips[strip].top;
    uint bottom = max(work.strips[strip].bottom, top);
    uvec2 pixel =
        uvec2((strip + ((0x1au >> corner) & 1u)) * kStripWidth, ((0x34u >> corner) & 1u) == 0u ? top : bottom);
    gl_Position = vec4(vec2(min(pixel, view.size)) * 2.0 / vec2(view.size) - 1.0, 0.0, 1.0);
}
