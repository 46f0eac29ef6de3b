// Leaves the target clear, so that the backdrop shows through.
#version 450

layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.0);
}
