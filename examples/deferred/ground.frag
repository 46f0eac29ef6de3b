// The engine's opaque scene. Sward says how much light the grass lets down to the ground.
#version 450

#define SWARD_SET 1
#include "sward/canopy.glsl"

#include "gbuffer.glsl"
#include "world.glsl"

void main() {
    vec4 ahead = inverse(clipFromWorld) * vec4(gl_FragCoord.xy / vec2(320.0, 180.0) - 1.0, 0.5, 1.0);
    vec3 way = normalize(ahead.xyz / ahead.w - eye);
    float toBlock = distanceToBlock(eye, way);
    float metres = min(toBlock, way.y < 0.0 ? -eye.y / way.y : kMiss);
    if (metres == kMiss) discard;
    vec3 position = eye + way * metres;
    vec4 clip = clipFromWorld * vec4(position, 1.0);
    gl_FragDepth = clip.z / clip.w;
    motionAndRoughness = vec4(0.0, 0.0, 1.0, 0.0);
    if (metres == toBlock) {
        vec3 inBlock = (2.0 * position - kBlockLow - kBlockHigh) / (kBlockHigh - kBlockLow);
        albedoAndTranslucency = vec4(0.35, 0.3, 0.27, 0.0);
        normalAndOcclusion = vec4(normalize(trunc(inBlock * 1.001)), 1.0);
        positionAndSunOcclusion = vec4(position, 1.0);
        return;
    }
    SwardCanopy grass = swardCanopy(position - eye, vec3(0.0, 1.0, 0.0), -way, metres / 330.0, 1.0);
    albedoAndTranslucency = vec4(0.12, 0.09, 0.05, 0.0);
    normalAndOcclusion = vec4(0.0, 1.0, 0.0, grass.groundSky);
    positionAndSunOcclusion = vec4(position, grass.groundSun);
}
