// The triangles of a heightfield under a cell.
#ifndef SWARD_HEIGHTFIELD_GLSL
#define SWARD_HEIGHTFIELD_GLSL

#include "grid.glsl"
#include "rules.glsl"

// What is not a number, or is beyond any real ground, is no data.
SWARD_FN uint heightWord(float metres) {
    return abs(metres) <= kSwardHeightLimit ? uint(int(floor(metres * kSwardUnitsPerMetre + 0.5f))) : kNoHeight;
}

SWARD_FN bool isFlipped(uint flips, uvec2 square) {
    return ((flips >> ((square.x + square.y) % 2u)) & 1u) != 0u;
}

// A square with the other diagonal is the mirror image of one with the main.
SWARD_FN Square mirrored(Square square) {
    Square result = {uvec4(square.corners.y, square.corners.x, square.corners.w, square.corners.z),
                     uvec2(kGridOne - square.along.x, square.along.y)};
    return result;
}

// `at` is in samples from the cell's first, with kGridBits of fraction. The result has the main diagonal.
SWARD_FN Square heightSquare(Cell cell, GroundWords words, uvec2 at) {
    uvec2 index = at >> kGridBits;
    uint columns = cell.heights.columns;
    uint first = cell.heights.start + index.y * columns + index.x;
    Square square = {uvec4(groundWord(words, first), groundWord(words, first + 1u), groundWord(words, first + columns),
                           groundWord(words, first + columns + 1u)),
                     at & (kGridOne - 1u)};
    if (isFlipped(cell.flips, index)) return mirrored(square);
    return square;
}

// There is no ground in a square that touches a sample with no data.
SWARD_FN bool isVoid(Square square) {
    return any(equal(square.corners, uvec4(kNoHeight)));
}

// The heights at the ends of the triangle's edge along x, then those of its edge along z.
SWARD_FN uvec4 edgesAt(Square square) {
    uvec4 c = square.corners;
    // Which triangle it is cannot be predicted, so this picks with a mask and not a branch.
    uint nearerZ = uint(int(square.along.x - square.along.y) >> 31);
    return (uvec4(c.x, c.y, c.y, c.w) & ~nearerZ) | (uvec4(c.z, c.w, c.x, c.z) & nearerZ);
}

SWARD_FN ivec2 risesAt(Square square) {
    uvec4 edges = edgesAt(square);
    return ivec2(edges.y - edges.x, edges.w - edges.z);
}

SWARD_FN int heightAt(Square square) {
    uvec4 edges = edgesAt(square);
    return int(square.corners.x + partOfStep(edges.x, edges.y, square.along.x) +
               partOfStep(edges.z, edges.w, square.along.y));
}

// A triangle's squared slope. `span` and `maxRise` are a cell's.
SWARD_FN uint squaredSlope(uvec2 span, uvec2 maxRise, Square square) {
    // A height sample is 2^16 * 2^kGridBits / span units from the next. The caps stop overflow.
    const uint shift = 16u + kGridBits - kSwardSlopeBits;
    uvec2 rise = min(uvec2(abs(risesAt(square))), maxRise);
    uvec2 slope = min(uvec2(swardScaleBy(rise.x, span.x, shift), swardScaleBy(rise.y, span.y, shift)), kSwardSteepest);
    return slope.x * slope.x + slope.y * slope.y;
}

// Plants on a square metre of map, relative to level ground where all grow.
SWARD_FN uint growthWeight(uint growth, uint slopeSquared) {
    return min((growth * swardFloorSqrt(kFullWeight * kFullWeight + slopeSquared) + 0x8000u) >> 16u, kMaxWeight);
}

// What the triangles under a cell have in common.
struct GroundSurvey {
    ivec2 heights;  // Least and greatest.
    uvec2 greatestRise;
    int steepestGrown;  // A squared slope, or -1 if nothing can grow.
};

