// From a plant's random numbers and the wind to its ribbons.
#ifndef SWARD_SHAPE_GLSL
#define SWARD_SHAPE_GLSL

#include "clump.glsl"
#include "ribbon.glsl"
#include "sky.glsl"

// A plant's own random numbers and its clump's, each uniform from 0 to 1.
struct Dice {
    float height;
    float width;
    float yaw;
    float curl;
    float tint;
    float clumpHeight;
    float clumpYaw;
    float clumpTint;
    float clumpColor;
    vec2 outward;  // From the clump's centre; about 1 long at its rim.
    uint swayBits;
};

SWARD_FN Dice rollDice(SwardSpecies species, uint bits, uvec2 place) {
    uint more = bits * 0x9e3779b9u;
    Dice dice = {swardFraction(bits, 0u, 8u),
                 swardFraction(bits, 8u, 6u),
                 swardFraction(bits, 14u, 10u),
                 swardFraction(more, 24u, 8u),
                 swardFraction(bits, 24u, 8u),
                 0.5f,
                 0.0f,
                 0.5f,
                 0.0f,
                 vec2(0.0f),
                 more * 0x85ebca6bu + (more >> 20u)};
    if (species.clumping == 0.0f && species.headRibbons == 0u) return dice;

    SwardClump clump = swardClump(place, species.clumpWave, species.clumpSalt);
    vec2 axis = normalize(vec2(species.clumpWave)) / 128.0f;
    vec2 offset = vec2(clump.offset);
    dice.clumpHeight = swardClumpHeight(clump);
    dice.clumpYaw = swardClumpYaw(clump);
    dice.clumpTint = swardClumpTint(clump);
    dice.clumpColor = swardClumpColor(clump);
    dice.outward = vec2(dot(offset, axis), offset.y * axis.x - offset.x * axis.y);
    return dice;
}

// What sets one plant apart from the others of its species.
struct Traits {
    float height;
    float width;
    vec2 facing;
    float curl;  // Multiplies the species' lean and droop.
};

SWARD_FN vec2 turned(float turns) {
#ifdef __cplusplus
    return cosineAndSine(turns);
#else
    return vec2(cos(turns * kSwardTau), sin(turns * kSwardTau));
#endif
}

// `own` and `clump` are from 0 to 1.
SWARD_FN float plantHeight(SwardSpecies species, float own, float clump) {
    return mix(species.height.x, species.height.y, mix(own, clump, 0.6f * species.clumping));
}

// A clump's plants share some of their height, and fan out from its centre with a common list.
SWARD_FN Traits plantTraits(SwardSpecies species, Dice dice) {
    vec2 together = dice.outward + 0.7f * turned(dice.clumpYaw);
    vec2 facing = turned(dice.yaw) + together * (1.5f * species.clumping);
    Traits traits = {plantHeight(species, dice.height, dice.clumpHeight),
                     mix(species.width.x, species.width.y, dice.width), normalize(facing + 1e-6f),
                     0.3f + 1.4f * dice.curl};
    return traits;
}

// The unit vector that leans from upright towards `tilt` by 2 atan(length(tilt)). Tilts add like small angles,
// and no sum of them can overshoot straight down.
SWARD_FN vec3 tiltedUp(vec2 tilt) {
    float squared = dot(tilt, tilt);
    return vec3(2.0f * tilt.x, 1.0f - squared, 2.0f * tilt.y) / (1.0f + squared);
}

// A level vector, turned as upright would be to point along `axis`.
SWARD_FN vec3 turnedWith(vec2 level, vec3 axis) {
    vec3 v = vec3(level.x, 0.0f, level.y);
    return v - (axis + vec3(0.0f, 1.0f, 0.0f)) * (dot(v, axis) / max(1.0f + axis.y, 1e-6f));
}

// What bends a plant, given a push from swardWind() and a swing from swardSway().
SWARD_FN vec2 plantPush(vec2 wind, float sway, vec2 facing, float compliance) {
    vec2 push = (wind + (wind + facing * length(wind)) * (0.14f * sway)) * compliance;
    return push * inversesqrt(1.0f + 0.5f * dot(push, push));
}

// A push of this length lays a plant flat. The wind's is under 1.42.
const float kFlatPush = 3.7f;

// The push on a plant that is also `pressed` down towards `lean`. `own` is a random share.
SWARD_FN vec2 pressedPush(vec2 push, vec2 lean, float pressed, vec2 facing, float own) {
    vec2 way = normalize(lean + facing * (0.3f * pressed) + 1e-9f);
    return push * (1.0f - pressed) +
           way * (kFlatPush * pressed * (0.35f + 0.65f * pressed) * (1.0f - 0.3f * own * own));
}

// What a push adds to the tilts at a plant's root and at its tip.
struct Bend {
    vec2 lower;
    vec2 upper;
};

SWARD_FN Bend windBend(vec2 push) {
    Bend bend = {push * 0.2f, push * 0.8f};
    return bend;
}

