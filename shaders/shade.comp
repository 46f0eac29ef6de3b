// Shades each distinct segment or triangle in a pixel once, and clears the visibility buffer for the next frame.
// COVERAGE tests samples against the host's depth; SURFACES stores surfaces and not colours. HARDWARE_ONE and
// HARDWARE_FOUR also take in what the hardware drew, with so many samples.
#version 450

#include "common/debug.glsl"
#include "common/shaded.glsl"
#include "common/visibility.glsl"

layout(local_size_x = kShadeTile.x, local_size_y = kShadeTile.y) in;

layout(set = kViewSet, binding = kVisibilityBinding) restrict buffer SampleBuffer {
    uvec2 singleSamples[];
};
layout(set = kViewSet, binding = kVisibilityBinding) restrict buffer PairBuffer {
    uvec4 samplePairs[];
};
#ifdef COVERAGE
layout(set = kViewSet, binding = kHostDepthBinding) uniform sampler2D hostDepth;
#endif
#ifdef HARDWARE_ONE
#define HARDWARE_SAMPLES sampler2D
#elif defined(HARDWARE_FOUR)
#define HARDWARE_SAMPLES sampler2DMS
#endif
#ifdef HARDWARE_SAMPLES
layout(set = kViewSet, binding = kHardwareFragmentsBinding) uniform HARDWARE_SAMPLES hardwareFragments;
layout(set = kViewSet, binding = kHardwareDepthBinding) uniform HARDWARE_SAMPLES hardwareDepth;
#endif

shared bool tileHasGrass;

// A pixel's samples. A nearness of 0 is no grass.
struct Samples {
    uvec4 fragments;
    uvec4 nearness;
};

Samples takeComputeSamples(uvec2 pixel) {
    uint sector = sectorIndex(pixel.x, pixel.y / kBandRows);
    if (kSamples == 1u) {
        uint index = sector * kSectorSamples + pixel.y % kBandRows;
        uvec2 only = singleSamples[index];
        if (only.y != 0u) singleSamples[index] = uvec2(0u);
        return Samples(uvec4(only.x, 0u, 0u, 0u), uvec4(only.y, 0u, 0u, 0u));
    }
    uvec4 upper = samplePairs[2u * sector];
    uvec4 lower = samplePairs[2u * sector + 1u];
    if ((upper.y | upper.w | lower.y | lower.w) != 0u)
        samplePairs[2u * sector] = samplePairs[2u * sector + 1u] = uvec4(0u);
    return Samples(uvec4(upper.xz, lower.xz), uvec4(upper.yw, lower.yw));
}

Samples takeSamples(uvec2 pixel) {
    Samples samples = kUsesCompute ? takeComputeSamples(pixel) : Samples(uvec4(0u), uvec4(0u));
#ifdef HARDWARE_SAMPLES
    for (int i = 0; i < int(kSamples); ++i) {
        uint nearness = floatBitsToUint(texelFetch(hardwareDepth, ivec2(pixel), i).x);
        if (nearness <= samples.nearness[i]) continue;
        samples.nearness[i] = nearness;
        samples.fragments[i] = packUnorm4x8(texelFetch(hardwareFragments, ivec2(pixel), i));
    }
#endif
#ifdef COVERAGE
    vec4 host = vec4(flipForHost(texelFetch(hostDepth, view.corner + ivec2(pixel), 0).x));
    samples.nearness = mix(samples.nearness, uvec4(0u), lessThanEqual(uintBitsToFloat(samples.nearness), host));
#endif
    return samples;
}

// Where to shade the samples that have a weight of 1: at the pixel's middle if that is all of them, or else at the
// first. The middle of just a few would always be near a thin blade's centre line, where its normal is not typical.
vec3 shadingPoint(Samples samples, vec4 weights) {
    vec4 nearness = uintBitsToFloat(samples.nearness);
    uint first = weights.x > 0.0 ? 0u : weights.y > 0.0 ? 1u : weights.z > 0.0 ? 2u : 3u;
    return weights == vec4(1.0) ? vec3(0.5, 0.5, dot(nearness, vec4(0.25)))
                                : vec3(samplePosition(first), nearness[first]);
}

// The share of a pixel between the edges of a ribbon that has `point` at `screen`, whose w is 1 / `inverseW`.
float coverOfRibbon(RibbonPoint point, vec2 screen, float inverseW) {
    vec4 tangent = view.screenFromLocal * vec4(point.tangent, 0.0);
    vec4 side = view.screenFromLocal * vec4(point.halfSide, 0.0);
    vec2 along = normalize(tangent.xy - screen * tangent.w + 1e-20);
    vec2 across = vec2(-along.y, along.x);
    float halfWidth = dot(side.xy - screen * side.w, across) * inverseW;
    float middle = point.at.y * halfWidth + dot(0.5 - fract(screen), across);
    vec2 inside = clamp(0.5 + abs(halfWidth) + vec2(middle, -middle), 0.0, 1.0);
    // A thin ribbon misses every sample of some pixels, and makes up for them in those where it is found.
    return max(inside.x + inside.y - 1.0, clamp(0.32 - 0.4 * abs(halfWidth), 0.0, 0.25));
}

