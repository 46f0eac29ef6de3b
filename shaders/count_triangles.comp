// Numbers the groups of triangles of every batch of meshes, and writes the dispatch and the draw for them.
#version 450

#include "common/scan.glsl"
#include "common/view.glsl"

shared uint totals[5];  // Tufts, scattered and placed meshes, triangles, and batches that did not fit.

void main() {
    MeshParams meshes = view.meshes;
    if (gl_LocalInvocationIndex < 5u) totals[gl_LocalInvocationIndex] = 0u;
    uvec2 run = threadRun(work.meshBatchCount);
    uint sum = 0u;
    for (uint i = run.x; i < run.y; ++i)
        sum = min(sum + batchesFor(starts[meshes.batchTriangles + i]), kMaxTriangleGroups + 1u);
    Sums sums = scanGroup(sum);

    uint start = sums.before;
    uvec4 drawn = uvec4(0u);
    uint refused = 0u;
    for (uint i = run.x; i < run.y; ++i) {
        uint triangles = starts[meshes.batchTriangles + i];
        uint tier = starts[meshes.batchMeshes + i] >> 8u;
        starts[meshes.batchStarts + i] = min(start, meshes.groupCapacity);
        start = min(start + batchesFor(triangles), kMaxTriangleGroups + 1u);
        if (start <= meshes.groupCapacity) {
            uvec3 ofTier = uvec3(equal(uvec3(tier), uvec3(kSwardPatchTier, kSwardScatteredTier, kSwardPlacedTier)));
            drawn += uvec4(ofTier * (starts[meshes.batchMeshes + i] & 0xffu), triangles);
        } else if (triangles > 0u) {
            starts[meshes.batchTriangles + i] = 0u;
            ++refused;
        }
    }
    for (int i = 0; i < 5; ++i) {
        uint own = i < 4 ? drawn[i] : refused;
        if (own > 0u) atomicAdd(totals[i], own);
    }
    barrier();
    if (gl_LocalInvocationIndex != 0u) return;

    uint groups = min(sums.total, meshes.groupCapacity);
    work.triangleGroupCount = groups;
    work.triangleGroups = dispatchOf(groups);
    work.meshDraw = uvec4(3u * kBatchSize * groups, 1u, 0u, 0u);
    work.meshCounters =
        MeshCounters(work.meshCounters.batches - totals[4], work.meshCounters.batchesRefused + totals[4], totals[0],
                     totals[1], totals[2], totals[3]);
}
