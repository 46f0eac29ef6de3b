// How thickly a species grows at a spot. Placement, the canopy and queries all ask this.
// The includer defines SwardBook and swardPages().
#ifndef SWARD_RULES_GLSL
#define SWARD_RULES_GLSL

#include "clearing.glsl"
#include "clump.glsl"

// `paint` is from 0 to 65,535.
SWARD_FN uint swardCurved(SwardBook book, SwardRules rules, uint paint) {
    uint density = paint;
    if (rules.curvePoints > 0u) {
        uint low = swardPages(book).lists[rules.list];
        uint high = low;
        for (uint i = 1u; i < rules.curvePoints && (high & 0xffffu) <= paint; ++i) {
            low = high;
            high = swardPages(book).lists[rules.list + i];
        }
        uvec2 ends = uvec2(low, high) & 0xffffu;
        density = swardMixShares(
            low >> 16u, high >> 16u,
            paint >= ends.y || paint < ends.x ? kSwardAll : swardShareOf(paint - ends.x, ends.y - ends.x));
    }
    return density + (density >> 15u);
}

SWARD_FN bool swardGrowsInClass(SwardBook book, SwardRules rules, uint landClass) {
    for (uint i = 0u; i < rules.classCount; ++i) {
        if (swardPages(book).lists[rules.list + kSwardCurvePoints + i] == landClass) return true;
    }
    return false;
}

// Value noise from 0 to 65,535.
SWARD_FN uint swardWholeNoise(uvec2 place, uvec2 wave, uint salt) {
    const uint square = 1u << 24u;
    uvec2 p = swardLattice(place, wave);
    uvec2 f = (p >> 14u) & 1023u;
    f = (f * f * (3072u - 2u * f)) >> 14u;
    uvec4 corners =
        uvec4(swardLatticeBits(p.x, p.y, salt), swardLatticeBits(p.x + square, p.y, salt),
              swardLatticeBits(p.x, p.y + square, salt), swardLatticeBits(p.x + square, p.y + square, salt)) >>
        16u;
    return swardMixShares(swardMixShares(corners.x, corners.y, f.x), swardMixShares(corners.z, corners.w, f.x), f.y);
}

SWARD_FN uint swardPatchNoise(uvec2 place, uvec2 wave, uint salt) {
    return (11u * swardWholeNoise(place, wave, salt) + 5u * swardWholeNoise(place, swardFinerWave(wave), ~salt)) >> 4u;
}

SWARD_FN uint swardInPatch(SwardRules rules, uvec2 place) {
    if (rules.patchEdge == 0u) return kSwardAll;
    return swardShareOf(uint(max(int(swardPatchNoise(place, rules.patchWave, rules.patchSalt)) - rules.patchStart, 0)),
                        rules.patchEdge);
}

SWARD_FN bool swardGrowsOnSlope(SwardRules rules, uint slopeSquared) {
    return slopeSquared >= rules.slopeSquared.x && slopeSquared <= rules.slopeSquared.y;
}

SWARD_FN uint swardAtAltitude(SwardRules rules, int altitude) {
    if (altitude < rules.altitude.x || altitude > rules.altitude.y) return 0u;
    uint inside = min(uint(altitude) - uint(rules.altitude.x), uint(rules.altitude.y) - uint(altitude));
    return swardShareOf(inside + 1u, rules.altitudeFade + 1u);
}

// What the ground and the maps hold at a point.
struct SwardGroundValues {
    int altitude;
    uint slopeSquared;
    uint paint;  // 65,535 if the species has no layer.
    uint landClass;
    uint inPatch;  // From swardInPatch().
};

// The share of a species' density that grows on some ground, before clearings and tufts.
SWARD_FN uint swardGrowth(SwardBook book, SwardRules rules, SwardGroundValues ground) {
    if (!swardGrowsOnSlope(rules, ground.slopeSquared)) return 0u;
    if (rules.classCount > 0u && !swardGrowsInClass(book, rules, ground.landClass)) return 0u;
    return swardBothShares(swardBothShares(swardCurved(book, rules, ground.paint), ground.inPatch),
                           swardAtAltitude(rules, ground.altitude));
}

SWARD_FN bool swardInTuft(SwardRules rules, uvec2 place) {
    return rules.tuftShare >= kSwardAllClumps ||
           swardIsTuft(swardClump(place, rules.clumpWave, rules.clumpSalt), rules.tuftShare);
}

#endif
