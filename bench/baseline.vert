// One instance is one plant, whose ribbons are triangle strips that are bent and lit here at every vertex.
#version 450

#include "shared/response.glsl"
#include "shared/shape.glsl"

#include "baseline.glsl"

layout(binding = 0) uniform ParamsBuffer {
    BaselineParams params;
};
layout(binding = 1) uniform sampler2D windMap;
layout(push_constant) uniform Push {
    BaselineDraw draw;
};

// For a field with none of these features, the compiler removes them, as its author would.
layout(constant_id = 0) const bool kPlain = false;

layout(location = 0) in vec3 root;
layout(location = 1) in uint bits;

layout(location = 0) out vec3 lit;

void main() {
    uint level = uint(gl_VertexIndex) / kBaselineLevelStride;
    uint corner = uint(gl_VertexIndex) % kBaselineLevelStride;
    SwardSpecies species = params.species[draw.species];
    SwardLook look = params.species[draw.species].looks[kPlain ? kSwardBladeLook : min(draw.ribbon, kSwardHeadLook)];
    SwardSky sky = params.sky;
    if (kPlain) {
        species.clumping = species.dryness = sky.hazeGlow = 0.0;
        look.fold = look.roundness = look.translucency = look.sheen = look.shade = 0.0;
        species.headRibbons = look.palette = 0u;
    }
    uint part = kPlain ? 0u : draw.ribbon;
    uvec2 place = params.originPlace + uvec2(ivec2(root.xz * kSwardUnitsPerMetre));
    vec3 weather = textureLod(windMap, (root.xz - params.windCorner) * params.windScale, 0.0).xyz;
    Dice dice = rollDice(species, bits, place);
    Ribbon ribbon = plantRibbon(species, dice, part, root, weather.xy, swardSway(sky, dice.swayBits));
    ribbon = unfolded(ribbon, params.eye - root, look.fold);
    if (level == kBaselineFarLevel) ribbon.halfWidth *= 1.5;

    float t = float((corner / 2u) << level) / 4.0;
    float across = float(corner % 2u) * 2.0 - 1.0;
    vec3 position = ribbonPoint(ribbon, look.profile, t, across);
    vec3 toEye = normalize(params.eye - position);
    vec2 patches = species.dryness > 0.0 ? swardPatches(place, 0.0) : vec2(0.0);
    SwardColors colors = swardColors(look, look.palette == 0u ? species.dryness * patches.x : dice.clumpColor,
                                     swardBrightness(species, dice.tint, dice.clumpTint, patches));
    SwardResponse response = respond(sky, look, t, roundedNormal(look, ribbon, t, across, toEye), toEye,
                                     lightReaching(sky, look, riseAlong(ribbonLength(ribbon), t)));
    lit = swardHaze(sky, swardLight(sky, response, colors, toEye, weather.z), params.eye - position);
    gl_Position = params.clipFromLocal * vec4(position, 1.0);
}
