// The grid of near patches, which is also the map of the ground that they cover.
#ifndef SWARD_PATCH_GLSL
#define SWARD_PATCH_GLSL

#include "prelude.glsl"

// A patch's footprint has a bit for each texel of a square round its middle, set where its grass is rooted.
const uint kFootprintSide = 64u;

const uint kSkippedPatch = 0u;
const uint kPlacedPatch = 1u;
const uint kRepeatedPatch = 2u;  // Placed, and drawn from an earlier viewer's table.

// Each viewer has a table of these, on which the grid wraps round.
struct PatchSite {
    ivec2 coord;
    vec2 offset;  // Of its middle, from its grid point.
    vec2 facing;  // Where its model's x points.
    vec2 gradient;
    int height;  // Of its middle, in units.
    float scale;
    float growth;  // The share of its tufts that grow.
    uint state;
};

struct PatchParams {
    ivec2 originCoord;  // A grid point,
    vec2 originOffset;  // and where it is in a view's local metres.
    float spacing;
    float range;  // 0 if there are no patches.
    float footprintTexel;
    float reach;  // No part of an unscaled patch gets farther from its middle.
    uint tableSide;
    uint model;      // Its variants are the tufts.
    uint footprint;  // Its first word among the models.
    uint species;    // The one that it follows,
    uint hidden;     // and a bit for each whose blades it hides.
    uint siteCount;
    float tolerance;
    uint unused;
};

// A table's side is a power of two.
SWARD_FN uint patchSiteIndex(uint tableSide, uint viewer, ivec2 coord) {
    uvec2 wrapped = uvec2(coord) & (tableSide - 1u);
    return (viewer * tableSide + wrapped.y) * tableSide + wrapped.x;
}

// From a patch's model to the map, both from its middle.
SWARD_FN vec2 patchToMap(PatchSite site, vec2 point) {
    return (site.facing * point.x + vec2(-site.facing.y, site.facing.x) * point.y) * site.scale;
}

// The footprint's bit for a point of the map, given from the patch's middle. Those round its edge are never set.
SWARD_FN uint footprintBit(PatchSite site, float texel, vec2 point) {
    vec2 inModel = vec2(dot(point, site.facing), point.y * site.facing.x - point.x * site.facing.y) / site.scale;
    uvec2 at = uvec2(clamp(inModel / texel + 0.5f * float(kFootprintSide), 0.0f, float(kFootprintSide - 1u)));
    return at.y * kFootprintSide + at.x;
}

#endif
