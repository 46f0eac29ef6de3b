// The host's resources, and Sward's.
#define SWARD_SET 2
#include "sward/canopy.glsl"

#include "shared.glsl"
#include "target.glsl"

layout(set = 0, binding = kHeightsBinding) uniform sampler2D heights;
layout(set = 1, binding = kStageBinding) uniform StageBuffer {
    StageParams stage;
};
layout(set = 1, binding = kDepthBinding) uniform TargetSampler targetDepth;
layout(set = 1, binding = kColorBinding) uniform TargetSampler targetColor;
layout(set = 1, binding = kGrassShadowBinding) uniform sampler2D grassShadow;
