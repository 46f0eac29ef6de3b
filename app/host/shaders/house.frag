#version 450

#include "house.glsl"
#include "stage.glsl"

#include "lit.glsl"

layout(location = 0) in vec3 local;
layout(location = 1) flat in uint part;

layout(location = 0) out vec4 color;

// 1 inside a box round the origin, with edges a pixel soft.
float inside(vec2 p, vec2 halfSize, float pixel) {
    vec2 share = clamp((halfSize - abs(p)) / pixel + 0.5, 0.0, 1.0);
    return share.x * share.y;
}

vec3 albedoOf(vec3 normal, float pixel) {
    if (part == kChimney) return vec3(0.25, 0.11, 0.07);
    if (part > kGables) return vec3(0.2, 0.055, 0.035) * (1.0 + 0.2 * sin(local.y * 22.0) * swardResolved(0.14, pixel));
    float along = abs(normal.x) > 0.5 ? local.z : local.x;
    vec2 bay = vec2(mod(along + 1.5, 3.0) - 1.5, local.y - 2.3);
    bool door = abs(along) < 1.5 && abs(normal.z) > 0.5;
    if (door) bay.y = (local.y - 1.5) * 0.5;
    float room = step(abs(along - bay.x) + 1.0, 0.5 * (abs(normal.x) > 0.5 ? house.size.z : house.size.x));
    float pane = inside(abs(bay) - vec2(0.25, 0.36), vec2(0.21, 0.32), pixel);
    vec3 opening = door ? vec3(0.05, 0.1, 0.12) : mix(vec3(0.2, 0.13, 0.08), vec3(0.015, 0.02, 0.03), pane);
    return mix(vec3(0.62, 0.58, 0.5), opening, room * inside(bay, vec2(0.56, 0.78), pixel));
}

void main() {
    vec3 position = house.position + turnedByYaw(local);
    vec3 localNormal = normalize(cross(dFdx(local), dFdy(local)));
    vec3 normal = turnedByYaw(localNormal);
    normal = faceforward(normal, position, normal);
    color = vec4(litObject(position, normal, albedoOf(localNormal, stage.pixelAngle * length(position)), 0.0), 1.0);
}
