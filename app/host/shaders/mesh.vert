// The depth of a ground that is a mesh. The backdrop pass colours it.
#version 450

#include "shared.glsl"

layout(push_constant) uniform Push {
    TerrainNode node;
};

layout(location = 0) in vec3 position;

void main() {
    gl_Position = node.clipFromRelative * vec4(node.corner + position, 1.0);
}
