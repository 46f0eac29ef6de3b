// How trails and lasting marks are stored. Each kind is a sheet: a hash table of squares of the map, followed by their
// pages. Samples are 1/8 m apart, and a page repeats its neighbours' first row and column, so one lookup finds all four
// round a point.
#ifndef SWARD_MARKS_GLSL
#define SWARD_MARKS_GLSL

#include "noise.glsl"

const uint kSwardTrailSheet = 0u;
const uint kSwardLastingSheet = 1u;
const uint kSwardSheets = 2u;

const float kSwardMarkSamples = 8.0f;  // A metre.

// A sheet is counted in pairs of words. A slot of its table is two pairs: a square's coordinates, then its tag and its
// content. No tag is 0 but an empty slot's. The content is twice the page's first pair, or kSwardEvenSquare and a
// sample that the whole square has.
struct SwardSheet {
    uint start;     // In its buffer.
    uint slotMask;  // 0 if it has no squares.
    uvec2 unused;
};

const uint kSwardEvenSquare = 1u;

struct SwardMarks {
    SwardSheet trails;
    SwardSheet lasting;
    uint clock;     // In ticks. It wraps round.
    float tallest;  // No plant feels a body that is higher above its root.
    uint windCount;
    uint unused;
};

SWARD_FN uint swardFirstSlot(ivec2 coord, uint tag) {
    return swardHash(uint(coord.x) * 0x9e3779b9u + uint(coord.y) * 0x85ebca6bu + tag);
}

// A trail's square is 1 m across and holds the plants that are rooted in one 4 m storey. Each sample is a pair: the
// tick at which a body was last there, and how low its underside came. That ceiling is taken to rise from then on at
// each species' own rate, so recovery is a function of time and needs no pass.
const uint kSwardTrailSide = 9u;
const float kSwardTicksPerSecond = 1024.0f;
const float kSwardStorey = 4.0f;
const float kSwardCeilingSteps = 256.0f;  // A metre.
const uint kSwardDeepest = 2047u;         // The depth of a ceiling at the storey's floor. An untouched sample has 0.
const float kSwardTopSteps = 7.0f;        // A metre, for the body's top. Plants rooted above that are on another floor.

SWARD_FN uint swardPackPress(uint depth, uint top, uint directionBits) {
    return depth | (top << 11u) | directionBits;
}

SWARD_FN uint swardPressDepth(uint press) {
    return press & kSwardDeepest;
}

SWARD_FN float swardPressTop(uint press) {
    return float((press >> 11u) & 31u) / kSwardTopSteps;
}

// Both kinds of sample hold a direction, of length up to 1, in their high half.
SWARD_FN uint swardPackLean(vec2 lean) {
    return ((uint(int(lean.x * 127.0f + 256.5f)) & 0xffu) << 16u) | (uint(int(lean.y * 127.0f + 256.5f)) << 24u);
}

SWARD_FN vec2 swardUnpackLean(uint bits) {
    return vec2(float(int(bits << 8u) >> 24), float(int(bits) >> 24)) / 127.0f;
}

// Trails lie across the axis that is nearest to up. A face is that axis, plus 3 if up runs against it.
SWARD_FN uint swardFaceOf(vec3 up) {
    vec3 size = abs(up);
    uint axis = size.y >= max(size.x, size.z) ? 1u : size.x >= size.z ? 0u : 2u;
    return axis + ((axis == 0u ? up.x : axis == 1u ? up.y : up.z) < 0.0f ? 3u : 0u);
}

// Swaps a face's axis with y. It is its own inverse.
#define SWARD_ON_FACE(Vector, v, face) \
    ((face) % 3u == 1u ? (v) : (face) % 3u == 0u ? Vector((v).y, (v).x, (v).z) : Vector((v).x, (v).z, (v).y))

// Storey 0 runs from -2 m to 2 m, so that flat ground at 0 is in one.
const int kSwardStoreyShift = 2;

SWARD_FN uint swardTrailTag(int storey, uint face) {
    return (uint(storey) << 3u) | (face + 1u);
}

// A square of lasting marks is a cell. Its page starts with the least and greatest height of the ground that it is
// for, as floats. Each sample is a word: 7 bits of scorch above kSwardEvenSquare, a byte of cut, and a lean.
const uint kSwardLastingSide = 33u;
const uint kSwardLastingTag = 1u;
const float kSwardHighestCut = 4.0f;

SWARD_FN float swardScorchOf(uint word) {
    return float((word >> 1u) & 127u) / 127.0f;
}

SWARD_FN float swardCutOf(uint word) {
    float root = 1.0f - float((word >> 8u) & 255u) / 255.0f;
    return (word & 0xff00u) == 0u ? 1e6f : kSwardHighestCut * root * root;
}

#endif
