// Culls the sources of plants and numbers the batches of those that are left. One group does all the blades, from near
// to far, and a second all the meshes, so the numbers never depend on timing. It also clears what later passes count.
#version 450

#include "common/demand.glsl"
#include "common/scan.glsl"

shared uint sourcesDrawn;

bool isForMeshes() {
    return kHasModels && gl_WorkGroupID.x == 1u;
}

uint firstStart() {
    return isForMeshes() ? view.meshes.sourceStarts : 0u;
}

uint batchCapacity() {
    return isForMeshes() ? view.meshes.batchCapacity : view.batchCapacity;
}

// Leaves each source's own count in `starts`.
Sums countBatches(uvec2 run, float budget, out bool fits) {
    uvec2 sum = uvec2(0u);
    for (uint i = run.x; i < run.y; ++i) {
        uvec2 demand = isForMeshes() ? meshDemand(i, budget) : bladeDemand(i, budget);
        starts[firstStart() + i] = demand.x;
        sum = uvec2(sum.x + demand.x, min(sum.y + demand.y, kMaxTriangleGroups));
    }
    Sums sums = scanGroup(sum.x);
    fits = sums.total <= batchCapacity();
    if (isForMeshes() && scanGroup(sum.y).total > view.meshes.groupCapacity) fits = false;
    return sums;
}

// The largest budget whose batches fit.
float fittingBudget(uvec2 run) {
    vec2 exponents = vec2(-32.0, 0.0);
    for (uint i = 0u; i < 12u; ++i) {
        float middle = 0.5 * (exponents.x + exponents.y);
        bool fits;
        countBatches(run, exp2(middle), fits);
        exponents = fits ? vec2(middle, exponents.y) : vec2(exponents.x, middle);
    }
    return exp2(exponents.x);
}

void clearTallies() {
    for (uint i = gl_LocalInvocationIndex; i < kMaxStrips; i += gl_WorkGroupSize.x) {
        work.strips[i].top = view.size.y;
        work.strips[i].bottom = 0u;
        work.strips[i].viewSize = view.size;
        if (i >= kTallies) continue;
        work.tallies[i].bladesCompute = 0u;
        work.tallies[i].topBand = view.size.y;
    }
}

void main() {
    if (gl_LocalInvocationIndex == 0u) sourcesDrawn = 0u;
    if (!isForMeshes()) clearTallies();

    uvec2 run = threadRun(isForMeshes() ? view.meshes.sourceCount : view.entryCount);
    float budget = 1.0;
    bool fits;
    Sums sums = countBatches(run, budget, fits);
    uint wanted = sums.total;
    if (!fits && view.part == kWhole) {
        budget = fittingBudget(run);
        sums = countBatches(run, budget, fits);
    }

    uint start = sums.before;
    uint drawn = 0u;
    for (uint i = firstStart() + run.x; i < firstStart() + run.y; ++i) {
        uint batches = starts[i];
        starts[i] = start;
        start += batches;
        drawn += min(batches, 1u);
    }
    if (drawn > 0u) atomicAdd(sourcesDrawn, drawn);
    barrier();
    if (gl_LocalInvocationIndex != 0u) return;

    uint first = view.part == kWhole ? 0u : min(view.part * batchCapacity(), sums.total);
    uint batches = min(sums.total - first, batchCapacity());
    if (isForMeshes()) {
        work.meshGroups = dispatchOf(batches);
        work.meshCounters = MeshCounters(batches, wanted - first - batches, 0u, 0u, 0u, 0u);
        work.meshRange = meshRangeShare(budget);
        work.firstMeshBatch = first;
        work.meshBatchCount = batches;
        return;
    }
    work.bladeGroups = dispatchOf(batches);
    work.largeGroups = uvec4(1u, 1u, 1u, 0u);
    work.counters = Counters(sourcesDrawn, batches, wanted - first - batches, 0u, uint[](0u, 0u, 0u, 0u, 0u));
    work.budget = budget;
    work.firstBatch = first;
    work.batchCount = batches;
    work.largeCount = 0u;
    work.hardwareBatches = 0u;
    work.topBand = view.size.y;
}
