// Gathers what a compositor needs of each pixel, from the plants' surfaces and the scenery's depth.
#version 450

#define SWARD_SET 1
#define SWARD_READ_ONLY
#include "sward/surface.glsl"

#include "shared.glsl"
#include "target.glsl"

layout(local_size_x = kStageTile, local_size_y = kStageTile) in;
layout(push_constant) uniform Push {
    ChannelParams stage;
};
layout(set = 0, binding = kChannelDepthBinding) uniform TargetSampler targetDepth;
layout(set = 0, binding = kChannelsBinding) writeonly buffer ChannelsBuffer {
    PixelChannels channels[];
};

#include "depth_normal.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = targetSize(targetDepth);
    if (any(greaterThanEqual(pixel, size))) return;
    vec2 clip = (vec2(pixel) + 0.5) * 2.0 / vec2(size) - 1.0;
    float nearness = texelFetch(targetDepth, pixel, 0).x;
    SwardSurface plant;
    bool isPlant = swardLoadSurface(pixel, 0u, plant) && plant.depth > nearness;
    vec4 point = stage.relativeFromClip * vec4(clip, isPlant ? plant.depth : nearness, 1.0);
    vec4 earlier = stage.earlierFromRelative * point;
    PixelChannels found =
        PixelChannels(vec3(0.0), kSkyDepth, (earlier.xy / earlier.w - clip) * 0.5 * vec2(size), -1.0, 0.0);
    if (isPlant) {
        found = PixelChannels(plant.normal, 1.0 / point.w, plant.motion, float(plant.species), float(plant.tier));
    } else if (nearness > 0.0) {
        found.normal = depthNormal(point.xyz / point.w, clip, size, 0);
        found.depth = 1.0 / point.w;
    }
    channels[pixel.y * size.x + pixel.x] = found;
}
