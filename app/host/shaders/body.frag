#version 450

#include "stage.glsl"

#include "lit.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) flat in vec3 albedo;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(litObject(position, normalize(normal), albedo, 0.25), 1.0);
}
