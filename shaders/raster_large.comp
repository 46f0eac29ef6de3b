// Scan-converts the pieces of large segments, so that no one group is left with a blade that fills the screen.
// It also sums the tallies. MESHES is for a field that has any.
#version 450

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

void main() {
    if (gl_GlobalInvocationID.x < kTallies) {
        atomicAdd(work.counters.bladesCompute, work.tallies[gl_GlobalInvocationID.x].bladesCompute);
        atomicMin(work.topBand, work.tallies[gl_GlobalInvocationID.x].topBand);
    }
    beginQueue();
    if (gl_GlobalInvocationID.x < min(work.largeCount, view.largeCapacity)) {
        LargePiece piece = largePieces[gl_GlobalInvocationID.x];
        Segment segment;
        if (findSegment(piece.fragment, segment)) {
            uvec4 cover = segmentCover(segment);
            enqueue(segment, uvec4(cover.x, piece.rows & 0xffffu, cover.z, piece.rows >> 16u), piece.fragment);
        }
    }
    walkQueue();
}
