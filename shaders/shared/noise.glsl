// Integer hashing, and smooth noise over places.
#ifndef SWARD_NOISE_GLSL
#define SWARD_NOISE_GLSL

#include "prelude.glsl"

// The constants are Chris Wellons's "lowbias32".
SWARD_FN uint swardHash(uint x) {
    x = (x ^ (x >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

SWARD_FN uint swardHash(uint a, uint b) {
    return swardHash(swardHash(a) + b);
}

// `count` bits from bit `first` up, as a number strictly between 0 and 1.
SWARD_FN float swardFraction(uint bits, uint first, uint count) {
    return (float((bits >> first) & ((1u << count) - 1u)) + 0.5f) / float(1u << count);
}

// A wave is a complex integer that turns and scales places onto a lattice whose squares are 2^24 across, or
// kSwardWaveSpan / length(wave) metres. Being whole, it keeps the wrap of places seamless.
const float kSwardWaveSpan = 1024.0f;

SWARD_FN uvec2 swardLattice(uvec2 place, uvec2 wave) {
    return uvec2(place.x * wave.x - place.y * wave.y, place.x * wave.y + place.y * wave.x);
}

// A wave about 2.2 times as fine, at another angle.
SWARD_FN uvec2 swardFinerWave(uvec2 wave) {
    return swardLattice(wave, uvec2(2u, 1u));
}

// Random bits for the lattice square that holds a point.
SWARD_FN uint swardLatticeBits(uint x, uint y, uint salt) {
    return swardHash(((x >> 24u) | ((y >> 24u) << 8u)) + salt);
}

SWARD_FN vec2 swardLatticeValues(uint x, uint y, uint salt) {
    return unpackUnorm2x16(swardLatticeBits(x, y, salt));
}

// Two independent value noises from 0 to 1.
SWARD_FN vec2 swardNoise(uvec2 place, uvec2 wave) {
    const uint square = 1u << 24u;
    uvec2 p = swardLattice(place, wave);
    uint salt = wave.x << 16u;
    vec2 f = vec2(p & (square - 1u)) / float(square);
    f = f * f * (3.0f - 2.0f * f);
    vec2 low = mix(swardLatticeValues(p.x, p.y, salt), swardLatticeValues(p.x + square, p.y, salt), f.x);
    vec2 high =
        mix(swardLatticeValues(p.x, p.y + square, salt), swardLatticeValues(p.x + square, p.y + square, salt), f.x);
    return mix(low, high, f.y);
}

#endif
