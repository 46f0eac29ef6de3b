// How much grows beside clearings. Circles and paths are strokes round edges, and a point is in a polygon if the edges
// on its +x side wind round it. The includer defines SwardBook and swardPages().
#ifndef SWARD_CLEARING_GLSL
#define SWARD_CLEARING_GLSL

#include "rulebook.glsl"

SWARD_FN bool swardNodeHolds(SwardClearingNode node, ivec2 cell) {
    return all(greaterThanEqual(cell, node.lowCell)) && all(lessThanEqual(cell, node.highCell));
}

// Along an edge from its start, and across it towards what is +z for an edge along +x.
SWARD_FN ivec2 swardEdgeOffset(SwardClearingNode edge, ivec2 offset) {
    return ivec2(swardScaleSigned(offset.x, edge.direction.x, 30u) + swardScaleSigned(offset.y, edge.direction.y, 30u),
                 swardScaleSigned(offset.y, edge.direction.x, 30u) - swardScaleSigned(offset.x, edge.direction.y, 30u));
}

SWARD_FN uint swardBesideEdge(SwardClearingNode edge, ivec2 offset) {
    uvec2 gap = uvec2(max(max(-offset.x, offset.x - edge.extent), 0), abs(offset.y));
    uint longer = max(gap.x, gap.y);
    if (longer > edge.radius + edge.softness) return kSwardAll;
    uint shift = uint(max(findMSB(longer) - 14, 0));
    gap >>= shift;
    uint away = max(swardFloorSqrt(gap.x * gap.x + gap.y * gap.y) << shift, longer);
    return away <= edge.radius ? 0u : swardShareOf(away - edge.radius, max(edge.softness, 1u));
}

// The share of plants that clearings leave at a point of a cell, `height` units up.
SWARD_FN uint swardUncleared(SwardBook book, ivec2 cell, uvec2 point, int height) {
    uvec2 place = uvec2(cell) * kSwardCellUnits + point;
    uint share = kSwardAll;
    int winding = 0;
    uint count = swardPages(book).clearings[0].next;
    for (uint i = 0u; i < count && share > 0u;) {
        SwardClearingNode node = swardPages(book).clearings[i];
        bool near = swardNodeHolds(node, cell) && height >= node.heights.x && height <= node.heights.y;
        i = near ? i + 1u : node.next;
        // Each polygon's winding is its own.
        if (node.kind == kSwardShape && winding != 0) return 0u;
        if (!near || node.kind < kSwardStroke) continue;
        ivec2 fromStart = ivec2(place - node.start);
        ivec2 offset = swardEdgeOffset(node, fromStart);
        share = min(share, swardBesideEdge(node, offset));
        bool crosses = (fromStart.y >= 0) != (fromStart.y >= node.rise) && (offset.y > 0) == (node.rise > 0);
        if (crosses && node.kind == kSwardPolygonEdge) winding += node.rise > 0 ? 1 : -1;
    }
    return winding == 0 ? share : 0u;
}

#endif
