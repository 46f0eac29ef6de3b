// From a rank of a resident cell to a plant that is to be drawn, as a blade or as a mesh.
#ifndef SWARD_SITE_GLSL
#define SWARD_SITE_GLSL

#include "../shared/shape.glsl"
#include "posed.glsl"

// A field has one kind of ground, so the compiler can drop the other's code.
Cell cellIn(uint slot) {
    Cell cell = cells[slot];
    cell.kind = kMeshGround ? kMeshCell : kHeightsCell;
    return cell;
}

// A plant that is to be drawn.
struct Site {
    Blade blade;
    GroundWords words;
    vec3 root;
    uvec2 place;
    uint bits;
    SwardSight sight;
    float widthScale;
    float cover;  // The share of their true width that the plants round it are drawn with, together.
};

// Returns whether the site of a rank holds a plant that is to be drawn if it is in view.
bool findSite(RingEntry entry, Cell cell, SwardSpecies species, uint rank, float budget, out Site site) {
    uint page = rank / kBatchSize;
    site.words = slotWords(entry.slot);
    if (page < entry.pageCount) {
        site.blade = cache[directory[entry.firstPage + page] * kBatchSize + rank % kBatchSize];
    } else {
        // Reading the cell again keeps what only this needs from being loaded for cached blades.
        site.blade = scatterBlade(cellIn(entry.slot), site.words, kSwardBook, rank);
    }
    site.bits = plantBits(cell, rank);
    uint limit = rankLimit(cell, species.ranks, bladeWeight(site.blade));
    uvec3 root = bladeRoot(cell, site.words, site.blade);
    site.place = rootPlace(cell, root);
    site.root = cornerOf(cell.coord, cell.base) + vec3(root) / kSwardUnitsPerMetre;
    site.cover = 0.0;
    if (fineRank(rank, site.bits) >= limit || !inArea(site.root, site.root)) return false;

    site.sight = sightOf(site.root, site.root);
    SwardThinning thin = swardThinning(species, site.sight, swardFrame.detail, budget);
    site.cover = thin.kept * thin.widening * swardFrame.densityScale;
    site.widthScale =
        thin.widening * presence(thin.kept * swardFrame.densityScale, float(fineRank(rank, site.bits)) / float(limit));
    return site.widthScale > 0.0;
}

// Shape depends on the viewers and not on the view, so that both eyes and the sun see the same blades.
vec3 towardsNearestViewer(vec3 fromViewer) {
    vec3 nearest = swardFrame.viewers[firstViewer()].xyz - fromViewer;
    for (uint i = 1u; i < swardFrame.viewerCount; ++i) {
        vec3 other = swardFrame.viewers[firstViewer() + i].xyz - fromViewer;
        if (dot(other, other) < dot(nearest, nearest)) nearest = other;
    }
    return normalize(nearest + 1e-9);
}

// Smooth enough to light by.
vec3 groundNormalAt(Cell cell, Site site) {
    return cell.kind == kMeshCell ? surfaceNormal(cell, site.words, site.blade)
                                  : blendedNormal(cell, halvesOf(site.blade.point));
}

// The share of its species' density that grows at a site, for each square metre of surface.
float growthAt(Cell cell, Site site, vec3 normal) {
    return (cell.kind == kMeshCell ? 1.0 : normal.y) * float(bladeWeight(site.blade)) / float(kFullWeight);
}

// What a plant's shading depends on besides its own dice.
struct Surroundings {
    uvec2 place;
    SwardSight sight;
    vec3 toViewer;
    vec3 groundNormal;
    float growth;
    float heightScale;
    float gust;
    SwardWear wear;
};

// All but the clouds.
Shading shadingOf(SwardSpecies species, uint lookIndex, Dice dice, Surroundings at) {
    SwardLook look = swardLook(lookIndex);
    vec2 patches = species.dryness > 0.0 ? swardPatches(at.place, 0.0) : vec2(0.0);
    float resolved =
        normalResolved(look.meanWidth * at.sight.pixelsPerMetre,
                       swardRangeFade(species.range, at.sight.metres, swardFrame.detail), swardFrame.detail);
    // A head's tone is in the middle of its colour's span, where rounding cannot change it.
    float tone = look.palette == 0u ? swardWornTone(at.wear, species.dryness * patches.x)
                                    : (floor(dice.clumpColor * float(look.palette)) + 0.5) / float(look.palette);
    at.heightScale *= at.wear.shorn;
    float paint = swardFrame.densityScale * at.heightScale * at.growth;
    // It is the tops that are seen, and at a lower angle than the roots would be.
    float seenAt =
        min(0.8 * at.heightScale * species.standing, 0.6 * at.sight.metres * dot(at.groundNormal, at.toViewer));
    return Shading(lookIndex,
                   swardBrightness(species, mix(0.5, dice.tint, resolved), dice.clumpTint, patches) *
                       swardWornBrightness(at.wear, at.toViewer),
                   swardSlopeLight(swardFrame.sky, look, at.groundNormal), tone,
                   swardPathIndex(paint, 0.5 + 0.5 * species.evenness, at.groundNormal,
                                  at.toViewer - at.groundNormal * (seenAt / at.sight.metres)),
                   mix(at.gust, 1.0, at.wear.pressed), paint);
}

// For packShading().
float roundingOf(uint bits) {
    return swardFraction(bits * 0x27d4eb2fu, 24u, 8u);
}

// A random number that is independent of the plant's rank and shape, for when it appears.
float entranceOf(uint bits) {
    return swardFraction(bits * 0x165667b1u, 20u, 12u);
}

#endif
