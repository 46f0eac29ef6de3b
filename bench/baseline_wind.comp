// Bakes the frame's wind round the eye into a texture, so that a vertex pays one fetch for it.
#version 450

#include "shared/shape.glsl"

#include "baseline.glsl"

layout(local_size_x = kBaselineWindTile, local_size_y = kBaselineWindTile) in;

layout(binding = 0) uniform ParamsBuffer {
    BaselineParams params;
};
layout(binding = 2, rgba16f) writeonly uniform image2D windMap;

void main() {
    vec2 position =
        params.windCorner + (vec2(gl_GlobalInvocationID.xy) + 0.5) / (params.windScale * float(kBaselineWindTexels));
    uvec2 place = params.originPlace + uvec2(ivec2(position * kSwardUnitsPerMetre));
    imageStore(windMap, ivec2(gl_GlobalInvocationID.xy),
               vec4(swardWind(params.sky, place), swardCloudLight(params.sky, place), 0.0));
}
