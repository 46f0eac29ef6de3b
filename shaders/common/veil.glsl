// At a low angle, the grass in front of a blade hides much of it. This finds how much, by Beer's law, for grass that
// thins evenly from the ground to its top.
//
// It counts only the blade's own species in its own cell. A batch's sites are spread evenly over that cell, so they
// survey it: the thinnest growth and lowest ground at any of them are taken to hold everywhere. Beside a path, a
// clearing, a trail or a dip, nothing is therefore taken to be hidden.
#ifndef SWARD_VEIL_GLSL
#define SWARD_VEIL_GLSL

#include "patch_cover.glsl"
#include "site.glsl"

// It is worth the survey only if at most this share of the grass's height is seen. Rows cost less with one sample.
const float kMostSeen = kSamples == 1u ? 0.4 : 0.65;

// These are the bits of floats that are not negative, which sort as the floats do.
shared uint leastGrowth;
shared uint lowestGround;

// A plane at a blade's root, under which nothing is seen.
struct Veil {
    vec2 gradient;
    float height;  // 0 or less: nothing is hidden.
};

// One thread calls it, before a barrier.
void beginSurvey() {
    leastGrowth = lowestGround = ~0u;
}

float riseAbove(vec2 gradient, vec3 offset) {
    return offset.y - dot(gradient, offset.xz);
}

vec2 gradientOf(Cell cell) {
    vec2 level = unpackSnorm2x16(cell.lowNormals.x);
    return -level * inversesqrt(max(1.0 - dot(level, level), 0.25));
}

// In the strongest gust.
float topOf(SwardSpecies species) {
    vec2 push = swardFrame.sky.wind * species.compliance;
    return species.standing / (1.0 + 0.75 * dot(push, push));
}

// It is the same for all of a batch.
bool veils(Cell cell, SwardSpecies species) {
    if (kMeshGround || view.veilDepth == 0.0) return false;
    vec3 toEye = towardsEye(cornerOf(cell.coord, cell.base) + vec3(0.5, 0.0, 0.5) * kSwardCellSize);
    float metres = length(toEye.xz);
    return 2.0 * view.veilDepth * max(riseAbove(gradientOf(cell), toEye), 0.01) <
               kMostSeen * kMostSeen * species.extinction * topOf(species) * metres &&
           !nearPatches(cell.species, sightOf(cornerOf(cell.coord, cell.base), cornerOf(cell.coord, cell.base)).metres -
                                          3.0 * kSwardCellSize);
}

// How far a ray goes over the map before it leaves the part of a cell that is `margin` inside. Both are from its
// middle.
float pathInCell(vec2 point, vec2 direction, float margin) {
    float reach = 0.5 * kSwardCellSize - margin;
    vec2 paths = (reach - mix(point, -point, lessThan(direction, vec2(0.0)))) / (abs(direction) + 1e-9);
    return max(abs(point.x), abs(point.y)) > reach ? 0.0 : min(paths.x, paths.y);
}

// If veils(), every thread of the group calls it for its site, whether or not a blade is drawn there.
Veil surveyVeil(Cell cell, SwardSpecies species, Site site, SwardWear wear) {
    vec2 gradient = gradientOf(cell);
    vec3 inCell = site.root - cornerOf(cell.coord, cell.base);
    float ground = riseAbove(gradient, inCell) + 4.0 * kSwardCellSize;
    bool whole = inArea(site.root, site.root) && !swardIsWorn(wear) && localWindAt(site.root) == vec2(0.0);
    atomicMin(leastGrowth, floatBitsToUint(whole ? float(min(bladeWeight(site.blade), kFullWeight)) : 0.0));
    atomicMin(lowestGround, floatBitsToUint(ground));

    vec3 toEye = towardsEye(site.root);
    vec3 way = toEye * inversesqrt(dot(toEye.xz, toEye.xz) + 1e-12);
    // The margin is for how far the low part of a blade leans. Nothing is drawn past the near plane.
    float path = pathInCell(inCell.xz - 0.5 * kSwardCellSize, way.xz, 0.4 * species.reach);
    vec4 toNear = transpose(view.screenFromLocal)[3] - transpose(view.screenFromLocal)[2];
    path = min(path, dot(toNear, vec4(site.root, 1.0)) / max(-dot(toNear.xyz, way), 1e-9) - species.reach);
    barrier();

    // That is along a level ray at the roots. A ray also climbs, by a share of the top, and may leave through it.
    float depth = species.extinction * site.cover * path * uintBitsToFloat(leastGrowth) / float(kFullWeight);
    float top = topOf(species);
    float climb = max(riseAbove(gradient, way), 0.0) * path / top;
    float needed = view.veilDepth / depth;
    float seen = 2.0 * needed >= climb ? needed + 0.5 * climb : sqrt(2.0 * needed * climb);
    return Veil(gradient, depth > view.veilDepth ? top * (1.0 - seen) - (ground - uintBitsToFloat(lowestGround)) : 0.0);
}

// The t up to which a ribbon is under a veil: 1 for all of it.
float veiledUpTo(Veil veil, Ribbon ribbon) {
    if (veil.height <= 0.0) return 0.0;
    float tip = riseAbove(veil.gradient, ribbon.tip);
    float bow = riseAbove(veil.gradient, ribbon.bow);
    // Its edges and chords stray from its curve.
    float height = veil.height - abs(riseAbove(veil.gradient, ribbon.side)) * ribbon.halfWidth -
                   0.5 * abs(bow) / (ribbon.segments * ribbon.segments);
    if (height <= 0.0) return 0.0;
    // Where ribbonOffset() first rises that high.
    float slope = tip + 2.0 * bow;
    float squared = slope * slope - 8.0 * bow * height;
    return squared < 0.0 ? 1.0 : min(2.0 * height / max(slope + sqrt(squared), 1e-9), 1.0);
}

#endif
