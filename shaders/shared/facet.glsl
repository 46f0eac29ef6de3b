// Points on the facets of a mesh cell. The includer defines GroundWords and `Facet groundFacet(GroundWords, uint)`.
#ifndef SWARD_FACET_GLSL
#define SWARD_FACET_GLSL

#include "cell.glsl"

// A facet of a cell, and the shares of its second and third corners.
struct FacetPoint {
    uint facet;
    uvec2 shares;
};

// Maps the unit square onto a cell's facets, keeping area: x picks a facet by its share and then goes from its first
// corner to the opposite edge, and y goes along that edge. Points that were evenly spread stay so.
SWARD_FN FacetPoint facetPoint(Cell cell, GroundWords words, uvec2 square) {
    uint facet = 0u;
    for (uint stride = 1u << uint(findMSB(cell.facets.y)); stride > 0u; stride /= 2u) {
        uint next = facet + stride;
        if (next < cell.facets.y && groundFacet(words, cell.facets.x + next).areaBefore <= square.x) facet = next;
    }
    uint first = groundFacet(words, cell.facets.x + facet).areaBefore;
    uint end = facet + 1u < cell.facets.y ? groundFacet(words, cell.facets.x + facet + 1u).areaBefore : 0xffffffffu;
    uint outward = min(2u * swardFloorSqrt(swardShareOf(square.x - first, end - first) << 14u) + 1u, kSwardAll - 1u);
    uint third = swardBothShares(outward, square.y >> 16u);
    FacetPoint point = {facet, uvec2(outward - third, third)};
    return point;
}

SWARD_FN uvec3 facetCorner(Facet facet, uint corner) {
    uvec2 map = halvesOf(corner == 0u ? facet.firstTwo.x : corner == 1u ? facet.firstTwo.y : facet.third);
    uint heights = corner == 2u ? facet.heightAndSlope : facet.heightsOfTwo >> (16u * corner);
    return uvec3(map.x, heights & 0xffffu, map.y);
}

// In units from its cube's corner.
SWARD_FN uvec3 facetPosition(Facet facet, uvec2 shares) {
    return (facetCorner(facet, 0u) * (kSwardAll - shares.x - shares.y) + facetCorner(facet, 1u) * shares.x +
            facetCorner(facet, 2u) * shares.y + kSwardAll / 2u) >>
           16u;
}

SWARD_FN int facetAltitude(Facet facet, uvec2 shares) {
    return facet.altitude + swardScaleSigned(int(facet.altitudeSteps << 16u) >> 16, int(shares.x), 13u) +
           swardScaleSigned(int(facet.altitudeSteps) >> 16, int(shares.y), 13u);
}

SWARD_FN uint facetSlopeSquared(Facet facet) {
    return (facet.heightAndSlope >> 16u) * (facet.heightAndSlope >> 16u);
}

SWARD_FN vec3 facetNormal(Facet facet) {
    vec3 first = vec3(facetCorner(facet, 0u));
    return normalize(cross(vec3(facetCorner(facet, 1u)) - first, vec3(facetCorner(facet, 2u)) - first) + 1e-6f);
}

#endif
