// Lighting is done at the vertices: blades overlap so much that any arithmetic here would set the frame time.
#version 450

layout(location = 0) centroid in vec3 lit;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(lit, 1.0);
}
