// The colours of sward::DebugView.
#ifndef SWARD_DEBUG_GLSL
#define SWARD_DEBUG_GLSL

#include "mesh_surface.glsl"
#include "patch_cover.glsl"

// From blue at 0 through green to red at 1.
vec3 heatColor(float share) {
    vec3 color = clamp(1.5 - abs(4.0 * mix(0.12, 0.9, min(share, 1.0)) - vec3(3.0, 2.0, 1.0)), 0.0, 1.0);
    return color * color;
}

vec3 numberColor(uint number) {
    vec3 color = 0.55 + 0.45 * cos(kSwardTau * (swardFraction(swardHash(number), 0u, 16u) + vec3(0.0, 1.0, 2.0) / 3.0));
    return color * color;
}

vec3 debugHue(uint fragment, SwardSurface surface) {
    bool isMesh = isMeshFragment(fragment);
    DrawnTriangle drawn = DrawnTriangle(0u, 0u);
    Ribbon ribbon;
    if (isMesh) {
        findTriangle(fragment - kMeshFragment, drawn);
        ribbon.root = posedMeshes[drawn.mesh].root;
    } else {
        ribbon = unpackBlade(posed[fragmentBlade(fragment)]).ribbon;
    }
    if (kDebug == kDebugCells) {
        uvec2 cell = uvec2(ivec2(floor(ribbon.root.xz / kSwardCellSize)) + view.originCell);
        return numberColor(swardHash(cell.x, cell.y));
    }
    if (kDebug == kDebugDetail)
        return isMesh ? numberColor(posedMeshes[drawn.mesh].firstTriangle)
                      : heatColor(0.25 * log2(ceil(ribbon.segments)));
    if (kDebug == kDebugRasteriser)
        return (isMesh ? !usesCompute() : suitsHardware(ribbon)) ? vec3(1.0, 0.3, 0.02) : vec3(0.03, 0.25, 1.0);
    uint owner = kHasModels && view.meshes.patches.range > 0.0 ? patchOver(ribbon.root) : kNoPatch;
    if (owner == kNoPatch) return vec3(0.3);
    uvec2 coord = uvec2(patchSites[owner].coord);
    return numberColor(swardHash(coord.x, coord.y)) * (surface.tier == kSwardPatchTier ? 1.0 : 0.25);
}

// For overdraw, the fragment is a count.
vec3 debugColor(uint fragment, SwardSurface surface) {
    // This is about as bright as sunlit grass.
    const float level = 0.35;
    if (kDebug == kDebugOverdraw) return level * heatColor(0.2 * log2(float(fragment)));
    if (kDebug == kDebugNormals) return level * (0.5 + 0.5 * surface.normal) * (0.5 + 0.5 * surface.normal);
    return level * debugHue(fragment, surface) * (0.25 + 0.75 * surface.occlusion);
}

#endif