// Returns whether the pixel has grass.
bool shadePixel(uvec2 pixel) {
    Samples samples = takeSamples(pixel);
    uvec4 n = samples.nearness;
    uint nearest = max(max(n.x, n.y), max(n.z, n.w));
    vec4 waiting = vec4(notEqual(n, uvec4(0u)));
    vec4 front = vec4(0.0);  // Premultiplied, as are those behind it.
    vec4 behind = vec4(0.0);
    float counted = 0.0;  // The share of the samples that the front has.
    uvec4 colors = uvec4(0u);
    Ray ray = kNoRay;
    for (uint i = 0u; i < kSamples && kShades && waiting != vec4(0.0); ++i) {
        uvec4 f = samples.fragments;
        // The nearest goes first and lends its ray to the rest. Where the host has still to hide some, they come last.
        uvec4 left = n * uvec4(waiting);
        bvec4 next =
            kBlends && i > 0u ? bvec4(waiting) : equal(left, uvec4(max(max(left.x, left.y), max(left.z, left.w))));
        uint fragment = next.x ? f.x : next.y ? f.y : next.z ? f.z : f.w;
        vec4 weights = waiting * vec4(equal(f, uvec4(fragment)));
        waiting -= weights;
        vec3 screen = shadingPoint(samples, weights) + vec3(pixel, 0.0);
        vec4 local = view.localFromScreen * vec4(screen, 1.0);
        vec3 position = local.xyz / local.w;
        SwardSurface surface;
        if (kDebug == kDebugOverdraw) {
            surface.normal = vec3(0.0, 1.0, 0.0);
        } else if (isMeshFragment(fragment)) {
            surface = meshSurface(ray, fragment, position);
        } else {
            surface = bladeSurface(ray, fragment, position);
        }
#ifdef SURFACES
        for (uint s = 0u; s < kSamples; ++s) {
            if (weights[s] > 0.0) storeSurface(pixel, s, n[s], surface);
        }
        continue;
#endif
        vec3 color = kDebug == kDebugNone ? swardLitColor(surface) : debugColor(fragment, surface);
        float share = dot(weights, vec4(0.25));
        if (!kBlends) {
            colors = mix(colors, uvec4(packColor(color)), greaterThan(weights, vec4(0.0)));
        } else if (i > 0u) {
            behind += vec4(color, 1.0) * share;
        } else {
            // Nothing hides the nearest ribbon, so its edges say how much it covers far more steadily than four
            // samples.
            counted = share;
            if (share < 1.0 && !isMeshFragment(fragment) && kDebug != kDebugOverdraw)
                share += swardFrame.detail.filtering *
                         clamp(coverOfRibbon(ray.point, screen.xy, local.w) - share, -0.2, 0.2);
            front = vec4(color, 1.0) * share;
        }
    }

#ifdef SURFACES
    for (uint i = 0u; i < kSamples; ++i) {
        if (n[i] == 0u) storeShaded(pixel, 2u * i, uvec2(0u));
    }
#else
    if (kBlends) {
        vec4 sum = front + behind * ((1.0 - front.a) / max(1.0 - counted, 0.25));
        float softness = clamp(1.5 * inversesqrt(ray.narrowest) - 0.25, 0.3, 1.0);
        storeShaded(pixel, kSharpLayer,
                    nearest != 0u ? packShaded(packColor(sum.rgb / sum.a), nearest, sharpCoverage(sum.a, softness))
                                  : uvec2(0u));
    } else {
        for (uint i = 0u; i < kSamples; ++i)
            storeShaded(pixel, i, n[i] != 0u ? packShaded(colors[i], n[i], 1.0) : uvec2(0u));
    }
#endif
    return nearest != 0u;
}

void main() {
#ifndef HARDWARE_SAMPLES
    // The sky has no samples to read. Later passes look no more than a tile above the grass.
    if (!kFillsImage && (gl_WorkGroupID.y + 2u) * kShadeTile.y <= work.topBand * kBandRows) return;
#endif
    if (gl_LocalInvocationIndex == 0u) tileHasGrass = false;
    barrier();
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (all(lessThan(pixel, view.size)) && shadePixel(pixel)) tileHasGrass = true;
    barrier();
    if (gl_LocalInvocationIndex != 0u || !tileHasGrass) return;
    // Softening spreads grass by a row.
    atomicMin(work.strips[pixel.x / kStripWidth].top, max(pixel.y, 1u) - 1u);
    atomicMax(work.strips[pixel.x / kStripWidth].bottom, pixel.y + kShadeTile.y + 1u);
}
