// The map of the ground that near patches cover. Where their footprints overlap, the ground belongs to the one whose
// middle is nearest, and only its tufts grow there.
#ifndef SWARD_PATCH_COVER_GLSL
#define SWARD_PATCH_COVER_GLSL

#include "models.glsl"

const uint kNoPatch = 0xffffffffu;
// Ground that is farther than this from a patch's plane is another floor.
const float kFloorGap = 0.5;

vec3 patchMiddle(PatchSite site) {
    PatchParams patches = view.meshes.patches;
    vec2 map = vec2(site.coord - patches.originCoord) * patches.spacing + patches.originOffset + site.offset;
    return vec3(map.x, localHeight(site.height), map.y);
}

// The site of the placed patch at a grid point, in the first table that has it.
uint placedPatchAt(ivec2 coord) {
    for (uint viewer = 0u; viewer < swardFrame.viewerCount; ++viewer) {
        uint index = patchSiteIndex(view.meshes.patches.tableSide, viewer, coord);
        if (patchSites[index].coord == coord) return patchSites[index].state == kPlacedPatch ? index : kNoPatch;
    }
    return kNoPatch;
}

// The site of the patch that covers a point of the ground.
uint patchOver(vec3 point) {
    PatchParams patches = view.meshes.patches;
    ivec2 first = patches.originCoord + ivec2(floor((point.xz - patches.originOffset) / patches.spacing));
    uint owner = kNoPatch;
    float least = 1e30;
    for (int i = 0; i < 4; ++i) {
        uint index = placedPatchAt(first + ivec2(i & 1, i >> 1));
        if (index == kNoPatch) continue;
        PatchSite site = patchSites[index];
        vec3 offset = point - patchMiddle(site);
        uint bit = footprintBit(site, patches.footprintTexel, offset.xz);
        bool covers = ((modelWords[patches.footprint + bit / 32u] >> (bit % 32u)) & 1u) != 0u &&
                      abs(offset.y - dot(site.gradient, offset.xz)) < kFloorGap + patches.tolerance;
        if (!covers || dot(offset.xz, offset.xz) >= least) continue;
        least = dot(offset.xz, offset.xz);
        owner = index;
    }
    return owner;
}

// The share of plants that are tufts and not blades, on covered ground this far from a viewer. Blades take over where
// grass is cut or scorched.
float patchShare(float metres, SwardWear wear) {
    return swardRangeFade(view.meshes.patches.range * work.meshRange, metres, swardFrame.detail) *
           smoothstep(0.75, 1.0, wear.shorn - 2.0 * wear.scorch);
}

// Whether patches can stand in for a species, this far from a viewer.
bool nearPatches(uint species, float metres) {
    return kHasModels && ((view.meshes.patches.hidden >> species) & 1u) != 0u && metres < view.meshes.patches.range;
}

// The share of its width that patches leave a blade. `threshold` is a random number of its own.
float leftByPatches(uint species, vec3 root, float metres, SwardWear wear, float threshold) {
    if (!nearPatches(species, metres)) return 1.0;
    float left = presence(1.0 - patchShare(metres, wear), threshold);
    return left == 1.0 || patchOver(root) == kNoPatch ? 1.0 : left;
}

#endif