// For any push. Past what the wind can do, the tip lies level and the rest follows it down.
SWARD_FN Bend pressedBend(vec2 push) {
    Bend bend = windBend(push);
    bend.upper *= min(1.0f, 1.14f * inversesqrt(dot(bend.upper, bend.upper) + 1e-12f));
    return bend;
}

// A ribbon of one segment, which at rest has `tilts` at its root and tip.
SWARD_FN Ribbon bentRibbon(Traits traits, vec2 tilts, vec3 root, Bend bend) {
    vec3 lower = tiltedUp(traits.facing * (tilts.x * traits.curl) + bend.lower);
    vec3 upper = tiltedUp(traits.facing * (tilts.y * traits.curl) + bend.upper);

    // The length of a curve with two legs of 1, fitted to within 1% for bends of up to 140 degrees.
    float arc = 1.0f + pow(max(0.5f + 0.5f * dot(lower, upper), 1e-6f), 0.68f);
    float leg = traits.height / arc;
    vec3 side = turnedWith(vec2(-traits.facing.y, traits.facing.x), normalize(lower + upper));
    Ribbon ribbon = {root, (lower + upper) * leg, (lower - upper) * (0.5f * leg), side, 0.5f * traits.width, 1.0f};
    return ribbon;
}

// The blade or stalk of a plant.
SWARD_FN Ribbon bendBlade(SwardSpecies species, Traits traits, vec3 root, vec2 wind, float sway) {
    return bentRibbon(traits, vec2(species.lean, species.lean + species.droop), root,
                      windBend(plantPush(wind, sway, traits.facing, species.compliance)));
}

// One of the ribbons that stand round the tip of a stalk: a petal, a branch of a plume, or a whole ear.
SWARD_FN Ribbon headRibbon(SwardSpecies species, Dice dice, Ribbon stalk, uint index) {
    vec3 axis = normalize(ribbonTangent(stalk, 1.0f));
    vec3 outward = turnedWith(turned(dice.yaw + float(index) / float(species.headRibbons)), axis);
    float size = 0.75f + 0.25f * dice.width;
    float spread = species.headSpread.y * (0.8f + 0.2f * fract(dice.curl * 37.0f + float(index) * 0.618f));
    vec3 tip = normalize(axis * species.headSpread.x + outward * spread) * (species.headSize.x * size);
    // Petals are cupped: they leave the stalk flatter than they end.
    vec3 side = cross(axis, outward);
    Ribbon ribbon = {stalk.root + stalk.tip,           tip, cross(side, tip) * (0.2f * species.headSpread.y), side,
                     0.5f * species.headSize.y * size, 1.0f};
    return ribbon;
}

// Ribbon 0 is the blade or stalk, and the rest are the head's.
SWARD_FN Ribbon plantRibbon(SwardSpecies species, Dice dice, uint index, vec3 root, vec2 wind, float sway) {
    Ribbon blade = bendBlade(species, plantTraits(species, dice), root, wind, sway);
    if (index == 0u) return blade;
    return headRibbon(species, dice, blade, index - 1u);
}

// The way that a plant grows.
SWARD_FN vec3 growthAxis(SwardSpecies species, vec3 up, vec3 groundNormal) {
    return normalize(mix(up, groundNormal, species.align) + 1e-9f);
}

SWARD_FN vec3 tipped(vec3 v, vec3 axis) {
    return turnedWith(vec2(v.x, v.z), axis) + axis * v.y;
}

// The inverse, for a direction that is about square to the axis.
SWARD_FN vec2 untipped(vec3 v, vec3 axis) {
    return vec2(dot(v, turnedWith(vec2(1.0f, 0.0f), axis)), dot(v, turnedWith(vec2(0.0f, 1.0f), axis)));
}

// A ribbon of an upright plant rooted at `root`, once the plant is scaled in length and made to grow along `axis`.
SWARD_FN Ribbon grownAlong(Ribbon ribbon, vec3 root, vec3 axis, float scale) {
    Ribbon grown = {root + tipped(ribbon.root - root, axis) * scale,
                    tipped(ribbon.tip, axis) * scale,
                    tipped(ribbon.bow, axis) * scale,
                    normalize(tipped(ribbon.side, axis)),
                    ribbon.halfWidth,
                    ribbon.segments};
    return grown;
}

// Turns a ribbon about its length until it shows at least `share` of its width to the eye, as a folded leaf does.
SWARD_FN Ribbon unfolded(Ribbon ribbon, vec3 toEye, float share) {
    if (share == 0.0f) return ribbon;
    vec3 square = normalize(cross(ribbon.tip, toEye) + 1e-12f);
    float shown = dot(ribbon.side, square);
    float wanted = sqrt(mix(shown * shown, 1.0f, share * share));
    ribbon.side =
        (ribbon.side - square * shown) * sqrt(1.0f - share * share) + square * (shown < 0.0f ? -wanted : wanted);
    return ribbon;
}

#endif
