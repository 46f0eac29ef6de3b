// Reads the rasters under a cell. The includer defines a type GroundWords and `uint groundWord(GroundWords, uint)`.
#ifndef SWARD_GRID_GLSL
#define SWARD_GRID_GLSL

#include "cell.glsl"

const uint kGridOne = 1u << kGridBits;

// The four samples round a point, and how far the point is from the first towards the others.
struct Square {
    uvec4 corners;  // Low x low z, high x low z, low x high z, high x high z.
    uvec2 along;    // In 1 / kGridOne.
};

SWARD_FN uvec2 gridPoint(Grid grid, uvec2 point) {
    return grid.corner + uvec2(swardScaleBy(point.x, grid.span.x, 16u), swardScaleBy(point.y, grid.span.y, 16u));
}

// The share `along` of the way from a to b, less a. All but `along` are two's complement.
SWARD_FN uint partOfStep(uint a, uint b, uint along) {
    return uint(swardScaleSigned(int(b - a), int(along), kGridBits));
}

SWARD_FN uint bilinear(Square square) {
    uvec4 c = square.corners;
    uint low = c.x + partOfStep(c.x, c.y, square.along.x);
    uint high = c.z + partOfStep(c.z, c.w, square.along.x);
    return low + partOfStep(low, high, square.along.y);
}

SWARD_FN uint nearest(Square square) {
    bvec2 high = greaterThanEqual(square.along, uvec2(kGridOne / 2u));
    return high.y ? (high.x ? square.corners.w : square.corners.z) : (high.x ? square.corners.y : square.corners.x);
}

SWARD_FN uint maskTexel(Grid grid, GroundWords words, uint index) {
    return (groundWord(words, grid.start + index / 2u) >> (index % 2u * 16u)) & 0xffffu;
}

SWARD_FN Square maskSquare(Grid grid, GroundWords words, uvec2 point) {
    uvec2 p = gridPoint(grid, point);
    uint first = (p.y >> kGridBits) * grid.columns + (p.x >> kGridBits);
    Square square = {
        uvec4(maskTexel(grid, words, first), maskTexel(grid, words, first + 1u),
              maskTexel(grid, words, first + grid.columns), maskTexel(grid, words, first + grid.columns + 1u)),
        p & (kGridOne - 1u)};
    return square;
}

// A hole is a texel that is at least half white.
SWARD_FN bool isHole(uint texel) {
    return texel >= 0x8000u;
}

#endif
