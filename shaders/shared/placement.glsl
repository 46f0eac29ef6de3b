// Where blades grow. All of it is 32-bit integer arithmetic, so that every CPU and GPU gives the same bytes.
//
// Points are Sobol's (0,2)-sequence with Owen scrambling, which spreads every prefix evenly. See Burley,
// "Practical Hash-based Owen Scrambling", JCGT 2020. The scrambling hash's constants are Nathan Vegdahl's.
//
// The includer defines a type GroundWords and `uint groundWord(GroundWords, uint index)`.
#ifndef SWARD_PLACEMENT_GLSL
#define SWARD_PLACEMENT_GLSL

#include "cell.glsl"
#include "clump.glsl"

// The high bits of a product: a * b / 2^shift, for a shift of 1 to 31.
SWARD_FN uint scaleBy(uint a, uint b, uint shift) {
    uint high = 0u;
    uint low = 0u;
    umulExtended(a, b, high, low);
    return (high << (32u - shift)) | (low >> shift);
}

SWARD_FN uint floorSqrt(uint x) {
    // The float root is within one of the answer on any device; the two steps make it exact.
    uint root = uint(sqrt(float(x)));
    root -= root * root > x ? 1u : 0u;
    return root + ((root + 1u) * (root + 1u) <= x ? 1u : 0u);
}

// Flips each bit by a hash of the bits below it, and returns the lowest 16 in reverse.
SWARD_FN uint scrambledCoordinate(uint digits, uint seed) {
    digits ^= digits * 0x3d20adeau;
    digits = (digits + seed) * ((seed >> 16u) | 1u);
    digits ^= digits * 0x05526c56u;
    digits ^= digits * 0x53a22864u;
    return bitfieldReverse(digits) >> 16u;
}

SWARD_FN uvec2 rankPoint(uint seed, uint rank) {
    // Sobol's second dimension is Pascal's triangle modulo 2.
    uint pascal = rank ^ ((rank & 0xaaaaaaaau) >> 1u);
    pascal ^= (pascal & 0xccccccccu) >> 2u;
    pascal ^= (pascal & 0xf0f0f0f0u) >> 4u;
    pascal ^= (pascal & 0xff00ff00u) >> 8u;
    pascal ^= pascal >> 16u;
    return uvec2(scrambledCoordinate(rank, seed), scrambledCoordinate(pascal, swardHash(seed)));
}

// The four samples round a point, and how far the point is from the first towards the others.
struct Square {
    uvec4 corners;  // Low x low z, high x low z, low x high z, high x high z.
    uvec2 along;    // In 1 / 2^kGridBits.
};

SWARD_FN uvec2 gridPoint(Grid grid, uvec2 point) {
    return grid.corner + uvec2(scaleBy(point.x, grid.span.x, 16u), scaleBy(point.y, grid.span.y, 16u));
}

SWARD_FN uvec4 gridCorners(Grid grid, GroundWords words, uvec2 square) {
    uint first = grid.start + square.y * grid.columns + square.x;
    return uvec4(groundWord(words, first), groundWord(words, first + 1u), groundWord(words, first + grid.columns),
                 groundWord(words, first + grid.columns + 1u));
}

SWARD_FN Square gridSquare(Grid grid, GroundWords words, uvec2 point) {
    uvec2 p = gridPoint(grid, point);
    Square square = {gridCorners(grid, words, p >> kGridBits), p & ((1u << kGridBits) - 1u)};
    return square;
}

// The share `along` of the way from a to b, less a. All but `along` are two's complement.
SWARD_FN uint partOfStep(uint a, uint b, uint along) {
    return int(b - a) >= 0 ? scaleBy(b - a, along, kGridBits) : 0u - scaleBy(a - b, along, kGridBits);
}

SWARD_FN uint bilinear(Square square) {
    uvec4 c = square.corners;
    uint low = c.x + partOfStep(c.x, c.y, square.along.x);
    uint high = c.z + partOfStep(c.z, c.w, square.along.x);
    return low + partOfStep(low, high, square.along.y);
}

