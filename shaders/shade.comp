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

layout(set = kViewSet, binding = kReportBinding) restrict writeonly buffer ReportBuffer {
    Report report;
};

// Each thread shades the nearest fragment of its own pixel. Pixels differ in how many more they have, so those are
// shared out evenly, as jobs: a pixel of the tile, above a bit for each of the fragment's samples.
shared uint behind[3u * kSharedPixels];
shared uint jobCount;
shared uint tileSamples[4][kSharedPixels];  // Each holds its fragment, and once that is shaded its colour.
shared uint tileNearness[4][kSharedPixels];
shared bool tileHasGrass;

// A pixel's samples. A nearness of 0 is no grass.
struct Samples {
    uvec4 fragments;
    uvec4 nearness;
};

Samples takeComputeSamples(uvec2 pixel) {
    uint index = sampleIndex(pixel.x, pixel.y * kSamples);
    if (kSamples == 1u) {
        uvec2 only = singleSamples[index];
        if (only.y != 0u) singleSamples[index] = uvec2(0u);
        return Samples(uvec4(only.x, 0u, 0u, 0u), uvec4(only.y, 0u, 0u, 0u));
    }
    uvec4 upper = samplePairs[index / 2u];
    uvec4 lower = samplePairs[index / 2u + 1u];
    if ((upper.y | upper.w | lower.y | lower.w) != 0u)
        samplePairs[index / 2u] = samplePairs[index / 2u + 1u] = uvec4(0u);
    return Samples(uvec4(upper.xz, lower.xz), uvec4(upper.yw, lower.yw));
}

