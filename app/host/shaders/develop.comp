// Lays the target over the backdrop, averages samples in linear light, and maps the result to sRGB.
#version 450

#include "stage.glsl"

layout(local_size_x = kStageTile, local_size_y = kStageTile) in;

layout(set = 1, binding = kBackdropBinding, rgba16f) readonly uniform image2D backdrop;
layout(set = 1, binding = kPixelsBinding) writeonly buffer PixelsBuffer {
    Pixel pixels[];
};

// A film-like curve: a slight toe, and a shoulder that takes bright colours towards white.
vec3 toneMapped(vec3 color) {
    color += 0.04 * max(dot(color, vec3(0.3, 0.6, 0.1)) - 0.6, 0.0);
    vec3 lifted = pow(color * 3.0, vec3(1.2));
    return lifted / pow(1.0 + pow(lifted, vec3(1.25)), vec3(0.8));
}

vec3 srgbOf(vec3 color) {
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, lessThan(color, vec3(0.0031308)));
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    uvec2 size = uvec2(imageSize(backdrop)) / stage.shrink;
    if (any(greaterThanEqual(pixel, size))) return;

    vec4 sum = vec4(0.0);
    float judged = 0.0;
    for (uint i = 0u; i < stage.shrink * stage.shrink; ++i) {
        ivec2 texel = ivec2(pixel * stage.shrink + uvec2(i % stage.shrink, i / stage.shrink));
        vec4 behind = imageLoad(backdrop, texel);
        for (int s = 0; s < int(stage.samples); ++s) {
            vec4 front = texelFetch(targetColor, texel, s);
            sum += front + vec4(behind.rgb * (1.0 - front.a), 0.0);
        }
        judged += behind.a;
    }
    vec4 color = sum / float(stage.shrink * stage.shrink * stage.samples);
    pixels[pixel.y * size.x + pixel.x] =
        Pixel(packUnorm4x8(vec4(srgbOf(toneMapped(color.rgb)), float(judged + color.a > 0.0))), packHalf2x16(color.rg),
              packHalf2x16(color.ba), texelFetch(targetDepth, ivec2(pixel * stage.shrink), 0).x);
}
