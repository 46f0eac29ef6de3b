// For the host's shaders: how much of each species grows at a point of ground, by the rules that place its plants.
#ifndef SWARD_INCLUDE_GROWTH_GLSL
#define SWARD_INCLUDE_GROWTH_GLSL

#include "plants.glsl"

#define SWARD_BOOK_SET SWARD_SET
#define SWARD_BOOK_BINDING kSwardBookBinding
#include "rulebook.glsl"

#include "../../shared/rules.glsl"

// What the rules of all species ask about a point.
struct SwardGround {
    vec3 position;
    uvec2 place;
    float footprint;
    int altitude;
    uint slopeSquared;
    float share;  // What clearings and the frame's area and density scale leave.
};

int swardHeightUnits(float metres) {
    return int(clamp(metres, -kSwardHeightLimit, kSwardHeightLimit) * kSwardUnitsPerMetre);
}

float swardUnclearedAt(vec3 position) {
    if (swardBookBuffer.clearings[0].next == 0u) return 1.0;
    vec2 cells = (vec2(swardFrame.viewerPlace % kSwardCellUnits) / kSwardUnitsPerMetre + position.xz) / kSwardCellSize;
    uvec2 point = min(uvec2(fract(cells) * float(kSwardCellUnits)), kSwardCellUnits - 1u);
    return float(swardUncleared(kSwardBook, swardFrame.viewerCell + ivec2(floor(cells)), point,
                                swardHeightUnits(swardFrame.viewerHeight + position.y))) /
           float(kSwardAll);
}

// `footprint` is the longest side, in metres, of the ground that a pixel covers.
SwardGround swardGroundAt(vec3 position, vec3 normal, float footprint) {
    vec4 up = swardFrame.up;
    float upness = dot(normal, swardUpAt(up, position));
    float slope = min(sqrt(max(1.0 - upness * upness, 0.0)) / max(upness, 1e-3) * float(1u << kSwardSlopeBits),
                      float(kSwardSteepest));
    float altitude = up.w == 0.0 ? swardFrame.viewerAltitude + dot(position, up.xyz) : distance(position, up.xyz);
    bool grows = upness > -1e-3 && all(greaterThanEqual(position.xz, swardFrame.area.xy)) &&
                 all(lessThan(position.xz, swardFrame.area.zw));
    return SwardGround(position, swardPlaceAt(position), footprint, swardHeightUnits(altitude), uint(slope * slope),
                       grows ? swardFrame.densityScale * swardUnclearedAt(position) : 0.0);
}

// A species' leaf area, as a share of what it has where all its plants grow to their full height.
float swardGrowthAt(uint index, SwardGround ground) {
    SwardSpecies species = swardSpecies[index];
    if (ground.share == 0.0 || species.density == 0.0) return 0.0;
    SwardRules rules = swardBookBuffer.rules[index];
    SwardGroundValues values = SwardGroundValues(ground.altitude, ground.slopeSquared, 0xffffu, 0u, kSwardAll);
    if (species.paintMap != 0u) values.paint = uint(swardMapAmount(species.paintMap, ground.position) * 65535.0 + 0.5);
    if (species.coverMap != 0u) values.landClass = swardMapClass(species.coverMap, ground.position);
    if (rules.patchEdge != 0u) {
        float resolved = swardResolved(0.4 * kSwardWaveSpan / length(vec2(rules.patchWave)), ground.footprint);
        values.inPatch =
            uint(mix(species.patchCover * float(kSwardAll), float(swardInPatch(rules, ground.place)), resolved));
    }
    return ground.share * swardHeightScale(species, ground.position) * float(swardGrowth(kSwardBook, rules, values)) /
           float(kSwardAll);
}

#endif
