// What the passes of a view tell each other, and what the CPU tells them.
#ifndef SWARD_VIEW_GLSL
#define SWARD_VIEW_GLSL

#include "patch.glsl"
#include "result.glsl"

// The hardware draws blades in classes of up to 16, 8, 4, 2 and 1 segments, this many to an instance.
const uint kSegmentClasses = 5u;
const uint kBladesPerInstance = 256u;
// A vertex index is a blade above these bits, then a joint, then a side.
const uint kCornerBits = 6u;

// The compute rasteriser's result is drawn as upright strips that each span the rows with grass in them.
const uint kStripWidth = 128u;
const uint kMaxStrips = 128u;
const uvec2 kShadeTile = uvec2(16u, 8u);

// Rows of samples in a run of the visibility buffer, with one sample a pixel and with four.
const uint kShortRun = 4u;
const uint kLongRun = 8u;
const uint kNoRow = 0xffffffffu;

// The entry of every so many batches of blades is noted, to shorten the search for the rest.
const uint kSignpostBatches = 16u;

// Groups in a row of a dispatch. Devices need not allow more than 65,535.
const uint kDispatchRow = 32768u;

// ViewParams::hardwareWidth when the hardware draws nothing. At 0 it draws everything, meshes too.
const float kNoHardware = 1e30f;

// Without 64-bit atomics, the compute rasteriser goes over everything twice: for each sample's nearness, and then for
// the fragment that has it. This is a push constant.
const uint kNearnessSweep = 0u;

// ViewParams::part when the view is not drawn in parts.
const uint kWhole = 0xffffffffu;

// The host's depth is reduced to the farthest in tiles of this many pixels, and in blocks of this many tiles.
const uint kDepthTile = 16u;
const uint kDepthBlock = 4u;

// Triangles are drawn in groups of kBatchSize, and no view draws more groups than this.
const uint kMaxTriangleGroups = 1u << 22u;

// Meshes come from sources: patch sites, then placed cells, then ring entries.
struct MeshParams {
    PatchParams patches;
    uint placedCellCount;
    uint sourceCount;
    uint batchCapacity;
    uint groupCapacity;
    // Where tables are in the buffer of starts: each source's first batch, each batch's first group of triangles, its
    // triangles, its meshes and tier, and each mesh's first triangle in its batch.
    uint sourceStarts;
    uint batchStarts;
    uint batchTriangles;
    uint batchMeshes;
    uint meshStarts;
    float smallest;
    float rangeScale;
    uint earlierStart;  // See earlierMeshes.
};

// "Local" is metres from a cell corner near the eye. "Screen" is x and y in pixels and z as nearness, which falls
// from 1 at the near plane to 0 at the far one whatever the host's depth order.
struct ViewParams {
    mat4 screenFromLocal;
    mat4 localFromScreen;
    mat4 earlierFromLocal;  // To the last frame's screen, with this one's jitter.
    vec4 planes[6];         // Of the frustum, facing in.
    vec4 eye;               // Its position and 1, or for an orthographic view the way to it and 0.
    vec3 viewerFromLocal;   // Add it to get a position as SwardFrame has them.
    int originHeight;
    ivec2 originCell;
    uvec2 size;
    uint entryCount;
    uint batchCapacity;
    uint largeCapacity;
    uint part;
    ivec2 corner;  // Of the viewport, in the target.
    uint shown;    // Tiers.
    float hardwareWidth;
    uvec2 depthBlocks;  // 0 if nothing is to be hidden.
    uint depthStart;    // In the buffer of starts: the blocks, and then the tiles.
    uint signposts;     // Likewise: see kSignpostBatches.
    uvec2 seenSources;  // Likewise: lists, in no order, of the sources of blades and of meshes that ask for room.
    float veilDepth;
    uint unused;
    MeshParams meshes;
};

struct Counters {
    uint cellsDrawn;
    uint batches;
    uint batchesRefused;
    uint bladesCompute;
    uint segmentsRefused;
    uint bladesHardware[kSegmentClasses];
};

struct MeshCounters {
    uint batches;
    uint batchesRefused;
    uint tufts;
    uint scattered;
    uint placed;
    uint triangles;
};

// See sward::WorkDone.
struct CensusTally {
    uint segments;
    uint samplesCovered;
    uint pixelsFilled;
    uint fragmentsBehind;
};

// Atomic operations on one 128-byte line of memory take turns, and reads of it wait behind them. So what every group
// adds to is spread over several lines, and lies apart from what every group reads.
const uint kTallies = 32u;

// What the CPU reads back.
struct Report {
    Counters blades;
    MeshCounters meshes;
};

// VkDrawIndexedIndirectCommand.
struct DrawCommand {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    int vertexOffset;
    uint firstInstance;
};

struct Tally {
    uint bladesCompute;
    uint topRow;
    CensusTally census;
    uint unused[26];
};

// Its rows that hold grass.
struct Strip {
    uint top;
    uint bottom;
    uvec2 viewSize;
    uint unused[28];
};

struct Work {
    uvec4 bladeGroups;  // This and the other groups are dispatches.
    uvec4 listGroups;
    uvec4 meshGroups;
    uvec4 triangleGroups;
    uvec4 meshDraw;   // A VkDrawIndirectCommand.
    float meshRange;  // What multiplies the meshes' ranges.
    uint firstMeshBatch;
    uint meshBatchCount;
    uint triangleGroupCount;
    float budget;  // See swardThinning().
    uint firstBatch;
    uint batchCount;
    uint unused0;
    uvec4 tileGroups;

    uvec4 largeGroups;
    uvec2 overflow;  // For each sweep, the steps that the list had no room for, in kOverflowSteps.
    uint largeCount;
    uint unused1[25];

    uvec2 seenCounts;  // See ViewParams::seenSources. They are 0 between frames.
    uint unused2[30];

    Tally tallies[kTallies];
    Strip strips[kMaxStrips];

    Counters counters;
    MeshCounters meshCounters;
    uint hardwareBatches;  // No later batch has a blade for the hardware.
    uint listStart[kSegmentClasses];
    DrawCommand draws[kSegmentClasses];
};

SWARD_FN uint classSegments(uint segmentClass) {
    return 16u >> segmentClass;
}

// Classes follow each other in the index buffer.
SWARD_FN uint classFirstIndex(uint segmentClass) {
    return 6u * kBladesPerInstance * (32u - 2u * classSegments(segmentClass));
}

SWARD_FN uvec2 tilesIn(uvec2 size) {
    return (size + kShadeTile - 1u) / kShadeTile;
}

SWARD_FN uvec4 dispatchOf(uint groups) {
    return uvec4(min(groups, kDispatchRow), (groups + kDispatchRow - 1u) / kDispatchRow, 1u, 0u);
}

// A ribbon and its shading, packed. See common/posed.glsl.
struct PosedBlade {
    uvec4 first;
    uvec4 second;
};

// A mesh that is to be drawn. See common/posed_mesh.glsl.
struct PosedMesh {
    vec3 root;
    uint firstTriangle;
    uvec2 rotation;
    float scale;
    uint push;     // Half floats in the model,
    uint footing;  // as these are.
    uint tint;     // Its alpha is a random byte.
    uint shading;
    uint kind;  // The MeshModel of a placed plant. Otherwise 0.
};

// Some rows of a large segment or triangle.
struct LargePiece {
    uint fragment;
    uint rows;  // The first in the low half, and how many in the high half.
};

// The blades of one batch that the hardware draws in one class.
struct ClassBatch {
    uvec2 lanes;  // A bit for each.
    uint before;  // Where they start in the hardware's list.
    uint unused;
};

#endif
