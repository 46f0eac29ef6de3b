// A view's buffers and settings, and the questions that several of its passes ask.
#ifndef SWARD_COMMON_VIEW_GLSL
#define SWARD_COMMON_VIEW_GLSL

#include "../shared/detail.glsl"
#include "../shared/view.glsl"
#include "field.glsl"

#define SWARD_SET kFrameSet
#include "../include/sward/lighting.glsl"
#include "../include/sward/plants.glsl"

// Drawing stages may only read buffers, unless the host enables features that Sward does not ask for.
#ifdef DRAWING_STAGE
#define ACCESS restrict readonly
#elif !defined(ACCESS)
#define ACCESS restrict
#endif

layout(constant_id = kSamplesId) const uint kSamples = 1u;
layout(constant_id = kBlendsId) const bool kBlends = false;  // Sampling::kCoverage.
layout(constant_id = kReversedDepthId) const bool kReversedDepth = true;
layout(constant_id = kUsesComputeId) const bool kUsesCompute = true;
layout(constant_id = kUsesHardwareId) const bool kUsesHardware = true;
layout(constant_id = kShadesId) const bool kShades = true;  // Not a depth-only view.
layout(constant_id = kMeshGroundId) const bool kMeshGround = false;
layout(constant_id = kHasModelsId) const bool kHasModels = false;
layout(constant_id = kMovesId) const bool kMoves = false;            // Plants are also posed as they were a frame ago.
layout(constant_id = kFillsImageId) const bool kFillsImage = false;  // Delivery::kImage.
layout(constant_id = kOccludesId) const bool kOccludes = false;
layout(constant_id = kDebugId) const uint kDebug = kDebugNone;
layout(constant_id = kCountsId) const bool kCounts = false;       // Census::kOn.
layout(constant_id = kDisturbedId) const bool kDisturbed = true;  // There may be marks or local winds.

layout(set = kViewSet, binding = kParamsBinding) uniform ParamsBuffer {
    ViewParams view;
};
layout(set = kViewSet, binding = kWorkBinding) ACCESS buffer WorkBuffer {
    Work work;
};
// For each ring entry, the number of its first batch, and then the tables of MeshParams.
layout(set = kViewSet, binding = kStartsBinding) ACCESS buffer StartsBuffer {
    uint starts[];
};
// Indexed by batch and lane, with gaps where blades were culled. Their earlier poses follow the last.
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

// In this frame. The constants say which rasterisers a view can use at all.
bool usesCompute() {
    return kUsesCompute && (!kUsesHardware || view.hardwareWidth > 0.0);
}

bool usesHardware() {
    return kUsesHardware && view.hardwareWidth < kNoHardware;
}

uint classBatchIndex(uint segmentClass, uint batch) {
    return segmentClass * view.batchCapacity + batch;
}

// The last of `count` rising starts from `first` on that is at most `value`, counted from that first.
uint lastStartUpTo(uint first, uint count, uint value) {
    uint found = 0u;
    for (uint stride = 1u << findMSB(count); stride > 0u; stride /= 2u) {
        uint next = found + stride;
        if (next < count && starts[first + next] <= value) found = next;
    }
    return found;
}

bool shows(uint tier) {
    return (view.shown & tier) != 0u;
}

float localHeight(int units) {
    return float(units - view.originHeight) / kSwardUnitsPerMetre;
}

vec3 cornerOf(ivec2 coord, int base) {
    vec2 map = vec2(coord - view.originCell) * kSwardCellSize;
    return vec3(map.x, localHeight(base), map.y);
}

bool sphereInView(vec3 centre, float radius) {
    float least = 0.0;
    for (uint i = 0u; i < 6u; ++i) least = min(least, dot(view.planes[i], vec4(centre, 1.0)));
    return least >= -radius;
}

bool boxInView(vec3 low, vec3 high, float margin) {
    for (uint i = 0u; i < 6u; ++i) {
        vec4 plane = view.planes[i];
        if (dot(plane.xyz, mix(low, high, greaterThan(plane.xyz, vec3(0.0)))) + plane.w < -margin) return false;
    }
    return true;
}

// While this is set, the wind, the marks and the viewers are those of the frame before, so the same code poses that
// frame.
bool lookingBack = false;

SwardSky currentSky() {
    if (kMoves && lookingBack) return swardFrame.earlierSky;
    return swardFrame.sky;
}

uint currentMoment() {
    return kMoves && lookingBack ? kSwardBefore : kSwardNow;
}

uint firstViewer() {
    return currentMoment() * kSwardViewerSlots;
}

vec2 localWindAt(vec3 root) {
    return kDisturbed ? swardLocalWindAt(currentMoment(), root + view.viewerFromLocal) : vec2(0.0);
}

SwardWear wearOf(SwardSpecies species, vec3 root) {
    if (!kDisturbed) return kSwardUnworn;
    return swardSpeciesWear(currentMoment(), species, root + view.viewerFromLocal);
}

// How the viewers see the nearest point of a box.
SwardSight sightOf(vec3 low, vec3 high) {
    return swardSightFrom(firstViewer(), low + view.viewerFromLocal, high + view.viewerFromLocal);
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

// For the hardware rasteriser. It draws into the sample target, whose depth is nearness.
vec4 clipOf(vec3 position) {
    vec4 screen = view.screenFromLocal * vec4(position, 1.0);
    return vec4(screen.xy * (2.0 / vec2(view.size)) - screen.w, screen.z, screen.w);
}

vec2 samplePosition(uint index) {
    return swardSamplePosition(kSamples != 1u, index);
}

// From a point's place on screen to where it was, given how far it has moved.
vec2 motionOf(vec3 position, vec3 moved) {
    vec4 now = view.screenFromLocal * vec4(position, 1.0);
    vec4 earlier = view.earlierFromLocal * vec4(position - moved, 1.0);
    return earlier.xy / max(earlier.w, 1e-6) - now.xy / now.w;
}

#ifndef DRAWING_STAGE
// This group's number in a dispatch from dispatchOf().
uint groupIndex() {
    return gl_WorkGroupID.y * kDispatchRow + gl_WorkGroupID.x;
}

// The passes that go by tiles count their rows from the bottom, so that a dispatch can leave out the sky.
uvec2 tileCorner() {
    return uvec2(gl_WorkGroupID.x, tilesIn(view.size).y - 1u - gl_WorkGroupID.y) * kShadeTile;
}

// The tally that this group adds to.
uint tallyIndex() {
    return gl_WorkGroupID.x % kTallies;
}
#endif

#endif
