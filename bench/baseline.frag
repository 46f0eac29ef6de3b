#version 450

#include "shared/lighting.glsl"

#include "baseline.glsl"

layout(binding = 0) uniform ParamsBuffer {
    BaselineParams params;
};

layout(location = 0) centroid in vec3 albedo;
layout(location = 1) centroid in vec4 normalAndMetres;

layout(location = 0) out vec4 color;

void main() {
    color =
        vec4(swardHaze(params.sky, lightPlainly(params.sky, albedo, normalize(normalAndMetres.xyz)), normalAndMetres.w),
             1.0);
}
