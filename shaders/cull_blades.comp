// Culls and bends a batch of blades, a thread to a blade, and gives each to one of the rasterisers.
// With COMPUTE_RASTER it scan-converts their small segments on the spot.
#version 450

#ifdef COMPUTE_RASTER
#include "common/raster.glsl"
#endif
#include "common/posed.glsl"
#include "shared/shape.glsl"

layout(local_size_x = kBatchSize) in;

shared uint classLanes[kSegmentClasses][2];
shared uint computeCount;
shared uint mostSegments;

// The last entry that starts at or before a batch.
uint entryOf(uint batch) {
    uint entry = 0u;
    for (uint stride = 1u << findMSB(view.entryCount); stride > 0u; stride /= 2u) {
        uint next = entry + stride;
        if (next < view.entryCount && starts[next] <= batch) entry = next;
    }
    return entry;
}

bool sphereInView(vec3 centre, float radius) {
    float least = 0.0;
    for (uint i = 0u; i < 6u; ++i) least = min(least, dot(view.planes[i], vec4(centre, 1.0)));
    return least >= -radius;
}

// Returns whether this thread's blade of a batch is to be drawn.
bool poseBlade(uint batch, out Ribbon ribbon) {
    uint entryIndex = entryOf(batch);
    RingEntry entry = entries[entryIndex];
    Cell cell = cells[entry.slot];
    SpeciesParams species = allSpecies[cell.species];
    uint page = batch - starts[entryIndex];
    uint rank = page * kBatchSize + gl_LocalInvocationIndex;
    Blade blade;
    if (page < entry.pageCount) {
        blade = cache[directory[entry.firstPage + page] * kBatchSize + gl_LocalInvocationIndex];
    } else {
        blade = scatterBlade(cell, slotWords(entry.slot), rank);
    }

    uint bits = plantBits(cell, rank);
    uint limit = rankLimit(species.ranks, bladeWeight(blade));
    if (fineRank(rank, bits) >= limit) return false;

    vec3 root = cellCorner(cell) + vec3(bladeRoot(cell, blade)) / kSwardUnitsPerMetre;
    if (any(lessThan(root.xz, view.area.xy)) || any(greaterThanEqual(root.xz, view.area.zw))) return false;

    Sight sight = sightOf(root, root);
    Thinning thin = thinning(species, sight, view.thinWidth, work.budget);
    float share = presence(thin.kept * view.densityScale, float(fineRank(rank, bits)) / float(limit));
    if (share == 0.0 || !sphereInView(root, boundingRadius(species, thin.widening))) return false;

    Traits traits = plantTraits(species, bits);
    traits.width *= share * thin.widening;
    ribbon = bendBlade(species, traits, root, swardWind(view.sky, bladePlace(cell, blade)),
                       swardSway(view.sky, traits.swayBits));
    ribbon.look = cell.species;
    ribbon = segmented(ribbon, species.look.profile, view.curveError / sight.pixelsPerMetre);
    // The curve strays from its chord by at most half the bow.
    return sphereInView(root + 0.5 * ribbon.tip,
                        0.5 * (length(ribbon.tip) + length(ribbon.bow)) + 1.5 * ribbon.halfWidth);
}

bool suitsHardware(Ribbon ribbon) {
    if (!kUsesCompute || !kUsesHardware) return kUsesHardware;
    return 2.0 * ribbon.halfWidth * sightOf(ribbon.root, ribbon.root + max(ribbon.tip, 0.0)).pixelsPerMetre >
           view.hardwareWidth;
}

void publishClass(uint segmentClass, uint batch) {
    uvec2 lanes = uvec2(classLanes[segmentClass][0], classLanes[segmentClass][1]);
    classBatches[classBatchIndex(segmentClass, batch)].lanes = lanes;
    uint count = uint(bitCount(lanes[0]) + bitCount(lanes[1]));
    if (count == 0u) return;
    atomicAdd(work.counters.bladesHardware[segmentClass], count);
    atomicMax(work.hardwareBatches, batch + 1u);
}

#ifdef COMPUTE_RASTER
// Every thread of the group calls it, with no segments if it has no blade.
void rasterise(Ribbon ribbon, uint segments, uint blade) {
    ScreenRibbon onScreen = project(ribbon);
    uint rounds = mostSegments;
    for (uint i = 0u; i < rounds; ++i) {
        beginQueue();
        if (i < segments) {
            Segment segment = segmentOf(onScreen, jointAt(ribbon, i), jointAt(ribbon, i + 1u));
            uvec4 cover = segmentCover(segment);
            if (cover.y < cover.w) cover = deferIfLarge(segment, cover, fragmentOf(blade, i));
            if (cover.y < cover.w) enqueue(segment, cover, fragmentOf(blade, i));
        }
        walkQueue();
    }
}
#endif

void main() {
    uint batch = groupIndex();
    if (batch >= work.counters.batches) return;
    uint lane = gl_LocalInvocationIndex;
    if (lane < kSegmentClasses) classLanes[lane] = uint[](0u, 0u);
    if (lane == 0u) computeCount = mostSegments = 0u;
    barrier();

    uint blade = batch * kBatchSize + lane;
    PosedBlade packed = PosedBlade(uvec4(0u), uvec4(0u));
    Ribbon ribbon;
    bool drawn = poseBlade(work.firstBatch + batch, ribbon);
    if (drawn) posed[blade] = packed = packRibbon(ribbon);
    // From here on, use the ribbon as the other passes will read it.
    ribbon = unpackRibbon(packed);

    uint segments = drawn ? segmentCount(ribbon) : 0u;
    if (drawn && suitsHardware(ribbon)) {
        uint segmentClass = uint(int(kSegmentClasses) - 2 - findMSB(segments - 1u));
        atomicOr(classLanes[segmentClass][lane / 32u], 1u << (lane % 32u));
        segments = 0u;
    } else if (drawn) {
        atomicAdd(computeCount, 1u);
        atomicMax(mostSegments, segments);
    }
    barrier();

    if (kUsesHardware && lane < kSegmentClasses) publishClass(lane, batch);
    if (lane == 0u && computeCount > 0u) atomicAdd(work.counters.bladesCompute, computeCount);
#ifdef COMPUTE_RASTER
    rasterise(ribbon, segments, blade);
#endif
}
