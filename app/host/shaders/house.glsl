// A house is five boxes: its walls, the gables, two sides of roof, and a chimney.
#include "shared.glsl"

layout(push_constant) uniform Push {
    HouseDraw house;
};

const uint kWalls = 0u;
const uint kGables = 1u;
const uint kChimney = 4u;

vec3 turnedByYaw(vec3 v) {
    vec2 turn = vec2(cos(house.yaw), sin(house.yaw));
    return vec3(v.x * turn.x - v.z * turn.y, v.y, v.x * turn.y + v.z * turn.x);
}
