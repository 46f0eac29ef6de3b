// Lays the target over the backdrop, averages samples in linear light, and maps the result to sRGB.
// For the SCREEN it keeps only that.
#version 450

#include "stage.glsl"

layout(local_size_x = kStageTile, local_size_y = kStageTile) in;

layout(set = 1, binding = kBackdropBinding, rgba16f) readonly uniform image2D backdrop;
layout(set = 1, binding = kPixelsBinding) writeonly buffer PixelsBuffer {
#ifdef SCREEN
    uint pixels[];
#else
    Pixel pixels[];
#endif
};

// A film-like curve: a toe, and a shoulder that takes bright colours towards white.
vec3 toneMapped(vec3 color) {
    color += 0.06 * max(dot(color, vec3(0.3, 0.6, 0.1)) - 0.4, 0.0);
    vec3 lifted = pow(color * 3.0, vec3(1.32));
    return lifted / pow(1.0 + pow(lifted, vec3(1.5)), vec3(1.0 / 1.5));
}

vec3 srgbOf(vec3 color) {
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, lessThan(color, vec3(0.0031308)));
}

// With the target's alpha.
vec4 composite(ivec2 texel) {
    vec3 behind = imageLoad(backdrop, texel).rgb;
    vec4 sum = vec4(0.0);
    for (int s = 0; s < int(stage.samples); ++s) {
        vec4 front = texelFetch(targetColor, texel, s);
        sum += front + vec4(behind * (1.0 - front.a), 0.0);
    }
    return sum / float(stage.samples);
}

float logDistance(ivec2 texel) {
    return imageLoad(backdrop, clamp(texel, ivec2(0), imageSize(backdrop) - 1)).a;
}

// Whether the scenery's outline runs between a pixel and its neighbour. Ground at a low angle also recedes fast, but
// evenly.
bool outlineBetween(ivec2 texel, ivec2 across) {
    vec4 d = vec4(logDistance(texel - across), logDistance(texel), logDistance(texel + across),
                  logDistance(texel + 2 * across));
    return abs(d.z - d.y) > 0.15 + 2.0 * max(abs(d.y - d.x), abs(d.w - d.z));
}

// How much of a pixel belongs to its neighbour across an outline, judged by where it is on its stair step.
// After Reshetov, "Morphological Antialiasing", 2009.
float outlineShare(ivec2 texel, ivec2 across) {
    const int kLongestStep = 24;
    if (!outlineBetween(texel, across)) return 0.0;
    vec2 reach = vec2(0.5);
    vec2 ends = vec2(0.0);  // Which way the outline goes at each end: a half if into this pixel's row.
    for (int end = 0; end < 2; ++end) {
        ivec2 along = across.yx * (2 * end - 1);
        ivec2 at = texel + along;
        for (; reach[end] < float(kLongestStep) && outlineBetween(at, across); at += along) reach[end] += 1.0;
        ends[end] = outlineBetween(at - across, across) ? 0.5 : outlineBetween(at + across, across) ? -0.5 : 0.0;
    }
    float along = 2.0 * reach.x / (reach.x + reach.y) - 1.0;
    return max(along < 0.0 ? ends.x : ends.y, 0.0) * abs(along);
}

// A single-sample target leaves the scenery's outlines as stairs.
vec3 smoothed(ivec2 texel, vec3 color) {
    for (int i = 0; i < 4; ++i) {
        ivec2 across = ivec2(i / 2, 1 - i / 2) * (i % 2 * 2 - 1);
        float share = outlineShare(texel, across);
        if (share > 0.0) color = mix(color, composite(texel + across).rgb, share);
    }
    return color;
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    uvec2 size = uvec2(imageSize(backdrop)) / stage.shrink;
    if (any(greaterThanEqual(pixel, size))) return;

    vec4 color = vec4(0.0);
    float nearest = kSkyDistance;
    for (uint i = 0u; i < stage.shrink * stage.shrink; ++i) {
        ivec2 texel = ivec2(pixel * stage.shrink + uvec2(i % stage.shrink, i / stage.shrink));
        color += composite(texel) / float(stage.shrink * stage.shrink);
        nearest = min(nearest, logDistance(texel));
    }
    if (stage.smoothsOutlines != 0u) color.rgb = smoothed(ivec2(pixel), color.rgb);
    bool judged = color.a > 0.0 || nearest < log2(stage.judgedRange);
    uint srgb = packUnorm4x8(vec4(srgbOf(toneMapped(color.rgb)), float(judged)));
#ifdef SCREEN
    pixels[pixel.y * size.x + pixel.x] = srgb | 0xff000000u;
#else
    pixels[pixel.y * size.x + pixel.x] = Pixel(srgb, packHalf2x16(color.rg), packHalf2x16(color.ba),
                                               texelFetch(targetDepth, ivec2(pixel * stage.shrink), 0).x);
#endif
}
