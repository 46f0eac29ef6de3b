// Scan-converts the meshes' small triangles, a thread to a triangle.
#version 450

#define MESHES
#include "common/raster.glsl"

layout(local_size_x = kBatchSize) in;

shared uint topBand;

void main() {
    if (groupIndex() >= work.triangleGroupCount) return;
    if (gl_LocalInvocationIndex == 0u) topBand = view.size.y;
    beginQueue();
    uint number = groupIndex() * kBatchSize + gl_LocalInvocationIndex;
    Segment segment;
    if (triangleSegment(number, segment)) atomicMin(topBand, submit(segment, kMeshFragment + number));
    walkQueue();
    if (gl_LocalInvocationIndex == 0u) atomicMin(work.tallies[groupIndex() % kTallies].topBand, topBand);
}
