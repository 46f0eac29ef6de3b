// Culls the resident cells and numbers the batches of those that are left, from near to far. One group does it all,
// so the numbers never depend on timing. It also clears what the later passes count.
#version 450

#include "common/scan.glsl"
#include "common/view.glsl"

shared uint cellsDrawn;

bool boxInView(vec3 low, vec3 high, float margin) {
    for (uint i = 0u; i < 6u; ++i) {
        vec4 plane = view.planes[i];
        if (dot(plane.xyz, mix(low, high, greaterThan(plane.xyz, vec3(0.0)))) + plane.w < -margin) return false;
    }
    return inArea(low, high);
}

// A batch has a thread for each ribbon.
uint batchesOf(uint entry, float budget) {
    Cell cell = cells[entries[entry].slot];
    SwardSpecies species = swardSpecies[cell.species];
    vec3 low = cellCorner(cell);
    vec3 high = low + vec3(kSwardCellSize, float(cell.relief) / kSwardUnitsPerMetre, kSwardCellSize);
    SwardSight sight = sightOf(low, high);

    // Blades are widest at the far corner.
    SwardSight farthest =
        SwardSight(sight.pixelsPerMetre * sight.metres / (sight.metres + distance(low, high)), sight.metres);
    if (!boxInView(low, high,
                   boundingRadius(species, swardThinning(species, farthest, swardFrame.detail, budget).widening)))
        return 0u;

    float kept = swardThinning(species, sight, swardFrame.detail, budget).kept * swardFrame.densityScale;
    return batchesFor(ranksBelow(rankLimit(cell, species.ranks, cell.maxWeight), lastThreshold(kept)) *
                      (1u + species.headRibbons));
}

// Leaves each entry's own count in `starts`.
Sums countBatches(uvec2 run, float budget) {
    uint sum = 0u;
    for (uint i = run.x; i < run.y; ++i) {
        uint batches = batchesOf(i, budget);
        starts[i] = batches;
        sum += batches;
    }
    return scanGroup(sum);
}

// The largest budget whose batches fit.
float fittingBudget(uvec2 run) {
    vec2 exponents = vec2(-32.0, 0.0);
    for (uint i = 0u; i < 12u; ++i) {
        float middle = 0.5 * (exponents.x + exponents.y);
        bool fits = countBatches(run, exp2(middle)).total <= view.batchCapacity;
        exponents = fits ? vec2(middle, exponents.y) : vec2(exponents.x, middle);
    }
    return exp2(exponents.x);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0u) cellsDrawn = 0u;
    for (uint i = thread; i < kMaxStrips; i += gl_WorkGroupSize.x) {
        work.strips[i].top = view.size.y;
        work.strips[i].bottom = 0u;
        if (i >= kTallies) continue;
        work.tallies[i].bladesCompute = 0u;
        work.tallies[i].topBand = view.size.y;
    }

    uvec2 run = threadRun(view.entryCount);
    float budget = 1.0;
    Sums sums = countBatches(run, budget);
    uint wanted = sums.total;
    if (wanted > view.batchCapacity && view.part == kWhole) {
        budget = fittingBudget(run);
        sums = countBatches(run, budget);
    }

    uint start = sums.before;
    uint drawn = 0u;
    for (uint i = run.x; i < run.y; ++i) {
        uint batches = starts[i];
        starts[i] = start;
        start += batches;
        drawn += min(batches, 1u);
    }
    if (drawn > 0u) atomicAdd(cellsDrawn, drawn);
    barrier();
    if (thread != 0u) return;

    uint first = view.part == kWhole ? 0u : min(view.part * view.batchCapacity, sums.total);
    uint batches = min(sums.total - first, view.batchCapacity);
    work.bladeGroups = dispatchOf(batches);
    work.largeGroups = uvec4(1u, 1u, 1u, 0u);
    work.counters = Counters(cellsDrawn, batches, wanted - first - batches, 0u, uint[](0u, 0u, 0u, 0u, 0u));
    work.budget = budget;
    work.firstBatch = first;
    work.batchCount = batches;
    work.largeCount = 0u;
    work.hardwareBatches = 0u;
    work.topBand = view.size.y;
}
