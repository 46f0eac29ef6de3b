// Cells and the blades in them, as they are stored.
#ifndef SWARD_CELL_GLSL
#define SWARD_CELL_GLSL

#include "prelude.glsl"

// A cell is 2^16 units of 1/16,384 m across.
const uint kCellUnits = 65536u;
const float kCellSize = 4.0f;

// Blades are cached in pages, and culled in batches, of this many consecutive ranks.
const uint kBatchSize = 64u;

// Bits of fraction in grid coordinates, ranks and weights.
const uint kGridBits = 20u;
const uint kRankBits = 12u;
const uint kWeightBits = 10u;

const uint kFullWeight = 1u << kWeightBits;
const uint kMaxWeight = 4u * kFullWeight - 1u;  // The surface of a 75 degree slope.
const uint kSteepest = 30u * kFullWeight;

// The samples of one raster that lie under a cell.
struct Grid {
    uvec2 corner;  // The cell's low corner, in samples from the first. It wraps round if that is negative.
    uvec2 span;    // Samples across the cell.
    uint columns;  // 0 if there is no such raster.
    uint start;    // The word that holds the first sample.
};

// A patch of ground under one species. With its ground words, it is all that placement needs.
struct Cell {
    ivec2 coord;  // In cells from the world's origin.
    uvec2 low;    // The part that is on the terrain, in units.
    uvec2 high;
    uvec2 maxRise;  // Steps between height samples that are certainly steeper than kSteepest.
    Grid heights;   // In units, as two's complement.
    Grid paint;
    uvec2 clumpWave;  // These three are the species'.
    uint clumpSalt;
    uint tuftShare;
    // The smoothed ground's normal at each corner, in the order of Square::corners: x and z as 16-bit fractions.
    uvec2 lowNormals;
    uvec2 highNormals;
    int base;          // No root is lower.
    uint relief;       // No root is higher above the base.
    uint heightShift;  // Low bits that a stored height drops to fit its 20.
    uint maxSlopeSquared;
    uint maxWeight;  // No site has more.
    uint seed;
    uint species;
    uint unused;
};

struct Blade {
    uint point;            // x in the low half, z in the high half.
    uint heightAndWeight;  // 20 bits above 12. A weight of 0 is bare ground.
};

SWARD_FN uint bladeWeight(Blade blade) {
    return blade.heightAndWeight & 0xfffu;
}

// The root in units from the cell's low corner and base.
SWARD_FN uvec3 bladeRoot(Cell cell, Blade blade) {
    return uvec3(blade.point & 0xffffu, (blade.heightAndWeight >> 12u) << cell.heightShift, blade.point >> 16u);
}

SWARD_FN vec3 groundNormal(Cell cell, Blade blade) {
    vec2 along = unpackUnorm2x16(blade.point);
    vec2 level = mix(mix(unpackSnorm2x16(cell.lowNormals.x), unpackSnorm2x16(cell.lowNormals.y), along.x),
                     mix(unpackSnorm2x16(cell.highNormals.x), unpackSnorm2x16(cell.highNormals.y), along.x), along.y);
    return vec3(level.x, sqrt(max(1.0f - dot(level, level), 0.0f)), level.y);
}

SWARD_FN uvec2 bladePlace(Cell cell, Blade blade) {
    return uvec2(cell.coord) * kCellUnits + uvec2(blade.point & 0xffffu, blade.point >> 16u);
}

// A resident cell. The list of these runs from near to far.
struct RingEntry {
    uint slot;
    uint firstPage;  // Its cached pages are listed in the directory from here,
    uint pageCount;  // and hold this many batches of its lowest ranks.
};

// One batch for the scatter pass.
struct ScatterJob {
    uint slot;
    uint firstRank;
    uint page;
};

#endif
