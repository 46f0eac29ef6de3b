// Cells and the blades in them, as they are stored.
#ifndef SWARD_CELL_GLSL
#define SWARD_CELL_GLSL

#include "rulebook.glsl"

// Blades are cached in pages, and culled in batches, of this many consecutive ranks.
const uint kBatchSize = 64u;

// Bits of fraction in grid coordinates, ranks and a cell's area.
const uint kGridBits = 20u;
const uint kRankBits = 12u;
const uint kAreaBits = 24u;

const uint kFullWeight = 1u << kSwardSlopeBits;
const uint kMaxWeight = 4u * kFullWeight - 1u;  // The surface of a 75 degree slope.

// The height of a sample with no data.
const uint kNoHeight = 0x80000000u;

// What a cell's ground is.
const uint kHeightsCell = 0u;
const uint kMeshCell = 1u;
const uint kUnreadCell = 2u;  // Heights that are still in the host's image.

// The samples of one raster that lie under a cell. Heights take a word each, and texels of masks half of one.
struct Grid {
    uvec2 corner;  // The cell's low corner, in samples from the first. It wraps round if that is negative.
    uvec2 span;    // Samples across the cell.
    uint columns;  // 0 if there is no such raster.
    uint start;    // The word that holds the first sample.
};

// The texels of a mask that lie under a cell. A fine mask is not in the cell's words but whole in a buffer of its own.
struct MaskGrid {
    Grid grid;
    ivec2 first;  // For such a mask, the cell's first texel, which may be past the edge,
    uvec2 count;  // and its columns and rows. Otherwise 0.
};

// A triangle of a mesh, or the piece of one that lies in a cell's cube. Corners are in units from the cube's.
struct Facet {
    uvec2 firstTwo;  // Corners: x in the low half and z in the high.
    uint third;
    uint heightsOfTwo;
    uint heightAndSlope;  // Of the third corner, and of the triangle.
    int altitude;         // Of the first corner.
    uint altitudeSteps;   // To the other two, in 8 units, as signed halves.
    uint areaBefore;      // The share of its cell that earlier facets cover, out of 2^32.
};

// A patch of ground under one species. With its ground words and the rulebook, it is all that placement needs.
struct Cell {
    ivec2 coord;  // In cells from the world's origin.
    uvec2 low;    // The part that is on the ground, in units.
    uvec2 high;
    uvec2 maxRise;      // Steps between height samples that are certainly steeper than kSwardSteepest.
    ivec2 firstHeight;  // Where its samples start in their raster.
    uvec2 facets;       // For a mesh, the first and how many.
    Grid heights;       // In units, as two's complement.
    MaskGrid holes;
    MaskGrid paint;
    MaskGrid cover;
    // The smoothed ground's normal at each corner, in the order of Square::corners: x and z as 16-bit fractions.
    uvec2 lowNormals;
    uvec2 highNormals;
    uint kind;
    uint heightRows;
    uint flips;        // Bit n: squares whose column plus row is n modulo 2 have the other diagonal.
    uint upAxis;       // 0 to 2 for x to z: the nearest to up. Patterns lie across it.
    uint area;         // Its surface if it is a mesh, in cells, up to 4. Otherwise 1.
    uint cleared;      // 0 if no clearing comes near.
    int base;          // No root is lower.
    uint relief;       // No root is higher above the base.
    uint heightShift;  // Low bits that a stored height drops to fit its 20.
    uint mostGrowth;   // No site has a greater swardGrowth(),
    uint maxWeight;    // or weight.
    uint seed;
    uint species;
    uint unused;
};

struct Blade {
    uint point;  // x in the low half and z in the high half; on a mesh, the shares of its facet's later corners.
    // 20 bits of height, or of facet, above 12. A weight of 0 is bare ground.
    uint heightAndWeight;
};

SWARD_FN uint bladeWeight(Blade blade) {
    return blade.heightAndWeight & 0xfffu;
}

SWARD_FN uvec2 halvesOf(uint word) {
    return uvec2(word & 0xffffu, word >> 16u);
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

// How the host's image holds heights.
struct HeightScale {
    float scale;
    float offset;
    uint entryCount;
};

#endif
