// Numbers the batches that cull_cells.comp left, and thins them if there are too many. One group does all the blades,
// from near to far, and a second all the meshes, so the numbers never depend on timing. It also clears what later
// passes count.
#version 450

// Threads read what others of their group wrote.
#define ACCESS restrict coherent
#include "common/demand.glsl"
#include "common/scan.glsl"

const uint kBisections = 12u;

shared uvec2 demands[kBisections + 1u];

uint batchCapacity() {
    return isForMeshes() ? view.meshes.batchCapacity : view.batchCapacity;
}

uint seenWord(uint seen, uint word) {
    return starts[view.seenSources[gl_WorkGroupID.y] + 2u * seen + word];
}

// Sums the threads' demands, once for each `trial`.
bool fits(uint trial, uvec2 demand) {
    atomicAdd(demands[trial].x, demand.x);
    if (isForMeshes()) atomicAdd(demands[trial].y, min(demand.y, kMaxTriangleGroups));
    barrier();
    return demands[trial].x <= batchCapacity() && (!isForMeshes() || demands[trial].y <= view.meshes.groupCapacity);
}

// Leaves each source's count in `starts`, and returns the sum of this thread's.
uvec2 recount(uint seenCount, float budget) {
    uvec2 sum = uvec2(0u);
    for (uint i = gl_LocalInvocationIndex; i < seenCount; i += gl_WorkGroupSize.x) {
        uvec2 demand = demandOf(seenWord(i, 0u), budget);
        starts[firstStart() + seenWord(i, 0u)] = demand.x;
        sum = uvec2(sum.x + demand.x, min(sum.y + demand.y, kMaxTriangleGroups));
    }
    return sum;
}

// Finds the largest budget whose batches fit, and leaves their counts in `starts`.
float thinToFit(uint seenCount) {
    uvec2 sum = uvec2(0u);
    for (uint i = gl_LocalInvocationIndex; i < seenCount; i += gl_WorkGroupSize.x)
        sum = uvec2(sum.x + starts[firstStart() + seenWord(i, 0u)], min(sum.y + seenWord(i, 1u), kMaxTriangleGroups));
    if (fits(kBisections, sum) || view.part != kWhole) return 1.0;

    vec2 exponents = vec2(-32.0, 0.0);
    for (uint i = 0u; i <= kBisections; ++i) {
        float middle = i < kBisections ? 0.5 * (exponents.x + exponents.y) : exponents.x;
        sum = recount(seenCount, exp2(middle));
        if (i < kBisections) exponents = fits(i, sum) ? vec2(middle, exponents.y) : vec2(exponents.x, middle);
    }
    memoryBarrierBuffer();
    barrier();
    return exp2(exponents.x);
}

void clearTallies() {
    for (uint i = gl_LocalInvocationIndex; i < kMaxStrips; i += gl_WorkGroupSize.x) {
        work.strips[i].top = view.size.y;
        work.strips[i].bottom = 0u;
        work.strips[i].viewSize = view.size;
        if (i >= kTallies) continue;
        work.tallies[i].bladesCompute = 0u;
        work.tallies[i].topRow = kNoRow;
        work.tallies[i].census = CensusTally(0u, 0u, 0u, 0u);
    }
}

// `batches` is the entry's first and the one after its last, and `drawn` the same for the view.
void plantSignposts(uint entry, uvec2 batches, uvec2 drawn) {
    batches = clamp(batches, drawn.x, drawn.y) - drawn.x;
    uvec2 posts = (batches + kSignpostBatches - 1u) / kSignpostBatches;
    if (batches.x < batches.y && batches.y == drawn.y - drawn.x) ++posts.y;
    for (uint i = posts.x; i < posts.y; ++i) starts[view.signposts + i] = entry;
}

void main() {
    if (gl_LocalInvocationIndex <= kBisections) demands[gl_LocalInvocationIndex] = uvec2(0u);
    if (!isForMeshes()) clearTallies();
    uint seenCount = work.seenCounts[gl_WorkGroupID.y];
    barrier();
    float budget = thinToFit(seenCount);

    uvec2 run = threadRun(sourceCount());
    uint sum = 0u;
    for (uint i = run.x; i < run.y; ++i) sum += starts[firstStart() + i];
    Sums sums = scanGroup(sum);
    uint first = view.part == kWhole ? 0u : min(view.part * batchCapacity(), sums.total);
    uint batches = min(sums.total - first, batchCapacity());
    uint start = sums.before;
    for (uint i = run.x; i < run.y; ++i) {
        uint end = start + starts[firstStart() + i];
        starts[firstStart() + i] = start;
        if (!isForMeshes()) plantSignposts(i, uvec2(start, end), uvec2(first, first + batches));
        start = end;
    }
    if (gl_LocalInvocationIndex != 0u) return;

    work.seenCounts[gl_WorkGroupID.y] = 0u;
    uint refused = demands[kBisections].x - first - batches;
    if (isForMeshes()) {
        work.meshGroups = dispatchOf(batches);
        work.meshCounters = MeshCounters(batches, refused, 0u, 0u, 0u, 0u);
        work.meshRange = meshRangeShare(budget);
        work.firstMeshBatch = first;
        work.meshBatchCount = batches;
        return;
    }
    work.bladeGroups = dispatchOf(batches);
    work.largeGroups = uvec4(1u, 1u, 1u, 0u);
    work.counters = Counters(seenCount, batches, refused, 0u, 0u, uint[](0u, 0u, 0u, 0u, 0u));
    work.budget = budget;
    work.firstBatch = first;
    work.batchCount = batches;
    work.largeCount = 0u;
    work.overflow = uvec2(0u);
    work.hardwareBatches = 0u;
    work.tileGroups = uvec4(tilesIn(view.size).x, kFillsImage || usesHardware() ? tilesIn(view.size).y : 1u, 1u, 0u);
}
