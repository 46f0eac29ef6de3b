// A view's buffers and settings, and the questions that several of its passes ask.
#ifndef SWARD_COMMON_VIEW_GLSL
#define SWARD_COMMON_VIEW_GLSL

#include "../shared/detail.glsl"
#include "../shared/view.glsl"
#include "field.glsl"

#define SWARD_SET kFrameSet
#include "../include/sward/plants.glsl"

// Drawing stages may only read buffers, unless the host enables features that Sward does not ask for.
#ifdef DRAWING_STAGE
#define ACCESS restrict readonly
#else
#define ACCESS restrict
#endif

layout(constant_id = kSamplesId) const uint kSamples = 1u;
layout(constant_id = kBlendsId) const bool kBlends = false;  // Sampling::kCoverage.
layout(constant_id = kReversedDepthId) const bool kReversedDepth = true;
layout(constant_id = kUsesComputeId) const bool kUsesCompute = true;
layout(constant_id = kUsesHardwareId) const bool kUsesHardware = true;
layout(constant_id = kShadesId) const bool kShades = true;  // Not a depth-only view.

layout(constant_id = kMeshGroundId) const bool kMeshGround = false;

layout(set = kViewSet, binding = kParamsBinding) uniform ParamsBuffer {
    ViewParams view;
};
layout(set = kViewSet, binding = kWorkBinding) ACCESS buffer WorkBuffer {
    Work work;
};
// For each ring entry, the number of its first batch.
layout(set = kViewSet, binding = kStartsBinding) ACCESS buffer StartsBuffer {
    uint starts[];
};
// Indexed by batch and lane, with gaps where blades were culled.
layout(set = kViewSet, binding = kPosedBinding) ACCESS buffer PosedBuffer {
    PosedBlade posed[];
};
layout(set = kViewSet, binding = kClassesBinding) ACCESS buffer ClassesBuffer {
    ClassBatch classBatches[];
};
// The hardware's blades, by class and then from near to far.
layout(set = kViewSet, binding = kListBinding) ACCESS buffer ListBuffer {
    uint hardwareList[];
};

uint classBatchIndex(uint segmentClass, uint batch) {
    return segmentClass * view.batchCapacity + batch;
}

vec3 cellCorner(Cell cell) {
    vec2 map = vec2(cell.coord - view.originCell) * kSwardCellSize;
    return vec3(map.x, float(cell.base - view.originHeight) / kSwardUnitsPerMetre, map.y);
}

// How the viewers see the nearest point of a box.
SwardSight sightOf(vec3 low, vec3 high) {
    return swardSightOf(low + view.viewerFromLocal, high + view.viewerFromLocal);
}

// Whether any of a box is in the frame's area.
bool inArea(vec3 low, vec3 high) {
    vec4 area = swardFrame.area - view.viewerFromLocal.xzxz;
    return all(lessThan(low.xz, area.zw)) && all(greaterThanEqual(high.xz, area.xy));
}

// From a point to the eye. For an orthographic view it is of unit length.
vec3 towardsEye(vec3 position) {
    return view.eye.xyz - position * view.eye.w;
}

// Host depth from nearness, or the reverse.
float flipForHost(float depth) {
    return kReversedDepth ? depth : 1.0 - depth;
}

// Vulkan's standard sample positions.
vec2 samplePosition(uint index) {
    if (kSamples == 1u) return vec2(0.5);
    return vec2(float((0x5173u >> (4u * index)) & 7u), float(2u * index + 1u)) / 8.0;
}

#ifndef DRAWING_STAGE
// This group's number in a dispatch from dispatchOf().
uint groupIndex() {
    return gl_WorkGroupID.y * kDispatchRow + gl_WorkGroupID.x;
}
#endif

#endif