SWARD_FN GroundSurvey surveyOf(Cell cell, SwardRules rules, GroundWords words) {
    GroundSurvey survey = {ivec2(0x7fffffff, -0x7fffffff), uvec2(0u), -1};
    for (uint row = 0u; row + 1u < cell.heightRows; ++row) {
        for (uint column = 0u; column + 1u < cell.heights.columns; ++column) {
            Square square = heightSquare(cell, words, uvec2(column, row) << kGridBits);
            if (isVoid(square)) continue;
            ivec4 c = ivec4(square.corners);
            survey.heights = ivec2(min(min(min(c.x, c.y), min(c.z, c.w)), survey.heights.x),
                                   max(max(max(c.x, c.y), max(c.z, c.w)), survey.heights.y));
            for (uint triangle = 0u; triangle < 2u; ++triangle) {
                square.along = uvec2(0u, triangle);
                survey.greatestRise = max(survey.greatestRise, uvec2(abs(risesAt(square))));
                uint slope = squaredSlope(cell.heights.span, cell.maxRise, square);
                if (swardGrowsOnSlope(rules, slope)) survey.steepestGrown = max(survey.steepestGrown, int(slope));
            }
        }
    }
    return survey;
}

// Fills in the bounds of a cell whose heights are in its words.
SWARD_FN Cell surveyed(Cell cell, SwardRules rules, GroundWords words) {
    GroundSurvey survey = surveyOf(cell, rules, words);
    cell.kind = kHeightsCell;
    cell.maxWeight = 0u;
    if (survey.steepestGrown < 0) return cell;

    // Samples bound the heights well where they are close together, and slopes do where they are far apart.
    ivec2 bounds = survey.heights;
    Square middle = heightSquare(cell, words, gridPoint(cell.heights, (cell.low + cell.high - 1u) / 2u));
    if (max(cell.heights.span.x, cell.heights.span.y) < kGridOne / 2u && !isVoid(middle)) {
        int spread = int(swardScaleBy(survey.greatestRise.x, cell.heights.span.x / 2u + 2u, kGridBits) +
                         swardScaleBy(survey.greatestRise.y, cell.heights.span.y / 2u + 2u, kGridBits)) +
                     6;
        bounds = ivec2(max(bounds.x, heightAt(middle) - spread), min(bounds.y, heightAt(middle) + spread));
    }
    cell.base = bounds.x;
    cell.relief = uint(bounds.y - bounds.x);
    cell.heightShift = uint(max(findMSB(cell.relief) - 19, 0));
    uint atBest = swardAtAltitude(rules, clamp(rules.altitude.x / 2 + rules.altitude.y / 2, bounds.x, bounds.y));
    cell.maxWeight = growthWeight(swardBothShares(cell.mostGrowth, min(atBest + min(atBest, 4u), kSwardAll)),
                                  uint(survey.steepestGrown));
    return cell;
}

SWARD_FN vec3 normalOfGradient(vec2 gradient) {
    return normalize(vec3(-gradient.x, 1.0f, -gradient.y));
}

// Of the triangle under a point.
SWARD_FN vec3 triangleNormal(Cell cell, GroundWords words, uvec2 point) {
    uvec2 at = gridPoint(cell.heights, point);
    vec2 rises = vec2(risesAt(heightSquare(cell, words, at))) *
                 vec2(isFlipped(cell.flips, at >> kGridBits) ? -1.0f : 1.0f, 1.0f);
    return normalOfGradient(rises * vec2(cell.heights.span) / (float(kGridOne) * float(kSwardCellUnits)));
}

// Blended from the cell's corners, which is smooth enough to light by.
SWARD_FN vec3 blendedNormal(Cell cell, uvec2 point) {
    vec2 along = vec2(point) / float(kSwardCellUnits);
    vec2 level = mix(mix(unpackSnorm2x16(cell.lowNormals.x), unpackSnorm2x16(cell.lowNormals.y), along.x),
                     mix(unpackSnorm2x16(cell.highNormals.x), unpackSnorm2x16(cell.highNormals.y), along.x), along.y);
    return vec3(level.x, sqrt(max(1.0f - dot(level, level), 0.0f)), level.y);
}

#endif
