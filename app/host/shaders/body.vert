// A box with rounded edges, which is also a sphere or a capsule. Each side is a grid that bulges like a sphere's, and
// is pulled apart down its middle lines.
#version 450

#include "shared.glsl"

layout(push_constant) uniform Push {
    BodyDraw body;
};

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) flat out vec3 albedo;

void main() {
    uint square = uint(gl_VertexIndex) / 6u;
    uint corner = uint(gl_VertexIndex) % 6u;
    uint side = square / (kBodySquares * kBodySquares);
    vec2 grid = vec2(square % kBodySquares + ((0x1au >> corner) & 1u),
                     square / kBodySquares % kBodySquares + ((0x34u >> corner) & 1u)) -
                0.5 * float(kBodySquares);
    vec2 turn = tan((abs(grid) - 0.5) / float(kBodySquares - 1u) * 1.5707963) + 1e-6;
    vec3 way = vec3(turn * sign(grid), side % 2u == 0u ? 1.0 : -1.0);
    way = side < 2u ? way : side < 4u ? way.yzx : way.zxy;
    mat3 axes = mat3(body.along, body.up, cross(body.along, body.up));
    normal = axes * normalize(way);
    position =
        body.centre + axes * (sign(way) * vec3(body.halfAlong, body.halfUp, body.halfAcross)) + normal * body.radius;
    albedo = body.color;
    gl_Position = body.clipFromRelative * vec4(position, 1.0);
}
