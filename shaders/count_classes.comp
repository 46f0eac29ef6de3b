// Finds where each batch's blades go in the hardware's list, and writes the draws. A group does one class.
#version 450

#include "common/scan.glsl"
#include "common/view.glsl"

uint bladesIn(uint index) {
    return uint(bitCount(classBatches[index].lanes[0]) + bitCount(classBatches[index].lanes[1]));
}

void main() {
    uint segmentClass = gl_WorkGroupID.x;
    uvec2 run = threadRun(work.hardwareBatches) + classBatchIndex(segmentClass, 0u);
    uint sum = 0u;
    for (uint i = run.x; i < run.y; ++i) sum += bladesIn(i);
    Sums sums = scanGroup(sum);

    uint listStart = 0u;
    for (uint i = 0u; i < segmentClass; ++i) listStart += work.counters.bladesHardware[i];
    uint before = listStart + sums.before;
    for (uint i = run.x; i < run.y; ++i) {
        classBatches[i].before = before;
        before += bladesIn(i);
    }

    if (gl_LocalInvocationIndex != 0u) return;
    work.listStart[segmentClass] = listStart;
    work.draws[segmentClass] =
        DrawCommand(6u * classSegments(segmentClass) * min(sums.total, kBladesPerInstance),
                    (sums.total + kBladesPerInstance - 1u) / kBladesPerInstance, classFirstIndex(segmentClass), 0, 0u);
    if (segmentClass == 0u) work.listGroups = dispatchOf(work.hardwareBatches);
}
