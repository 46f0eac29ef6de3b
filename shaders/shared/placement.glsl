// Where blades grow. All of it is 32-bit integer arithmetic, so that every CPU and GPU gives the same bytes.
//
// Points are Sobol's (0,2)-sequence with Owen scrambling, which spreads every prefix evenly. See Burley,
// "Practical Hash-based Owen Scrambling", JCGT 2020. The scrambling hash's constants are Nathan Vegdahl's.
//
// The includer defines what grid.glsl, facet.glsl and rules.glsl need.
#ifndef SWARD_PLACEMENT_GLSL
#define SWARD_PLACEMENT_GLSL

#include "facet.glsl"
#include "heightfield.glsl"

// Flips each bit by a hash of the bits below it, and returns them in reverse.
SWARD_FN uint scrambledCoordinate(uint digits, uint seed) {
    digits ^= digits * 0x3d20adeau;
    digits = (digits + seed) * ((seed >> 16u) | 1u);
    digits ^= digits * 0x05526c56u;
    digits ^= digits * 0x53a22864u;
    return bitfieldReverse(digits);
}

// A point of the unit square, in 1 / 2^32.
SWARD_FN uvec2 rankPoint(uint seed, uint rank) {
    // Sobol's second dimension is Pascal's triangle modulo 2.
    uint pascal = rank ^ ((rank & 0xaaaaaaaau) >> 1u);
    pascal ^= (pascal & 0xccccccccu) >> 2u;
    pascal ^= (pascal & 0xf0f0f0f0u) >> 4u;
    pascal ^= (pascal & 0xff00ff00u) >> 8u;
    pascal ^= pascal >> 16u;
    return uvec2(scrambledCoordinate(rank, seed), scrambledCoordinate(pascal, swardHash(seed)));
}

// The root in units from the cell's low corner and base.
SWARD_FN uvec3 bladeRoot(Cell cell, GroundWords words, Blade blade) {
    uvec2 point = halvesOf(blade.point);
    if (cell.kind != kMeshCell) return uvec3(point.x, (blade.heightAndWeight >> 12u) << cell.heightShift, point.y);
    uvec3 root = facetPosition(groundFacet(words, cell.facets.x + (blade.heightAndWeight >> 12u)), point);
    return root - uvec3(0u, uint(cell.base) & 0xffffu, 0u);
}

// Where a root is in the patterns of clumps, patches and wind.
SWARD_FN uvec2 rootPlace(Cell cell, uvec3 root) {
    uvec2 map = uvec2(cell.coord) * kSwardCellUnits + uvec2(root.x, root.z);
    uint y = uint(cell.base) + root.y;
    return uvec2(cell.upAxis == 0u ? y : map.x, cell.upAxis == 2u ? y : map.y);
}

// Of the triangle that a blade stands on.
SWARD_FN vec3 surfaceNormal(Cell cell, GroundWords words, Blade blade) {
    if (cell.kind != kMeshCell) return triangleNormal(cell, words, halvesOf(blade.point));
    return facetNormal(groundFacet(words, cell.facets.x + (blade.heightAndWeight >> 12u)));
}

// A rank's site on the ground, before any rule.
struct Footing {
    Blade blade;  // With a weight of 0 if there is no ground there, and otherwise 1.
    int altitude;
    uint slopeSquared;
};

SWARD_FN Footing footingOnMesh(Cell cell, GroundWords words, uint rank) {
    FacetPoint point = facetPoint(cell, words, rankPoint(cell.seed, rank));
    Facet facet = groundFacet(words, cell.facets.x + point.facet);
    Footing footing = {{point.shares.x | (point.shares.y << 16u), (point.facet << 12u) | 1u},
                       facetAltitude(facet, point.shares),
                       facetSlopeSquared(facet)};
    return footing;
}

SWARD_FN Footing footingOnHeights(Cell cell, GroundWords words, uint rank) {
    uvec2 point = rankPoint(cell.seed, rank) >> 16u;
    Footing footing = {{point.x | (point.y << 16u), 0u}, 0, 0u};
    if (any(lessThan(point, cell.low)) || any(greaterThanEqual(point, cell.high))) return footing;
    if (cell.holes.grid.columns > 0u && isHole(nearest(maskSquare(cell.holes, words, point)))) return footing;
    Square square = heightSquare(cell, words, gridPoint(cell.heights, point));
    if (isVoid(square)) return footing;

    // Rounding can take a height a unit or two outside the cell's.
    footing.altitude = clamp(heightAt(square), cell.base, cell.base + int(cell.relief));
    footing.blade.heightAndWeight = ((uint(footing.altitude - cell.base) >> cell.heightShift) << 12u) | 1u;
    footing.slopeSquared = squaredSlope(cell.heights.span, cell.maxRise, square);
    return footing;
}

// The site of one rank of a cell. It does not depend on the species' density.
SWARD_FN Blade scatterBlade(Cell cell, GroundWords words, SwardBook book, uint rank) {
    Footing footing;
    if (cell.kind == kMeshCell) {
        footing = footingOnMesh(cell, words, rank);
    } else {
        footing = footingOnHeights(cell, words, rank);
    }
    Blade blade = footing.blade;
    if (bladeWeight(blade) == 0u) return blade;
    blade.heightAndWeight &= ~1u;

    SwardRules rules = swardPages(book).rules[cell.species];
    uvec3 root = bladeRoot(cell, words, blade);
    uvec2 point = uvec2(root.x, root.z);
    uvec2 place = rootPlace(cell, root);
    if (!swardInTuft(rules, place)) return blade;

    SwardGroundValues ground = {footing.altitude, footing.slopeSquared, 0xffffu, 0u, swardInPatch(rules, place)};
    if (cell.paint.grid.columns > 0u) ground.paint = bilinear(maskSquare(cell.paint, words, point));
    if (cell.cover.grid.columns > 0u) ground.landClass = nearest(maskSquare(cell.cover, words, point));
    uint growth = swardGrowth(book, rules, ground);
    if (cell.cleared != 0u && growth > 0u)
        growth = swardBothShares(growth, swardUncleared(book, cell.coord, point, cell.base + int(root.y)));
    // A mesh's sites are already spread over its surface and not over the map.
    blade.heightAndWeight |= growthWeight(growth, cell.kind == kMeshCell ? 0u : footing.slopeSquared);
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
SWARD_FN uint rankLimit(Cell cell, uint speciesRanks, uint weight) {
    return swardScaleBy(swardScaleBy(speciesRanks, cell.area, kAreaBits), weight, kSwardSlopeBits);
}

#endif
