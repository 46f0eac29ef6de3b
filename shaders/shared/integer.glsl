// Fixed-point arithmetic in 32 bits, which gives the same result on every CPU and GPU.
#ifndef SWARD_INTEGER_GLSL
#define SWARD_INTEGER_GLSL

#include "prelude.glsl"

// A share from none to all is an integer from 0 to this.
const uint kSwardAll = 65536u;

// The high bits of a product: a * b / 2^shift, for a shift of 1 to 31.
SWARD_FN uint swardScaleBy(uint a, uint b, uint shift) {
    uint high = 0u;
    uint low = 0u;
    umulExtended(a, b, high, low);
    return (high << (32u - shift)) | (low >> shift);
}

// The same for signed numbers, rounded towards zero.
SWARD_FN int swardScaleSigned(int a, int b, uint shift) {
    int negative = (a ^ b) >> 31;
    return (int(swardScaleBy(uint(abs(a)), uint(abs(b)), shift)) ^ negative) - negative;
}

// For x below 2^31.
SWARD_FN uint swardFloorSqrt(uint x) {
    // The float root is within one of the answer on any device; the two steps make it exact.
    uint root = uint(sqrt(float(x)));
    root -= root * root > x ? 1u : 0u;
    return root + ((root + 1u) * (root + 1u) <= x ? 1u : 0u);
}

// The share that `part` is of `whole`, which must not be 0. It stops at all.
SWARD_FN uint swardShareOf(uint part, uint whole) {
    if (part >= whole) return kSwardAll;
    uint shift = uint(max(findMSB(whole) - 15, 0));
    return ((part >> shift) << 16u) / ((whole >> shift) + min(shift, 1u));
}

SWARD_FN uint swardBothShares(uint a, uint b) {
    return swardScaleBy(a, b, 16u);
}

// From a up or down to b, which are at most kSwardAll, by a share.
SWARD_FN uint swardMixShares(uint a, uint b, uint along) {
    return b >= a ? a + swardBothShares(b - a, along) : a - swardBothShares(a - b, along);
}

#endif
