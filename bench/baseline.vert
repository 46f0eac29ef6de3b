// One instance is one blade, a triangle strip that is bent here at every vertex.
#version 450

#include "shared/lighting.glsl"
#include "shared/shape.glsl"

#include "baseline.glsl"

layout(binding = 0) uniform ParamsBuffer {
    BaselineParams params;
};
layout(push_constant) uniform Push {
    uint speciesIndex;
};

layout(location = 0) in vec3 root;
layout(location = 1) in uint bits;

layout(location = 0) out vec3 lit;

void main() {
    uint level = uint(gl_VertexIndex) / kBaselineLevelStride;
    uint corner = uint(gl_VertexIndex) % kBaselineLevelStride;
    SpeciesParams species = params.species[speciesIndex];
    Traits traits = plantTraits(species, bits);
    if (level == kBaselineFarLevel) traits.width *= 1.5;
    vec2 wind = swardWind(params.sky, params.originPlace + uvec2(ivec2(root.xz * kSwardUnitsPerMetre)));
    Ribbon ribbon = bendBlade(species, traits, root, wind, swardSway(params.sky, traits.swayBits));

    float t = float((corner / 2u) << level) / 4.0;
    vec3 position = ribbonPoint(ribbon, species.look.profile, t, float(corner % 2u) * 2.0 - 1.0);
    vec3 toEye = params.eye - position;
    lit = lightPlainly(params.sky, ribbonAlbedo(species.look, traits.tint, t), ribbonNormal(ribbon, t, toEye));
    lit = swardHaze(params.sky, lit, length(toEye));
    gl_Position = params.clipFromLocal * vec4(position, 1.0);
}
