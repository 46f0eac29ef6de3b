// The host's resources. MULTISAMPLED says what kind its target is.
#include "shared.glsl"

#ifdef MULTISAMPLED
#define TargetSampler sampler2DMS
#else
#define TargetSampler sampler2D
#endif

layout(binding = kStageBinding) uniform StageBuffer {
    StageParams stage;
};
layout(binding = kHeightsBinding) uniform sampler2D heights;
layout(binding = kDepthBinding) uniform TargetSampler targetDepth;
layout(binding = kColorBinding) uniform TargetSampler targetColor;
