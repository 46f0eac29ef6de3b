// One instance is one mesh, which is bent and lit here at every vertex.
#version 450

#include "shared/model.glsl"
#include "shared/response.glsl"
#include "shared/shape.glsl"

#include "baseline.glsl"
#include "instanced.glsl"

layout(binding = 0) uniform ParamsBuffer {
    BaselineParams params;
};
layout(binding = 1) uniform sampler2D windMap;
layout(push_constant) uniform Push {
    InstancedDraw draw;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in uint color;
layout(location = 4) in vec4 rootAndScale;
layout(location = 5) in vec4 rotation;
layout(location = 6) in uint tint;
layout(location = 7) in float compliance;

layout(location = 0) out vec3 lit;
#ifdef TEXTURED
layout(location = 1) out vec3 haze;
layout(location = 2) out vec2 uv;
#endif

void main() {
    vec3 weather = textureLod(windMap, (rootAndScale.xz - params.windCorner) * params.windScale, 0.0).xyz;
    vec2 push = weather.xy * (compliance * (1.0 + 0.14 * swardSway(params.sky, tint * 0x9e3779b9u)));
    vec3 world = rootAndScale.xyz +
                 (rotated(rotation, position) + vec3(push.x, 0.0, push.y) * max(position.y, 0.0)) * rootAndScale.w;
    vec3 toEye = params.eye - world;
    vec3 facing = rotated(rotation, normal.xyz);
    if (normal.w > 0.0) facing = faceforward(facing, -toEye, facing);
    float sun = dot(facing, params.sky.sunDirection);
    vec3 light = params.sky.sunColor * (max(sun, -sun * draw.translucency) * weather.z) +
                 params.sky.ambientColor * (0.7 + 0.25 * facing.y);
    float clear = exp(-length(toEye) * params.sky.hazeDensity);
    lit = light * unpackTint(color).rgb * unpackTint(tint).rgb * clear;
#ifdef TEXTURED
    haze = swardHazeColor(params.sky, -normalize(toEye)) * (1.0 - clear);
    uv = vertexUv;
#else
    lit += swardHazeColor(params.sky, -normalize(toEye)) * (1.0 - clear);
#endif
    gl_Position = params.clipFromLocal * vec4(world, 1.0);
}
