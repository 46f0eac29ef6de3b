// At a low angle, the grass in front of a blade hides most of it. This finds how much, by Beer's law.
//
// It counts only the blade's own species in its own cell. A batch's sites are spread evenly over that cell, so they
// survey it: the thinnest growth and lowest ground at any of them are taken to hold everywhere. Beside a path, a
// clearing, a trail or a dip, nothing is therefore taken to be hidden.
#ifndef SWARD_VEIL_GLSL
#define SWARD_VEIL_GLSL

#include "site.glsl"

// These are the bits of floats that are not negative, which sort as the floats do.
shared uint leastGrowth;
shared uint lowestGround;

// The grass that lies between a blade and the eye.
struct Veil {
    float depth;   // Optical, along a level ray at the roots, were the growth full. It falls evenly to 0 at the top.
    float climb;   // How far a ray rises on its way through, in tops.
    float top;     // Metres.
    float ground;  // As groundOf() has it.
    vec2 heights;  // Above the ground's plane, of the ribbon's tip and bow.
    float slack;   // How far above its curve any of the ribbon can be.
};

const Veil kNoVeil = Veil(0.0, 0.0, 0.0, 0.0, vec2(0.0), 0.0);

bool veils(SwardSpecies species) {
    return !kMeshGround && view.veilDepth > 0.0 && species.headRibbons <= 1u && species.heightMap == 0u;
}

// Its dot product with a vector is how far that rises above the cell's plane.
vec3 riseOf(Cell cell) {
    vec3 normal = blendedNormal(cell, uvec2(kSwardCellUnits / 2u));
    return normal / max(normal.y, 0.5);
}

float groundOf(Cell cell, vec3 root) {
    return dot(riseOf(cell), root - cornerOf(cell.coord, cell.base)) + 4.0 * kSwardCellSize;
}

// One thread calls it, before a barrier.
void beginSurvey() {
    leastGrowth = lowestGround = ~0u;
}

// Every thread calls it for its site, whether or not a blade is drawn there.
void survey(Cell cell, Site site, SwardWear wear) {
    bool whole = inArea(site.root, site.root) && !swardIsWorn(wear) && localWindAt(site.root) == vec2(0.0);
    atomicMin(leastGrowth,
              floatBitsToUint(whole ? min(float(bladeWeight(site.blade)) / float(kFullWeight), 1.0) : 0.0));
    atomicMin(lowestGround, floatBitsToUint(groundOf(cell, site.root)));
}

// How far a point of the map can go along a direction, and still be well inside a cell whose corner is the origin.
float reachInCell(vec2 point, vec2 direction) {
    vec2 inside = 0.5 * kSwardCellSize - 0.1 - abs(point - 0.5 * kSwardCellSize);
    vec2 reaches =
        (0.5 * kSwardCellSize - 0.1 - (point - 0.5 * kSwardCellSize) * sign(direction)) / (abs(direction) + 1e-9);
    return min(inside.x, inside.y) < 0.0 ? 0.0 : min(reaches.x, reaches.y);
}

// `push` is the wind's there.
Veil veilOf(Cell cell, SwardSpecies species, Site site, Ribbon ribbon, vec2 push) {
    vec3 toEye = towardsEye(site.root);
    vec3 way = toEye * inversesqrt(dot(toEye.xz, toEye.xz) + 1e-12);
    vec2 inCell = site.root.xz - cornerOf(cell.coord, cell.base).xz;
    float path = min(reachInCell(inCell, way.xz), reachInCell(inCell + ribbon.tip.xz, way.xz));
    // Nothing is drawn past the near plane.
    vec4 toNear = transpose(view.screenFromLocal)[3] - transpose(view.screenFromLocal)[2];
    path = clamp(dot(toNear, vec4(site.root, 1.0)) / max(-dot(toNear.xyz, way), 1e-9) - species.reach, 0.0, path);

    // Blades that face every way show 2 / pi of their width.
    float width = min(0.5 * (species.width.x + species.width.y),
                      species.looks[kSwardBladeLook].meanWidth * (1.0 + species.height.x / species.height.y));
    push *= species.compliance;
    float top = species.standing / (1.0 + dot(push, push));
    vec3 rise = riseOf(cell);
    vec2 heights = vec2(dot(rise, ribbon.tip), dot(rise, ribbon.bow));
    return Veil(
        0.64 * species.density * site.cover * width * path, max(dot(rise, way), 0.0) * path / top, top,
        groundOf(cell, site.root), heights,
        abs(dot(rise, ribbon.side)) * ribbon.halfWidth + 0.5 * abs(heights.y) / (ribbon.segments * ribbon.segments));
}

// The t up to which a ribbon is hidden: 1 for all of it. Call it after the survey and a barrier.
float veiledUpTo(Veil veil) {
    float depth = veil.depth * uintBitsToFloat(leastGrowth);
    if (!(depth > view.veilDepth)) return 0.0;
    // The share of the top that a ray must start under. A steep one leaves through the top.
    float needed = view.veilDepth / depth;
    float under = 2.0 * needed >= veil.climb ? needed + 0.5 * veil.climb : sqrt(2.0 * needed * veil.climb);
    float height = veil.top * (1.0 - under) - (veil.ground - uintBitsToFloat(lowestGround)) - veil.slack;
    if (height <= 0.0) return 0.0;
    // Where ribbonOffset() first rises that high.
    float slope = veil.heights.x + 2.0 * veil.heights.y;
    float squared = slope * slope - 8.0 * veil.heights.y * height;
    return squared < 0.0 ? 1.0 : min(2.0 * height / max(slope + sqrt(squared), 1e-9), 1.0);
}

#endif
