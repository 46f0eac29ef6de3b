// Writes the hardware's list of blades, a group to a batch.
#version 450

#include "common/view.glsl"

layout(local_size_x = kBatchSize) in;

void main() {
    uint batch = groupIndex();
    if (batch >= work.hardwareBatches) return;
    uint lane = gl_LocalInvocationIndex;
    uint bit = 1u << (lane % 32u);
    for (uint segmentClass = 0u; segmentClass < kSegmentClasses; ++segmentClass) {
        ClassBatch members = classBatches[classBatchIndex(segmentClass, batch)];
        uint lanes = lane < 32u ? members.lanes[0] : members.lanes[1];
        if ((lanes & bit) == 0u) continue;
        uint earlier = uint(bitCount(lanes & (bit - 1u)) + (lane < 32u ? 0 : bitCount(members.lanes[0])));
        hardwareList[members.before + earlier] = batch * kBatchSize + lane;
    }
}
