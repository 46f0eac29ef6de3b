// Scan-converts the meshes' small triangles, a thread to a triangle.
#version 450

#define MESHES
#define TEAM kShortRun  // Most triangles have few rows.
#include "common/raster.glsl"

layout(local_size_x = kBatchSize) in;

shared uint topRow;

void main() {
    if (groupIndex() >= work.triangleGroupCount) return;
    if (gl_LocalInvocationIndex == 0u) topRow = kNoRow;
    clearQueue();
    barrier();
    uint number = groupIndex() * kBatchSize + gl_LocalInvocationIndex;
    Segment segment;
    if (triangleSegment(number, segment)) atomicMin(topRow, submit(0u, segment, 0.0, kMeshFragment + number));
    walkQueue(0u);
    if (gl_LocalInvocationIndex == 0u) atomicMin(work.tallies[tallyIndex()].topRow, topRow);
}
