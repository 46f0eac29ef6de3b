// Culls and bends a batch of blades, a thread to a blade, and gives each to one of the rasterisers.
// With COMPUTE_RASTER it scan-converts their small segments on the spot.
#version 450

#ifdef COMPUTE_RASTER
#define TEAM kRunRows
#include "common/raster.glsl"
#else
bool isFirstSweep() {
    return true;
}
#endif
#include "common/pose.glsl"

layout(local_size_x = kBatchSize) in;

shared uint classLanes[kSegmentClasses][2];
shared uint computeCount;
shared uint mostSegments;
shared uint topRow;

void publishClass(uint segmentClass, uint batch) {
    uvec2 lanes = uvec2(classLanes[segmentClass][0], classLanes[segmentClass][1]);
    classBatches[classBatchIndex(segmentClass, batch)].lanes = lanes;
    uint count = uint(bitCount(lanes[0]) + bitCount(lanes[1]));
    if (count == 0u) return;
    atomicAdd(work.counters.bladesHardware[segmentClass], count);
    atomicMax(work.hardwareBatches, batch + 1u);
}

#ifdef COMPUTE_RASTER
// Every thread of the group calls it, with the joints that its blade is seen between: none if it has no blade.
void rasterise(Posed unpacked, uvec2 joints, float veiled, uint blade) {
    Ribbon ribbon = unpacked.ribbon;
    ScreenRibbon onScreen = project(unpacked);
    uint rounds = mostSegments;
    uint top = kNoRow;
    for (uint i = 0u; i < rounds; ++i) {
        if (i > 0u) barrier();
        uint joint = joints.x + i;
        if (joint < joints.y) {
            vec2 ends = vec2(jointAt(ribbon, joint), jointAt(ribbon, joint + 1u));
            float hidden = max(veiled - ends.x, 0.0) / max(ends.y - ends.x, 1e-9);
            top = min(top, submit(i, segmentOf(onScreen, ends.x, ends.y), hidden, fragmentOf(blade, joint)));
        }
        if (i + 1u == rounds) atomicMin(topRow, top);
        walkQueue(i);
    }
    if (gl_LocalInvocationIndex != 0u || rounds == 0u || !isFirstSweep()) return;
    atomicAdd(work.tallies[tallyIndex()].bladesCompute, computeCount);
    atomicMin(work.tallies[tallyIndex()].topRow, topRow);
}
#endif

void main() {
    uint batch = groupIndex();
    if (batch >= work.batchCount) return;
    uint lane = gl_LocalInvocationIndex;
    if (lane < kSegmentClasses) classLanes[lane] = uint[](0u, 0u);
    if (lane == 0u) computeCount = mostSegments = 0u;
    if (lane == 0u) beginSurvey();
    if (lane == 0u) topRow = kNoRow;
#ifdef COMPUTE_RASTER
    clearQueue();
#endif
    barrier();

    uint blade = batch * kBatchSize + lane;
    PosedBlade packed;
    Strand strand = findStrand(batch);
    Veil veil = veilOf(strand);
    bool drawn = poseBlade(strand, packed);
    // From here on, use the ribbon as the other passes will read it.
    Posed unpacked = unpackBlade(packed);
    Ribbon ribbon = unpacked.ribbon;
    float veiled = veiledUpTo(veil, ribbon);
    drawn = drawn && veiled < 1.0;
    if (drawn && isFirstSweep()) posed[blade] = packed;
    if (drawn && kMoves && isFirstSweep()) {
        lookingBack = true;
        poseBlade(findStrand(batch), packed);
        posed[view.batchCapacity * kBatchSize + blade] = packed;
        lookingBack = false;
    }

    uvec2 joints = drawn ? uvec2(veiled * ribbon.segments, segmentCount(ribbon)) : uvec2(0u);
    if (kCounts && isFirstSweep()) atomicAdd(work.tallies[tallyIndex()].census.segments, joints.y - joints.x);
    if (drawn && suitsHardware(ribbon)) {
        uint segmentClass = uint(int(kSegmentClasses) - 2 - findMSB(joints.y - 1u));
        atomicOr(classLanes[segmentClass][lane / 32u], 1u << (lane % 32u));
        joints = uvec2(0u);
    } else if (drawn) {
        atomicAdd(computeCount, 1u);
        atomicMax(mostSegments, max(joints.y - joints.x, 1u));
    }
    barrier();

    if (usesHardware() && isFirstSweep() && lane < kSegmentClasses) publishClass(lane, batch);
#ifdef COMPUTE_RASTER
    rasterise(unpacked, joints, veiled, blade);
#endif
}
