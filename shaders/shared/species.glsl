// A species as shaders see it.
#ifndef SWARD_SPECIES_GLSL
#define SWARD_SPECIES_GLSL

#include "prelude.glsl"

const uint kSpeciesSlots = 32u;

// The outline and colour of a ribbon.
struct Look {
    vec4 profile;  // Width along the ribbon: the coefficients of a cubic in t, constant first.
    vec3 rootColor;
    float tint;
    vec3 tipColor;
    float longest;  // No ribbon is longer.
};

struct SpeciesParams {
    Look look;
    vec2 height;  // Least and greatest.
    vec2 width;
    uint ranks;  // Plants in a level, fully painted cell, with kRankBits bits of fraction.
    float range;
    float lean;  // Tilts, as in tiltedUp().
    float droop;
    float compliance;  // 1 / stiffness.
    float reach;       // No part of a plant that is not widened gets farther from its root.
    vec2 unused;
};

#endif
