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

const uint kTilePixels = kShadeTile.x * kShadeTile.y;
const uint kSharedPixels = kSamples == 1u ? 1u : kTilePixels;

// Each thread shades the nearest fragment of its own pixel. Pixels differ in how many more they have, so those are
// shared out evenly, as jobs: a pixel of the tile, above a bit for each of the fragment's samples.
shared uint behind[3u * kSharedPixels];
shared uint jobCount;
shared uint tileSamples[4][kSharedPixels];  // Each holds its fragment, and once that is shaded its colour.
shared uint tileNearness[4][kSharedPixels];
shared uint tileTables[6][kSharedPixels];  // What the nearest read of the table, which it lends to the rest.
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

// What a pixel's nearest fragment is like.
struct Front {
    uint color;
    float cover;
    float softness;
};

// `point` is in the pixel. Surfaces are stored at once.
Front shadeFragment(inout Ray ray, uint job, uint fragment, vec3 point) {
    uint inTile = job >> 4u;
    vec3 screen = point + vec3(pixelOf(inTile), 0.0);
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
    Front front = Front(0u, 0.25 * float(bitCount(job & 15u)), 0.0);
#ifdef SURFACES
    for (uint i = 0u; i < kSamples; ++i) {
        if ((job & (1u << i)) != 0u)
            storeSurface(pixelOf(inTile), i, kSamples == 1u ? floatBitsToUint(point.z) : tileNearness[i][inTile],
                         surface);
    }
#else
    front.color = packColor(kDebug == kDebugNone ? swardLitColor(surface) : debugColor(fragment, surface));
    for (uint i = 0u; i < kSamples && kSamples > 1u; ++i) {
        if ((job & (1u << i)) != 0u) tileSamples[i][inTile] = front.color;
    }
    if (!kBlends || !ray.leads) return front;
    // Nothing hides the nearest ribbon, so its edges say how much it covers far more steadily than four samples.
    if (front.cover < 1.0 && !isMeshFragment(fragment) && kDebug != kDebugOverdraw)
        front.cover +=
            swardFrame.detail.filtering * clamp(coverOfRibbon(ray.point, screen.xy, local.w) - front.cover, -0.2, 0.2);
    front.softness = clamp(1.5 * inversesqrt(ray.detail.x) - 0.25, 0.3, 1.0);
#endif
    return front;
}

// As half floats, which is all that the table holds.
void lendTable(RayTable table) {
    uint own = gl_LocalInvocationIndex;
    vec2 pairs[5] = {table.mean.sun.xy, table.mean.sun.zw, table.mean.sky.xy, table.mean.sky.zw, table.meanReaching};
    for (uint i = 0u; i < 5u; ++i) tileTables[i][own] = packHalf2x16(pairs[i]);
    tileTables[5][own] = table.look;
}

RayTable borrowTable(uint inTile) {
    vec2 pairs[5];
    for (uint i = 0u; i < 5u; ++i) pairs[i] = unpackHalf2x16(tileTables[i][inTile]);
    return RayTable(SwardResponse(vec4(pairs[0], pairs[1]), vec4(pairs[2], pairs[3])), pairs[4], tileTables[5][inTile]);
}

// Every thread of the group calls it, after a barrier. `samples` are those of its own pixel's nearest fragment.
Front shadeJobs(uint samples) {
    uint own = gl_LocalInvocationIndex;
    uint count = kTilePixels + jobCount;
    Front front = Front(0u, 0.0, 0.0);
    for (uint first = 0u; first < count; first += kTilePixels) {
        Ray ray = kNoRay;
        ray.leads = first == 0u;
        uint job = ray.leads ? (own << 4u) | samples : first + own < count ? behind[first + own - kTilePixels] : 0u;
        if ((job & 15u) != 0u) {
            uint inTile = job >> 4u;
            if (!ray.leads) ray.table = borrowTable(inTile);
            Front result = shadeFragment(ray, job, tileSamples[findLSB(job)][inTile], shadingPoint(inTile, job & 15u));
            if (ray.leads) lendTable(ray.table);
            if (ray.leads) front = result;
        }
        if (first == 0u || first + kTilePixels >= count) barrier();
    }
    return front;
}

uvec2 blended(Front front, uint samples) {
    uint own = gl_LocalInvocationIndex;
    vec4 rest = vec4(0.0);
    uint nearest = 0u;
    for (uint i = 0u; i < 4u; ++i) {
        nearest = max(nearest, tileNearness[i][own]);
        if (tileNearness[i][own] != 0u && (samples & (1u << i)) == 0u)
            rest += vec4(swardUnpackColor(tileSamples[i][own]), 1.0);
    }
    vec4 sum = vec4(swardUnpackColor(front.color), 1.0) * front.cover +
               rest * ((1.0 - front.cover) / float(max(4 - bitCount(samples), 1)));
    return packShaded(packColor(sum.rgb / sum.a), nearest, sharpCoverage(sum.a, front.softness));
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

    Front front = Front(0u, 0.0, 0.0);
    if (kSamples > 1u) {
        if (tileHasGrass) front = shadeJobs(frontSamples);
    } else if (kShades && nearest != 0u) {
        Ray ray = kNoRay;
        front = shadeFragment(ray, (own << 4u) | 1u, samples.fragments.x, vec3(0.5, 0.5, uintBitsToFloat(nearest)));
    }
    if (!inView) return;
    if (kBlends) {
        storeShaded(pixel, kSharpLayer, frontSamples != 0u ? blended(front, frontSamples) : uvec2(0u));
    } else if (kSamples == 1u) {
        finishSample(pixel, 0u, front.color, nearest);
    } else {
        for (uint i = 0u; i < 4u; ++i) finishSample(pixel, i, tileSamples[i][own], tileNearness[i][own]);
    }
}
