// Reads the rasters under a cell. The includer defines GroundWords, groundWord() and wholeMaskWord().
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

SWARD_FN uint maskTexel(MaskGrid mask, GroundWords words, uint index) {
    uint word = mask.grid.start + index / 2u;
    return ((mask.count.x > 0u ? wholeMaskWord(words, word) : groundWord(words, word)) >> (index % 2u * 16u)) & 0xffffu;
}

SWARD_FN Square maskSquare(MaskGrid mask, GroundWords words, uvec2 point) {
    uvec2 p = gridPoint(mask.grid, point);
    uvec2 low = p >> kGridBits;
    uvec2 high = low + 1u;
    uint columns = mask.grid.columns;
    if (mask.count.x > 0u) {
        low = uvec2(clamp(mask.first + ivec2(low), ivec2(0), ivec2(mask.count) - 1));
        high = uvec2(clamp(mask.first + ivec2(high), ivec2(0), ivec2(mask.count) - 1));
        columns = mask.count.x;
    }
    Square square = {
        uvec4(maskTexel(mask, words, low.y * columns + low.x), maskTexel(mask, words, low.y * columns + high.x),
              maskTexel(mask, words, high.y * columns + low.x), maskTexel(mask, words, high.y * columns + high.x)),
        p & (kGridOne - 1u)};
    return square;
}

// A hole is a texel that is at least half white.
SWARD_FN bool isHole(uint texel) {
    return texel >= 0x8000u;
}

#endif