Samples takeSamples(uvec2 pixel) {
    Samples samples = usesCompute() ? takeComputeSamples(pixel) : Samples(uvec4(0u), uvec4(0u));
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

uvec2 pixelOf(uint inTile) {
    return tileCorner() + uvec2(inTile % kShadeTile.x, inTile / kShadeTile.x);
}

// Leaves a pixel's samples for the group and lists its jobs. Returns the nearest fragment's samples.
uint shareOut(Samples samples, uint nearest) {
    uint own = gl_LocalInvocationIndex;
    uvec4 f = samples.fragments;
    bvec4 isNearest = equal(samples.nearness, uvec4(nearest));
    uint waiting = bitsOf(notEqual(samples.nearness, uvec4(0u)));
    uint front = waiting & bitsOf(equal(f, uvec4(isNearest.x ? f.x : isNearest.y ? f.y : isNearest.z ? f.z : f.w)));
    waiting -= front;
    clearLoan(own);
    for (uint i = 0u; i < 4u; ++i) {
        tileSamples[i][own] = f[i];
        tileNearness[i][own] = samples.nearness[i];
        if ((waiting & (1u << i)) == 0u) continue;
        uint same = waiting & bitsOf(equal(f, uvec4(f[i])));
        behind[atomicAdd(jobCount, 1u)] = (own << 4u) | same;
        waiting -= same;
    }
    return front;
}

// Where to shade a job's samples: at the pixel's middle if they are all of them, or else at the first. The middle of
// just a few would always be near a thin blade's centre line, where its normal is not typical.
vec3 shadingPoint(uint inTile, uint samples) {
    uint first = uint(findLSB(samples));
    float nearness = uintBitsToFloat(tileNearness[first][inTile]);
    // The first and last are either side of the middle.
    return samples == 15u ? vec3(0.5, 0.5, 0.5 * (nearness + uintBitsToFloat(tileNearness[3][inTile])))
                          : vec3(samplePosition(first), nearness);
}

// `point` is in the pixel. It stores a surface at once. It returns a colour, and for coverage a cover and a softness.
uvec2 shadeFragment(Turn turn, uint samples, uint fragment, vec3 point) {
    vec3 screen = point + vec3(pixelOf(turn.pixel), 0.0);
    vec4 local = view.localFromScreen * vec4(screen, 1.0);
    vec3 position = local.xyz / local.w;
    float counted = 0.25 * float(bitCount(samples));
    Ray ray = Ray(turn, screen.xy, local.w, counted, vec2(1e9, 0.0), vec2(1.0));
    SwardSurface surface;
    if (kDebug == kDebugOverdraw) {
        surface.normal = vec3(0.0, 1.0, 0.0);
    } else if (isMeshFragment(fragment)) {
        surface = meshSurface(ray, fragment, position);
    } else {
        surface = bladeSurface(ray, fragment, position);
    }
#ifdef SURFACES
    for (uint i = 0u; i < kSamples; ++i) {
        uint nearness = kSamples == 1u ? floatBitsToUint(point.z) : tileNearness[i][turn.pixel];
        if ((samples & (1u << i)) != 0u) storeSurface(pixelOf(turn.pixel), i, nearness, surface);
    }
    return uvec2(0u);
#else
    // Nothing hides the nearest ribbon, so its edges say how much it covers far more steadily than four samples.
    float cover = counted + swardFrame.detail.filtering * clamp(ray.cover - counted, -0.2, 0.2);
    float softness = clamp(1.5 * inversesqrt(ray.detail.x) - 0.25, 0.3, 1.0);
    return uvec2(packColor(kDebug == kDebugNone ? swardLitColor(surface) : debugColor(fragment, surface)),
                 packUnorm2x16(vec2(cover, softness)));
#endif
}

// Does the job of this thread's among those from `first` on, of which the first kTilePixels are the pixels' nearest
// fragments. `front` starts as the samples of its own pixel's, and ends as their cover and softness.
void doJob(uint first, inout uint front) {
    uint own = gl_LocalInvocationIndex;
    uint index = first + own - kTilePixels;
    uint job = first == 0u ? (own << 4u) | front : index < jobCount ? behind[index] : 0u;
    uint samples = job & 15u;
    if (samples == 0u) return;
    Turn turn = Turn(job >> 4u, first == 0u);
    uvec2 result =
        shadeFragment(turn, samples, tileSamples[findLSB(samples)][turn.pixel], shadingPoint(turn.pixel, samples));
    if (turn.leads) front = result.y;
    for (uint i = 0u; i < 4u; ++i) {
        if ((samples & (1u << i)) != 0u) tileSamples[i][turn.pixel] = result.x;
    }
}

// Every thread of the group calls it, after a barrier.
vec2 doJobs(uint front) {
    uint count = kTilePixels + jobCount;
    for (uint first = 0u; first < count; first += kTilePixels) {
        doJob(first, front);
        if (first == 0u || first + kTilePixels >= count) barrier();
    }
    return unpackUnorm2x16(front);
}

// `samples` are the nearest fragment's, and `front` its cover and softness.
uvec2 blended(uint samples, vec2 front) {
    uint own = gl_LocalInvocationIndex;
    vec4 rest = vec4(0.0);
    uint nearest = 0u;
    for (uint i = 0u; i < 4u; ++i) {
        nearest = max(nearest, tileNearness[i][own]);
        if (tileNearness[i][own] != 0u && (samples & (1u << i)) == 0u)
            rest += vec4(swardUnpackColor(tileSamples[i][own]), 1.0);
    }
    vec4 sum = vec4(swardUnpackColor(tileSamples[findLSB(samples)][own]), 1.0) * front.x +
               rest * ((1.0 - front.x) / float(max(4 - bitCount(samples), 1)));
    return packShaded(packColor(sum.rgb / sum.a), nearest, sharpCoverage(sum.a, front.y));
}

// Stores what is still to be stored of one sample.
void finishSample(uvec2 pixel, uint index, uint color, uint nearness) {
#ifdef SURFACES
    if (nearness == 0u) storeShaded(pixel, 2u * index, uvec2(0u));
#else
    storeShaded(pixel, index, nearness != 0u ? packShaded(color, nearness, 1.0) : uvec2(0u));
#endif
}

void main() {
    uint own = gl_LocalInvocationIndex;
    if (gl_GlobalInvocationID.xy == uvec2(0u)) {
        report.blades = work.counters;
        report.meshes = work.meshCounters;
    }
    if (own == 0u) tileHasGrass = false;
    if (own == 0u) jobCount = 0u;
    uvec2 pixel = pixelOf(own);
    bool inView = all(lessThan(pixel, view.size));
    Samples samples = inView ? takeSamples(pixel) : Samples(uvec4(0u), uvec4(0u));
    uint nearest = max(max(samples.nearness.x, samples.nearness.y), max(samples.nearness.z, samples.nearness.w));
    barrier();
    if (nearest != 0u) tileHasGrass = true;
    uint frontSamples = kSamples == 1u ? 1u : shareOut(samples, nearest);
    barrier();
    if (kCounts && nearest != 0u) atomicAdd(work.tallies[tallyIndex()].census.pixelsFilled, 1u);
    if (kCounts && own == 0u) atomicAdd(work.tallies[tallyIndex()].census.fragmentsBehind, jobCount);
    if (own == 0u && tileHasGrass) {
        // Softening spreads grass by a row.
        atomicMin(work.strips[pixel.x / kStripWidth].top, max(pixel.y, 1u) - 1u);
        atomicMax(work.strips[pixel.x / kStripWidth].bottom, pixel.y + kShadeTile.y + 1u);
    }

    vec2 front = kSamples > 1u && tileHasGrass ? doJobs(frontSamples) : vec2(0.0);
    if (!inView) return;
    if (kBlends) {
        storeShaded(pixel, kSharpLayer, frontSamples != 0u ? blended(frontSamples, front) : uvec2(0u));
    } else if (kSamples > 1u) {
        for (uint i = 0u; i < 4u; ++i) finishSample(pixel, i, tileSamples[i][own], tileNearness[i][own]);
    } else {
        uint color = 0u;
        if (kShades && nearest != 0u)
            color = shadeFragment(Turn(own, true), 1u, samples.fragments.x, vec3(0.5, 0.5, uintBitsToFloat(nearest))).x;
        finishSample(pixel, 0u, color, nearest);
    }
}
