// Scan-converts the pieces of large segments, so that no one group is left with a blade that fills the screen.
// It also sums the tallies. MESHES is for a field that has any.
#version 450

#define TEAM kRunRows
#include "common/raster.glsl"

layout(local_size_x = kBatchSize) in;

bool findSegment(uint fragment, out Segment segment) {
#ifdef MESHES
    if (isMeshFragment(fragment)) return triangleSegment(fragment - kMeshFragment, segment);
#endif
    Posed blade = unpackBlade(posed[fragmentBlade(fragment)]);
    uint joint = fragmentSegment(fragment);
    segment = segmentOf(project(blade), jointAt(blade.ribbon, joint), jointAt(blade.ribbon, joint + 1u));
    return true;
}

void sum(Tally tally) {
    atomicAdd(work.counters.bladesCompute, tally.bladesCompute);
    // Later passes look no more than a tile above the grass.
    uint topTile = max(tally.topRow / (kSamples * kShadeTile.y), 1u) - 1u;
    if (tally.topRow != kNoRow) atomicMax(work.tileGroups.y, tilesIn(view.size).y - topTile);
}

void main() {
    if (gl_GlobalInvocationID.x < kTallies && isFirstSweep()) sum(work.tallies[gl_GlobalInvocationID.x]);
    clearQueue();
    barrier();
    uint index = gl_WorkGroupID.x * kPiecesPerGroup + gl_LocalInvocationIndex;
    if (gl_LocalInvocationIndex < kPiecesPerGroup && index < min(work.largeCount, view.largeCapacity)) {
        LargePiece piece = largePieces[index];
        Segment segment;
        if (findSegment(piece.fragment, segment)) {
            uvec2 rows = halvesOf(piece.rows);
            enqueue(0u, segment, segmentCover(segment), uvec2(rows.x, rows.x + rows.y), piece.fragment);
        }
    }
    walkQueue(0u);
}
