// The terrain's depth, a node at a time. The backdrop pass colours it. LIFTED raises it to the top of far grass.
#version 450

#include "stage.glsl"

layout(push_constant) uniform Push {
    TerrainNode node;
};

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
    position.y += swardCanopyLift(position + stage.viewerFromRelative, float(node.stride) * length(node.spacing));
#endif
    gl_Position = node.clipFromRelative * vec4(position, 1.0);
}
