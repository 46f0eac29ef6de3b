// Patterns in a field that are larger than a plant: clumps, tufts and dry patches.
#ifndef SWARD_CLUMP_GLSL
#define SWARD_CLUMP_GLSL

#include "noise.glsl"

// The cell of a jittered lattice whose centre is nearest. Placement depends on it, so it is all integers.
struct SwardClump {
    ivec2 offset;  // From the centre to the place, in 1/256 of a square along the lattice's axes.
    uint bits;
};

SWARD_FN SwardClump swardClump(uvec2 place, uvec2 wave, uint salt) {
    uvec2 p = swardLattice(place, wave);
    SwardClump nearest = {ivec2(0), 0u};
    int least = 1 << 30;
    for (uint corner = 0u; corner < 4u; ++corner) {
        uvec2 side = uvec2(corner & 1u, corner >> 1u);
        uint bits = swardLatticeBits(p.x + (side.x << 24u), p.y + (side.y << 24u), salt);
        ivec2 centre = ivec2(side * 256u + uvec2(bits & 63u, (bits >> 6u) & 63u) * 3u) - 94;
        ivec2 offset = ivec2((p >> 16u) & 255u) - centre;
        int squared = offset.x * offset.x + offset.y * offset.y;
        if (squared < least) {
            least = squared;
            nearest.offset = offset;
            nearest.bits = bits;
        }
    }
    return nearest;
}

const uint kSwardAllClumps = 65536u;

// Whether a species that grows in `share` of every kSwardAllClumps grows in this one.
SWARD_FN bool swardIsTuft(SwardClump clump, uint share) {
    return ((clump.bits * 0x9e3779b9u) >> 16u) < share;
}

// Each is uniform from 0 to 1.
SWARD_FN float swardClumpHeight(SwardClump clump) {
    return swardFraction(clump.bits, 12u, 5u);
}

SWARD_FN float swardClumpYaw(SwardClump clump) {
    return swardFraction(clump.bits, 17u, 6u);
}

SWARD_FN float swardClumpTint(SwardClump clump) {
    return swardFraction(clump.bits, 23u, 5u);
}

SWARD_FN float swardClumpColor(SwardClump clump) {
    return swardFraction(clump.bits, 28u, 4u);
}

// How much of a pattern of this size is left when it is seen through a pixel `footprint` metres across.
SWARD_FN float swardResolved(float size, float footprint) {
    return clamp(1.6f - 0.8f * footprint / size, 0.0f, 1.0f);
}

// How dry the ground is, from 0 to 1, and how bright its growth, round 0. All species share the pattern.
SWARD_FN vec2 swardPatches(uvec2 place, float footprint) {
    vec2 broad = (swardNoise(place, uvec2(7u, 4u)) - 0.5f) * swardResolved(127.0f, footprint);
    vec2 middle = (swardNoise(place, uvec2(21u, 38u)) - 0.5f) * swardResolved(23.0f, footprint);
    vec2 fine = (swardNoise(place, uvec2(197u, 88u)) - 0.5f) * swardResolved(4.7f, footprint);
    vec2 grain = (swardNoise(place, uvec2(290u, 489u)) - 0.5f) * swardResolved(1.8f, footprint);
    return vec2(smoothstep(-0.45f, 0.6f, 0.75f * broad.x + 0.65f * middle.x + 0.4f * fine.x + 0.25f * grain.x),
                0.5f * middle.y + 0.5f * fine.y + 0.5f * grain.y);
}

#endif
