// Packs Sward's surfaces into the engine's G-buffer. It is all that Sward needs of the engine's shaders.
#version 450

#define SWARD_SET 0
#include "sward/surface.glsl"

#include "gbuffer.glsl"

void main() {
    SwardSurface surface = swardSurface();
    albedoAndTranslucency = vec4(surface.albedo, surface.translucency);
    normalAndOcclusion = vec4(surface.normal, surface.occlusion);
    positionAndSunOcclusion = vec4(surface.position, surface.sunOcclusion);
    motionAndRoughness = vec4(surface.motion, surface.roughness, 0.0);
}
