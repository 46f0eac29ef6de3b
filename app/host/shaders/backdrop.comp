// Colours the ground and the sky from the terrain's depth.
#version 450

#include "stage.glsl"

layout(local_size_x = kStageTile, local_size_y = kStageTile) in;

layout(binding = kBackdropBinding, rgba16f) writeonly uniform image2D backdrop;

vec3 skyColor(vec3 direction) {
    float up = max(direction.y, 0.0);
    vec3 color = mix(stage.ambientColor * vec3(0.4, 0.62, 1.0), stage.hazeColor, exp(-4.5 * up));
    float towardsSun = max(dot(direction, stage.sunDirection), 0.0);
    return color + stage.sunColor * (0.1 * pow(towardsSun, 24.0) * smoothstep(0.0, 0.05, up));
}

vec3 groundNormal(vec3 position) {
    vec2 texel = 1.0 / vec2(textureSize(heights, 0));
    vec2 uv = (stage.cameraSample + position.xz / stage.spacing + 0.5) * texel;
    vec2 rise =
        vec2(textureLodOffset(heights, uv, 0.0, ivec2(1, 0)).x - textureLodOffset(heights, uv, 0.0, ivec2(-1, 0)).x,
             textureLodOffset(heights, uv, 0.0, ivec2(0, 1)).x - textureLodOffset(heights, uv, 0.0, ivec2(0, -1)).x);
    vec2 gradient = rise / (2.0 * stage.spacing);
    return normalize(vec3(-gradient.x, 1.0, -gradient.y));
}

// With an alpha of 1 where the ground is within the judged range.
vec4 colorAt(vec2 clip, float nearness) {
    vec4 point = stage.relativeFromClip * vec4(clip, nearness, 1.0);
    if (nearness == 0.0) return vec4(skyColor(normalize(point.xyz)), 0.0);
    vec3 position = point.xyz / point.w;
    vec3 light = stage.ambientColor + stage.sunColor * max(dot(groundNormal(position), stage.sunDirection), 0.0);
    vec3 color = mix(stage.hazeColor, stage.soilColor * light, exp(-length(position) * stage.hazeDensity));
    return vec4(color, float(length(position) < stage.judgedRange));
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
    for (int i = 0; i < count; ++i) color += colorAt(clip, count == 1 ? mean : depths[i]);
    imageStore(backdrop, pixel, color / float(count));
}
