// One instance is one plant, whose ribbons are triangle strips that are bent and lit here at every vertex.
#version 450

#include "shared/response.glsl"
#include "shared/shape.glsl"

#include "baseline.glsl"

layout(binding = 0) uniform ParamsBuffer {
    BaselineParams params;
};
layout(push_constant) uniform Push {
    BaselineDraw draw;
};

layout(location = 0) in vec3 root;
layout(location = 1) in uint bits;

layout(location = 0) out vec3 lit;

void main() {
    uint level = uint(gl_VertexIndex) / kBaselineLevelStride;
    uint corner = uint(gl_VertexIndex) % kBaselineLevelStride;
    SwardSpecies species = params.species[draw.species];
    SwardLook look = params.species[draw.species].looks[min(draw.ribbon, kSwardHeadLook)];
    uvec2 place = params.originPlace + uvec2(ivec2(root.xz * kSwardUnitsPerMetre));
    Dice dice = rollDice(species, bits, place);
    Ribbon ribbon = plantRibbon(species, dice, draw.ribbon, root, swardWind(params.sky, place),
                                swardSway(params.sky, dice.swayBits));
    ribbon = unfolded(ribbon, params.eye - root, look.fold);
    if (level == kBaselineFarLevel) ribbon.halfWidth *= 1.5;

    float t = float((corner / 2u) << level) / 4.0;
    float across = float(corner % 2u) * 2.0 - 1.0;
    vec3 position = ribbonPoint(ribbon, look.profile, t, across);
    vec3 toEye = normalize(params.eye - position);
    vec2 patches = species.dryness > 0.0 ? swardPatches(place, 0.0) : vec2(0.0);
    SwardColors colors = swardColors(look, look.palette == 0u ? species.dryness * patches.x : dice.clumpColor,
                                     swardBrightness(species, dice.tint, dice.clumpTint, patches));
    SwardResponse response = respond(params.sky, look, t, roundedNormal(look, ribbon, t, across, toEye), toEye,
                                     lightReaching(params.sky, look, ribbon, t));
    lit = swardHaze(params.sky, swardLight(params.sky, response, colors, toEye, swardCloudLight(params.sky, place)),
                    params.eye - position);
    gl_Position = params.clipFromLocal * vec4(position, 1.0);
}
