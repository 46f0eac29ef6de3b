// Colours the ground and the sky from the terrain's depth.
#version 450

#include "stage.glsl"

#include "depth_normal.glsl"
#include "ground.glsl"
#include "sky.glsl"

layout(local_size_x = kStageTile, local_size_y = kStageTile) in;

layout(set = 1, binding = kBackdropBinding, rgba16f) writeonly uniform image2D backdrop;

// Alpha is log2 of the distance.
vec4 colorAt(vec2 clip, float nearness, int index) {
    vec4 point = stage.relativeFromClip * vec4(clip, nearness, 1.0);
    if (nearness == 0.0) return vec4(skyColor(normalize(point.xyz)), kSkyDistance);
    vec3 position = point.xyz / point.w;
    return vec4(groundColor(position, stage.groundIsMesh != 0u ? depthNormal(position, clip, imageSize(backdrop), index)
                                                               : heightfieldNormal(position)),
                log2(length(position)));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(backdrop);
    if (any(greaterThanEqual(pixel, size))) return;
    vec2 clip = (vec2(pixel) + 0.5) * 2.0 / vec2(size) - 1.0;

    vec4 depths;
    for (int i = 0; i < 4; ++i) depths[i] = texelFetch(targetDepth, pixel, i % int(stage.samples)).x;
    float mean = dot(depths, vec4(0.25));
    // Only a silhouette needs each of its samples coloured.
    int count = all(lessThanEqual(abs(depths - mean), vec4(0.1 * mean))) ? 1 : 4;
    vec4 color = vec4(0.0);
    for (int i = 0; i < count; ++i) color += colorAt(clip, count == 1 ? mean : depths[i], i % int(stage.samples));
    imageStore(backdrop, pixel, color / float(count));
}
