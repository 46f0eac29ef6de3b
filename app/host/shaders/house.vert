#version 450

#include "house.glsl"

layout(location = 0) out vec3 local;
layout(location = 1) flat out uint part;

// x and z are -1 or 1, and y is 0 or 1.
vec3 boxCorner(uint vertex) {
    uint face = vertex / 6u;
    vec3 corner = vec3((0x1au >> (vertex % 6u)) & 1u, (0x34u >> (vertex % 6u)) & 1u, face % 2u);
    corner = face < 2u ? corner : face < 4u ? corner.yzx : corner.zxy;
    return vec3(2.0 * corner.x - 1.0, corner.y, 2.0 * corner.z - 1.0);
}

vec3 partCorner(vec3 c) {
    vec3 size = house.size * vec3(0.5, 1.0, 0.5);
    float rise = 0.8 * size.z;
    // The walls go on below the floor, to meet sloping ground.
    if (part == kWalls) return vec3(c.x, 2.0 * c.y - 1.0, c.z) * size;
    if (part == kGables) return vec3(c.x * size.x, size.y + c.y * rise, c.z * size.z * (1.0 - c.y));
    if (part == kChimney) return vec3(0.6 * size.x + 0.45 * c.x, size.y + c.y * (rise + 1.0), 0.4 * c.z);
    float outward = 0.57 * (c.z + 1.0);
    return vec3(c.x * (size.x + 0.4), size.y + rise * (1.0 - outward) + 0.2 * c.y,
                outward * size.z * (part == 2u ? 1.0 : -1.0));
}

void main() {
    part = uint(gl_VertexIndex) / 36u;
    local = partCorner(boxCorner(uint(gl_VertexIndex) % 36u));
    gl_Position = house.clipFromRelative * vec4(house.position + turnedByYaw(local), 1.0);
}
