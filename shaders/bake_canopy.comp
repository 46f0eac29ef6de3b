// Fills the canopy's table. A group takes one look in one gust from one direction: it bends thousands of the
// species' plants, sorts the area that they show by height, and weighs each height by how much of it can be seen.
// When several looks hide each other, a first stage publishes every look's area by height.
#version 450

#define SWARD_SET 0
#include "include/sward/plants.glsl"
#include "shared/bake.glsl"
#include "shared/response.glsl"
#include "shared/shape.glsl"

const uint kThreads = 128u;
const uint kPointsEach = 4u;
// Sums are in fixed point, which every device can add atomically and which is the same in any order.
const float kSumUnit = 32768.0;

layout(local_size_x = kThreads) in;
layout(push_constant) uniform Push {
    BakeStep bake;
};

layout(set = kBakeSet, binding = kBakeTableBinding, rgba16f) writeonly uniform image3D table;
layout(set = kBakeSet, binding = kBakeDepthsBinding) buffer DepthsBuffer {
    float depthsAbove[];
};
layout(set = kBakeSet, binding = kBakeCompanyBinding) readonly buffer CompanyBuffer {
    float company[];
};

// For each height, the area and then its products with the response and with lightReaching().
const uint kSums = 11u;
shared uint sums[kBakeHeights][kSums];
shared float ownDepthAbove[kBakeHeights];
shared float allDepthAbove[kBakeHeights];

// The group's direction to the eye: the inverse of swardTableDirection().
vec3 groupDirection() {
    vec2 sun = normalize(swardFrame.sky.sunDirection.xz + vec2(1e-6, 0.0));
    vec2 turn = turned(float(gl_WorkGroupID.x) / float(kSwardAzimuths));
    float elevation = (float(gl_WorkGroupID.y % kSwardElevations) - 1.0) * kSwardElevationStep;
    vec2 level = vec2(sun.x * turn.x - sun.y * turn.y, sun.y * turn.x + sun.x * turn.y) * cos(elevation);
    return vec3(level.x, sin(elevation), level.y);
}

// Seen from near the level, only the top thousandth of the leaf area shows, so those directions need the most plants.
uint plantCount() {
    uint row = gl_WorkGroupID.y % kSwardElevations;
    return kThreads * max(bake.mostRounds * (row == 1u ? 32u : row == 2u ? 12u : 3u) / 32u, 1u);
}

// Dimension `axis` of point `index` of a Kronecker sequence. The steps are the square roots of primes.
float spread(uint index, uint axis) {
    const uint kSteps[14] =
        uint[](0x6a09e667u, 0xbb67ae85u, 0x3c6ef372u, 0xa54ff53au, 0x510e527fu, 0x9b05688cu, 0x1f83d9abu, 0x5be0cd19u,
               0xcbbb9d5du, 0x629a292au, 0x9159015au, 0x152fecd8u, 0x67332667u, 0x8eb44a87u);
    // Each gust has its own points, so that their errors tend to cancel.
    return swardFraction((index + 1u + gl_WorkGroupID.y / kSwardElevations * 65536u) * kSteps[axis], 16u, 16u);
}

// From low angles only the tips of the tallest, straightest plants show, so sampling favours high values. Returns the
// value and its weight.
vec2 favouringHigh(float uniformValue) {
    return vec2(1.0 - uniformValue * uniformValue, 2.0 * uniformValue);
}

void addPoint(uint height, float area, SwardResponse response, vec2 reaching) {
    float values[kSums] = float[](1.0, response.sun.x, response.sun.y, response.sun.z, response.sun.w, response.sky.x,
                                  response.sky.y, response.sky.z, response.sky.w, reaching.x, reaching.y);
    for (uint i = 0u; i < (bake.stage == kBakeDepths ? 1u : kSums); ++i)
        atomicAdd(sums[height][i], uint(values[i] * area * kSumUnit + 0.5));
}

void addPlant(uint index, SwardSpecies species, SwardLook look, vec3 toEye) {
    vec2 height = favouringHigh((float(index) + 0.5) / float(plantCount()));
    vec2 clumpHeight = favouringHigh(spread(index, 0u));
    vec2 straightness = favouringHigh(spread(index, 2u));
    Dice dice = Dice(height.x, spread(index, 3u), spread(index, 1u), 1.0 - straightness.x, 0.5, clumpHeight.x,
                     spread(index, 4u), 0.5, 0.0, turned(spread(index, 5u)) * (1.2 * sqrt(spread(index, 6u))), 0u);
    float gust = float(gl_WorkGroupID.y / kSwardElevations) / float(kSwardGusts - 1u);
    // Smooth noise strays less from its middle than a uniform number does.
    vec2 wind = swardPush(swardFrame.sky, gust, 0.13 + 0.74 * vec2(spread(index, 7u), spread(index, 8u)));
    uint part = bake.look % kSwardLooksEach == kSwardBladeLook ? 0u : 1u + index % species.headRibbons;
    Ribbon ribbon =
        unfolded(plantRibbon(species, dice, part, vec3(0.0), wind, turned(spread(index, 9u)).x), toEye, look.fold);

    for (uint i = 0u; i < kPointsEach; ++i) {
        vec2 t = favouringHigh((float(i) + spread(index, 10u)) / float(kPointsEach));
        float shown = abs(dot(cross(ribbon.side, ribbonTangent(ribbon, t.x)), toEye)) * 2.0 * ribbon.halfWidth *
                      profileWidth(look.profile, t.x);
        float level = (ribbon.root.y + ribbonOffset(ribbon, t.x).y) / species.reach;
        if (level < 0.0) continue;
        vec2 reaching = lightReaching(swardFrame.sky, look, riseAlong(ribbonLength(ribbon), t.x));
        vec3 normal = roundedNormal(look, ribbon, t.x, 2.0 * spread(index * kPointsEach + i, 11u) - 1.0, toEye);
        addPoint(min(uint(level * float(kBakeHeights)), kBakeHeights - 1u),
                 shown * height.y * clumpHeight.y * straightness.y * t.y / (look.longest * look.meanWidth),
                 respond(swardFrame.sky, look, t.x, normal, toEye, reaching), reaching);
    }
}

