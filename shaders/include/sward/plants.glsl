// The species, and the mean look of their plants. Blades and the canopy both build on this.
#ifndef SWARD_INCLUDE_PLANTS_GLSL
#define SWARD_INCLUDE_PLANTS_GLSL

#include "../../shared/light.glsl"
#include "atlas.glsl"
#include "wear.glsl"

layout(set = SWARD_SET, binding = kSwardSpeciesBinding) uniform SwardSpeciesBuffer {
    SwardSpecies swardSpecies[kSwardSpeciesSlots];
};
layout(set = SWARD_SET, binding = kSwardCanopyBinding) uniform sampler3D swardCanopyTable;

SwardLook swardLook(uint look) {
    return swardSpecies[look / kSwardLooksEach].looks[look % kSwardLooksEach];
}

// How the viewers from slot `first` on see the nearest point of a box.
SwardSight swardSightFrom(uint first, vec3 low, vec3 high) {
    SwardSight sight = kSwardUnseen;
    for (uint i = 0u; i < swardFrame.viewerCount; ++i) {
        vec4 viewer = swardFrame.viewers[first + i];
        sight = swardWithViewer(sight, viewer.w, distance(viewer.xyz, clamp(viewer.xyz, low, high)));
    }
    return sight;
}

SwardSight swardSightOf(vec3 low, vec3 high) {
    return swardSightFrom(0u, low, high);
}

// What a species' height map scales its plants by.
float swardHeightScale(SwardSpecies species, vec3 position) {
    return species.heightMap == 0u ? 1.0 : max(swardMapAmount(species.heightMap, position), kSwardLeastScale);
}

SwardWear swardSpeciesWear(uint moment, SwardSpecies species, vec3 position) {
    if (!swardHasMarks(swardFrame.marks[moment])) return kSwardUnworn;
    return swardWearAt(moment, position, species.height.y * swardHeightScale(species, position), species.recovery);
}

// Where a unit direction to the eye is in the table: its texture x, and its row among the elevations.
vec2 swardTableDirection(vec3 toEye) {
    vec2 sun = swardFrame.sky.sunDirection.xz + vec2(1e-6, 0.0);
    float azimuth = atan(sun.x * toEye.z - sun.y * toEye.x, dot(sun, toEye.xz) + 1e-12);
    float row = clamp(asin(clamp(toEye.y, -1.0, 1.0)) / kSwardElevationStep + 1.0, 0.0, float(kSwardElevations - 1u));
    return vec2(azimuth / kSwardTau + 0.5 / float(kSwardAzimuths), row + 0.5);
}

// Where a path is among the table's, from 0 to 1.
float swardPathIndex(float paint, float evenness, vec3 groundNormal, vec3 toEye) {
    float path = paint / max(dot(groundNormal, toEye), 1e-4);
    return clamp((log2(max(path, 1e-3)) * evenness - log2(kSwardShortestPath)) / float(kSwardPaths - 1u), 0.0, 1.0);
}

vec4 swardTableField(uint look, uint field, vec2 direction, float pathIndex, float gust) {
    float level = gust * float(kSwardGusts - 1u);
    float lower = min(floor(level), float(kSwardGusts - 2u));
    vec2 texel = 1.0 / vec2(textureSize(swardCanopyTable, 0).yz);
    vec3 p = vec3(direction.x, vec2((float(field * kSwardGusts) + lower) * float(kSwardElevations) + direction.y,
                                    float(look * kSwardPaths) + pathIndex * float(kSwardPaths - 1u) + 0.5) *
                                   texel);
    return mix(textureLod(swardCanopyTable, p, 0.0),
               textureLod(swardCanopyTable, p + vec3(0.0, float(kSwardElevations) * texel.x, 0.0), 0.0), level - lower);
}

SwardResponse swardMeanResponse(uint look, vec2 direction, float pathIndex, float gust) {
    return SwardResponse(swardTableField(look, 0u, direction, pathIndex, gust),
                         swardTableField(look, 1u, direction, pathIndex, gust));
}

#endif
