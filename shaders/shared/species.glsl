// A species as shaders see it.
#ifndef SWARD_SPECIES_GLSL
#define SWARD_SPECIES_GLSL

#include "prelude.glsl"

const uint kSwardSpeciesSlots = 32u;

// A species has a look for its blade or stalk, and one for the ribbons of its head. Look n is the (n % 2)th of
// species n / 2.
const uint kSwardBladeLook = 0u;
const uint kSwardHeadLook = 1u;
const uint kSwardLooksEach = 2u;

// A map in the atlas starts with four floats that scale metres from the ground's corner to texels and then offset
// them, and its columns and rows. Its texels follow: bytes for amounts, halves for classes and words for colours.
const uint kSwardMapHeader = 6u;

// The least that a height map can scale a plant by.
const float kSwardLeastScale = 0.02f;

// The outline and surface of a ribbon.
struct SwardLook {
    vec4 profile;  // Width along the ribbon: the coefficients of a cubic in t, constant first.
    // Root and tip colours. For a blade the second pair is its dry colours, and `tone` mixes them. For a head each
    // of the first `palette` is a tip colour, which `tone` picks, and the root's colour is `headBase`.
    vec4 colors[4];
    vec3 headBase;
    uint palette;   // 0 for a blade.
    vec2 ramp;      // The tip colour's share is t * x + y, clamped.
    vec2 stature;   // How high a point is in the canopy, whose top is 1: x, plus y for each metre of rise.
    float longest;  // No ribbon is longer.
    float meanWidth;
    float roundness;
    float translucency;
    float sheen;
    float shade;   // The canopy's optical depth from top to bottom.
    float fold;    // The least share of its width that a ribbon shows. At 1 it is round, and always shows all.
    uint texture;  // Its first word in the atlas, or 0 for none.
};

struct SwardSpecies {
    SwardLook looks[kSwardLooksEach];
    // Where its maps start in the atlas, or 0 for none.
    uint paintMap;
    uint coverMap;
    uint heightMap;
    uint colorMap;
    vec2 height;  // Least and greatest.
    vec2 width;
    uvec2 clumpWave;
    uint clumpSalt;
    uint tuftShare;  // See swardIsTuft().
    float clumping;
    float tint;
    float dryness;
    float density;
    uint ranks;  // Sites in a level, fully painted cell, with kRankBits bits of fraction.
    float range;
    float lean;  // Tilts, as in tiltedUp().
    float droop;
    float compliance;  // 1 / stiffness.
    float reach;       // No part of a plant that is not widened gets farther from its root.
    float widest;      // Of any of its ribbons.
    uint headRibbons;
    float leafArea;     // Square metres of leaf on one of ground.
    float groundShade;  // How much of that shades the ground.
    float crowding;     // 0 for plants that are seen one by one, and 1 for a mass.
    float standing;     // How high its outline stands against the sky, in still air.
    vec2 headSize;      // Length and width.
    vec2 headSpread;    // The cosine and sine of the angle between a head's ribbons and its stalk.
    float evenness;     // The eye sees deeper between clumps, as if its path were raised to this power.
    float align;
    float patchCover;
    // Its MeshModel, or 0. The blade's look then stands in for it in the canopy, and the head's has its own colours.
    uint model;
    float recovery;    // 0 if nothing bends or cuts it.
    float extinction;  // The optical depth of a level metre at the roots, or 0 if it cannot be relied on.
    uvec2 unused1;
};

// See sward::standsApart().
SWARD_FN bool swardStandsApart(SwardSpecies species) {
    return species.model != 0u && species.groundShade == 0.0f;
}

#endif