// The heights at the ends of a triangle's edge along x, then those of its edge along z.
SWARD_FN uvec4 triangleEdges(uvec4 corners, bool nearerX) {
    return nearerX ? uvec4(corners.x, corners.y, corners.y, corners.w)
                   : uvec4(corners.z, corners.w, corners.x, corners.z);
}

SWARD_FN uvec2 edgeRises(uvec4 edges) {
    return uvec2(abs(int(edges.y - edges.x)), abs(int(edges.w - edges.z)));
}

SWARD_FN uvec4 edgesAt(Square square) {
    return triangleEdges(square.corners, square.along.x >= square.along.y);
}

SWARD_FN int heightAt(Square square) {
    uvec4 edges = edgesAt(square);
    return int(square.corners.x + partOfStep(edges.x, edges.y, square.along.x) +
               partOfStep(edges.z, edges.w, square.along.y));
}

// A triangle's squared gradient, with 2 * kWeightBits bits of fraction.
SWARD_FN uint squaredSlope(Cell cell, uvec2 rise) {
    // A height sample is 2^16 * 2^kGridBits / span units from the next. The cap, at 88 degrees, stops overflow.
    const uint shift = 16u + kGridBits - kWeightBits;
    uint x = min(scaleBy(min(rise.x, cell.maxRise.x), cell.heights.span.x, shift), kSteepest);
    uint z = min(scaleBy(min(rise.y, cell.maxRise.y), cell.heights.span.y, shift), kSteepest);
    return x * x + z * z;
}

// Plants on a square metre of map, relative to level and fully painted ground. `paint` is from 0 to 65,535.
SWARD_FN uint growthWeight(uint paint, uint slopeSquared) {
    uint surface = floorSqrt(kFullWeight * kFullWeight + slopeSquared);
    return min(((paint + (paint >> 15u)) * surface + 0x8000u) >> 16u, kMaxWeight);
}

// The site of one rank of a cell. It does not depend on the species' density.
SWARD_FN Blade scatterBlade(Cell cell, GroundWords words, uint rank) {
    uvec2 point = rankPoint(cell.seed, rank);
    Blade blade = {point.x | (point.y << 16u), 0u};
    if (any(lessThan(point, cell.low)) || any(greaterThanEqual(point, cell.high))) return blade;
    if (cell.tuftShare < kSwardAllClumps &&
        !swardIsTuft(swardClump(bladePlace(cell, blade), cell.clumpWave, cell.clumpSalt), cell.tuftShare))
        return blade;

    Square ground = gridSquare(cell.heights, words, point);
    uint slopeSquared = squaredSlope(cell, edgeRises(edgesAt(ground)));
    if (slopeSquared > cell.maxSlopeSquared) return blade;

    uint paint = cell.paint.columns == 0u ? 0xffffu : bilinear(gridSquare(cell.paint, words, point));
    // Rounding can take a height a unit or two outside the cell's.
    uint height = uint(clamp(heightAt(ground) - cell.base, 0, int(cell.relief)));
    blade.heightAndWeight = ((height >> cell.heightShift) << 12u) | growthWeight(paint, slopeSquared);
    return blade;
}

// The random bits that a plant's size and shape come from.
SWARD_FN uint plantBits(Cell cell, uint rank) {
    return swardHash(cell.seed + rank * 0x9e3779b9u);
}

// A rank with a random fraction, so that a cell can hold a fraction of a plant on average.
SWARD_FN uint fineRank(uint rank, uint bits) {
    return (rank << kRankBits) | ((bits * 0x2c1b3c6du) >> (32u - kRankBits));
}

// A site holds a plant if its fine rank is below this. Thin paint so keeps a prefix, which is evenly spread.
SWARD_FN uint rankLimit(uint speciesRanks, uint weight) {
    return scaleBy(speciesRanks, weight, kWeightBits);
}

#endif
