// From a plant's random bits and the wind to its ribbon.
#ifndef SWARD_SHAPE_GLSL
#define SWARD_SHAPE_GLSL

#include "ribbon.glsl"
#include "sky.glsl"

// What sets one plant apart from the others of its species.
struct Traits {
    float height;
    float width;
    float yaw;   // In turns.
    float curl;  // Multiplies the species' lean and droop.
    float tint;
    uint swayBits;
};

SWARD_FN Traits plantTraits(SpeciesParams species, uint bits) {
    uint more = bits * 0x9e3779b9u;
    Traits traits = {mix(species.height.x, species.height.y, swardFraction(bits, 0u, 8u)),
                     mix(species.width.x, species.width.y, swardFraction(bits, 8u, 6u)),
                     swardFraction(bits, 14u, 10u),
                     0.3f + 1.4f * swardFraction(more, 24u, 8u),
                     swardFraction(bits, 24u, 8u),
                     more * 0x85ebca6bu + (more >> 20u)};
    return traits;
}

// The unit vector that leans from upright towards `tilt` by 2 atan(length(tilt)). Tilts add like small angles,
// and no sum of them can overshoot straight down.
SWARD_FN vec3 tiltedUp(vec2 tilt) {
    float squared = dot(tilt, tilt);
    return vec3(2.0f * tilt.x, 1.0f - squared, 2.0f * tilt.y) / (1.0f + squared);
}

// The blade of a plant under a push from swardWind() and a swing from swardSway(). It has one segment.
SWARD_FN Ribbon bendBlade(SpeciesParams species, Traits traits, vec3 root, vec2 wind, float sway) {
    vec2 facing = vec2(cos(traits.yaw * kSwardTau), sin(traits.yaw * kSwardTau));
    vec2 push = (wind + (wind + facing * length(wind)) * (0.14f * sway)) * species.compliance;
    push *= inversesqrt(1.0f + 0.5f * dot(push, push));
    vec3 lower = tiltedUp(facing * (species.lean * traits.curl) + push * 0.2f);
    vec3 upper = tiltedUp(facing * ((species.lean + species.droop) * traits.curl) + push * 0.8f);

    // The length of a curve with two legs of 1, fitted to within 1% for bends of up to 140 degrees.
    float arc = 1.0f + pow(max(0.5f + 0.5f * dot(lower, upper), 1e-6f), 0.68f);
    float leg = traits.height / arc;

    // The level side vector, turned along with the chord.
    vec3 chord = normalize(lower + upper);
    vec3 side = vec3(-facing.y, 0.0f, facing.x);
    side -= (chord + vec3(0.0f, 1.0f, 0.0f)) * (dot(side, chord) / (1.0f + chord.y));

    Ribbon ribbon = {
        root, (lower + upper) * leg, (lower - upper) * (0.5f * leg), side, 0.5f * traits.width, 1.0f, 0u, traits.tint};
    return ribbon;
}

#endif