uint firstDepth(uint look) {
    return ((look * gl_NumWorkGroups.y + gl_WorkGroupID.y) * kSwardAzimuths + gl_WorkGroupID.x) * kBakeHeights;
}

// Another look's optical depth above a height in metres.
float depthAbove(uint look, float metres) {
    float level = metres / swardSpecies[look / kSwardLooksEach].reach * float(kBakeHeights);
    uint below = uint(level);
    if (below >= kBakeHeights) return 0.0;
    float next = below + 1u < kBakeHeights ? depthsAbove[firstDepth(look) + below + 1u] : 0.0;
    return mix(depthsAbove[firstDepth(look) + below], next, fract(level));
}

float othersAbove(float metres) {
    float sum = 0.0;
    for (uint look = 0u; look < swardFrame.speciesCount * kSwardLooksEach; ++look) {
        uint species = look / kSwardLooksEach;
        if (look == bake.look || look % kSwardLooksEach > swardSpecies[species].headRibbons) continue;
        sum += company[bake.look / kSwardLooksEach * kSwardSpeciesSlots + species] * depthAbove(look, metres);
    }
    return sum;
}

// The share of rays that end within a layer of this optical depth, over the depth.
float absorbed(float depth) {
    return depth < 0.01 ? 1.0 - 0.5 * depth : (1.0 - exp(-depth)) / depth;
}

void writePath(uint pathIndex, float depthPerUnit, float topDepth) {
    float path = kSwardShortestPath * exp2(float(pathIndex));
    float means[kSums];
    for (uint i = 0u; i < kSums; ++i) means[i] = 0.0;
    // What taller species hide of all heights alike is left until the end, so that the means never underflow.
    for (uint height = 0u; height < kBakeHeights; ++height) {
        float above = height + 1u < kBakeHeights ? allDepthAbove[height + 1u] : topDepth;
        float seen = exp(-path * (above - topDepth)) * absorbed(path * (allDepthAbove[height] - above)) + 1e-25;
        for (uint i = 0u; i < kSums; ++i) means[i] += seen * float(sums[height][i]);
    }
    float share = exp(-path * topDepth) * means[0] * depthPerUnit /
                  max(allDepthAbove[0] * absorbed(path * allDepthAbove[0]), 1e-20);
    float scale = 1.0 / max(means[0], 1e-30);
    ivec3 texel = ivec3(gl_WorkGroupID.xy, bake.look * kSwardPaths + pathIndex);
    ivec3 field = ivec3(0, kSwardGusts * kSwardElevations, 0);
    imageStore(table, texel, vec4(means[1], means[2], means[3], means[4]) * scale);
    imageStore(table, texel + field, vec4(means[5], means[6], means[7], means[8]) * scale);
    imageStore(table, texel + 2 * field,
               vec4(share, min(ownDepthAbove[0], 60000.0), means[9] * scale, means[10] * scale));
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < kBakeHeights) {
        for (uint i = 0u; i < kSums; ++i) sums[thread][i] = 0u;
    }
    barrier();

    SwardSpecies species = swardSpecies[bake.look / kSwardLooksEach];
    SwardLook look = swardLook(bake.look);
    vec3 toEye = groupDirection();
    for (uint i = thread; i < plantCount(); i += kThreads) addPlant(i, species, look, toEye);
    barrier();

    float ribbons = species.density * float(bake.look % kSwardLooksEach == kSwardBladeLook ? 1u : species.headRibbons);
    float depthPerUnit = ribbons * look.longest * look.meanWidth / (kSumUnit * float(plantCount() * kPointsEach));
    if (thread < kBakeHeights) {
        float above = 0.0;
        for (uint height = thread; height < kBakeHeights; ++height) above += float(sums[height][0]) * depthPerUnit;
        if (bake.stage == kBakeDepths) {
            depthsAbove[firstDepth(bake.look) + thread] = above;
        } else {
            ownDepthAbove[thread] = above;
            allDepthAbove[thread] = above + othersAbove(species.reach * float(thread) / float(kBakeHeights));
        }
    }
    barrier();
    if (bake.stage != kBakeDepths && thread < kSwardPaths) writePath(thread, depthPerUnit, othersAbove(species.reach));
}
