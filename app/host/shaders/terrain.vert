// The terrain's depth, a node at a time. The backdrop pass colours it. LIFTED raises it to the top of far grass.
#version 450

#include "stage.glsl"

#include "heights.glsl"

layout(push_constant) uniform Push {
    TerrainNode node;
};

layout(location = 0) out vec2 across;  // From 0 to 1 over the terrain.

void main() {
    ivec2 vertex = ivec2(gl_VertexIndex % kNodeVertices, gl_VertexIndex / kNodeVertices) - 1;
    ivec2 inside = clamp(vertex, 0, int(kNodeSquares));
    ivec2 last = textureSize(heights, 0) - 1;
    ivec2 texel = min(ivec2(node.first) + inside * int(node.stride), last);
    bool onEdge = any(equal(texel, ivec2(0))) || any(equal(texel, last));
    float drop = vertex == inside || onEdge ? 0.0 : float(node.stride) * node.spacing.x;
    vec2 offset = vec2(texel - ivec2(node.first)) * node.spacing;
    float height = node.corner.y + texelFetch(heights, texel, 0).x - drop;
    vec3 position = vec3(node.corner.x + offset.x, height, node.corner.z + offset.y);
#ifdef LIFTED
    position.y += swardCanopyLift(position + stage.viewerFromRelative, terrainNormal(position),
                                  float(node.stride) * length(node.spacing));
#endif
    across = vec2(texel) / vec2(last);
    gl_Position = node.clipFromRelative * vec4(position, 1.0);
}
