// Colours the ground and the sky from the terrain's depth.
#version 450

#include "stage.glsl"

#include "ground.glsl"
#include "sky.glsl"

layout(local_size_x = kStageTile, local_size_y = kStageTile) in;

layout(set = 1, binding = kBackdropBinding, rgba16f) writeonly uniform image2D backdrop;

// From a point of a pixel's sample to that of the neighbour along an axis that is more likely on the same triangle.
vec3 stepAlong(ivec2 axis, vec2 clip, int index) {
    ivec2 size = imageSize(backdrop);
    float depths[5];
    for (int i = 0; i < 5; ++i)
        depths[i] =
            texelFetch(targetDepth, clamp(ivec2(gl_GlobalInvocationID.xy) + axis * (i - 2), ivec2(0), size - 1), index)
                .x;
    // Depth is linear across a triangle.
    int side = abs(depths[0] - 2.0 * depths[1] + depths[2]) < abs(depths[2] - 2.0 * depths[3] + depths[4]) ? -1 : 1;
    int at = int(dot(vec2(gl_GlobalInvocationID.xy), vec2(axis)));
    side = at < 2 ? 1 : at + 2 >= int(dot(vec2(size), vec2(axis))) ? -1 : side;
    vec4 own = stage.relativeFromClip * vec4(clip, depths[2], 1.0);
    vec4 other = stage.relativeFromClip *
                 vec4(clip + vec2(axis * side) * 2.0 / vec2(size), max(depths[2 + side], 0.5 * depths[2]), 1.0);
    return other.xyz / other.w - own.xyz / own.w;
}

vec3 meshNormal(vec3 position, vec2 clip, int index) {
    vec3 normal = normalize(cross(stepAlong(ivec2(1, 0), clip, index), stepAlong(ivec2(0, 1), clip, index)) + 1e-20);
    return faceforward(normal, position, normal);
}

// Alpha is log2 of the distance.
vec4 colorAt(vec2 clip, float nearness, int index) {
    vec4 point = stage.relativeFromClip * vec4(clip, nearness, 1.0);
    if (nearness == 0.0) return vec4(skyColor(normalize(point.xyz)), kSkyDistance);
    vec3 position = point.xyz / point.w;
    return vec4(groundColor(position,
                            stage.groundIsMesh != 0u ? meshNormal(position, clip, index) : heightfieldNormal(position)),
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
