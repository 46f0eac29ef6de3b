// Packs a ribbon into 32 bytes, one memory sector. Its points move by about 1/4,000 of its look's longest.
#ifndef SWARD_POSED_GLSL
#define SWARD_POSED_GLSL

#include "../shared/ribbon.glsl"
#include "view.glsl"

// A fragment names one segment of one posed blade. Its order is that of (cell from near to far, rank, segment),
// so it breaks depth ties in the same way whatever was cached and whichever thread came first.
uint fragmentOf(uint blade, uint segment) {
    return blade * kMaxSegments + segment;
}

uint fragmentBlade(uint fragment) {
    return fragment / kMaxSegments;
}

uint fragmentSegment(uint fragment) {
    return fragment % kMaxSegments;
}

// What all of one plant's points share.
struct Shading {
    uint look;
    float brightness;
    float sunlight;  // What the slope leaves, and for a blade the clouds.
    float tone;      // See swardColors(). This and the rest are from 0 to 1.
    float pathIndex;
    float gust;
    float paint;
};

struct Posed {
    Ribbon ribbon;
    Shading shading;
    float shorn;  // See SwardWear.
};

bool suitsHardware(Ribbon ribbon) {
    if (!usesCompute() || !usesHardware()) return usesHardware();
    return 2.0 * ribbon.halfWidth * sightOf(ribbon.root, ribbon.root + max(ribbon.tip, 0.0)).pixelsPerMetre >
           view.hardwareWidth;
}

// These make a gain of 1 exact.
const float kBrightnessLimit = 31.0 / 16.0;
const float kSunlightLimit = 63.0 / 32.0;
const vec3 kBowSteps = vec3(1023.0, 511.0, 1023.0);
const float kBowLimit = 0.75;    // Of the look's longest.
const float kWidthScale = 64.0;  // Keeps the thinnest blades out of half floats' subnormals.

// A side vector's sign does not matter, so half an octahedron holds them all.
uint packSide(vec3 side) {
    vec2 flat2 = side.xz / ((abs(side.x) + abs(side.y) + abs(side.z)) * (side.y < 0.0 ? -1.0 : 1.0));
    uvec2 steps = uvec2(vec2(flat2.x + flat2.y, flat2.x - flat2.y) * 2047.0 + 2047.5);
    return steps.x | (steps.y << 12u);
}

vec3 unpackSide(uint bits) {
    vec2 turned = (vec2(bits & 0xfffu, (bits >> 12u) & 0xfffu) - 2047.0) / 4094.0;
    vec2 flat2 = vec2(turned.x + turned.y, turned.x - turned.y);
    return normalize(vec3(flat2.x, 1.0 - abs(flat2.x) - abs(flat2.y), flat2.y));
}

// Rounding by a number that is fixed for each blade keeps the mean over blades exact with few bits.
uint packShare(float share, uint first, uint count, float dither) {
    return uint(clamp(share, 0.0, 1.0) * float((1u << count) - 1u) + dither) << first;
}

float unpackShare(uint bits, uint first, uint count) {
    return float(bitfieldExtract(bits, int(first), int(count))) / float((1u << count) - 1u);
}

// `dither` is from 0 to just under 1.
uint packShading(Shading s, float dither) {
    return s.look | packShare(s.brightness / kBrightnessLimit, 6u, 5u, dither) |
           packShare(s.sunlight / kSunlightLimit, 11u, 6u, dither) | packShare(s.tone, 17u, 4u, dither) |
           packShare(s.pathIndex, 21u, 5u, dither) | packShare(s.gust, 26u, 3u, dither) |
           packShare(s.paint, 29u, 3u, dither);
}

Shading unpackShading(uint bits) {
    return Shading(bits & 63u, kBrightnessLimit * unpackShare(bits, 6u, 5u),
                   kSunlightLimit * unpackShare(bits, 11u, 6u), unpackShare(bits, 17u, 4u), unpackShare(bits, 21u, 5u),
                   unpackShare(bits, 26u, 3u), unpackShare(bits, 29u, 3u));
}

PosedBlade packBlade(Posed blade, float dither) {
    Ribbon ribbon = blade.ribbon;
    float scale = 1.0 / swardLook(blade.shading.look).longest;
    vec3 tip = ribbon.tip * scale;
    uvec3 bow = uvec3(clamp(ribbon.bow * (scale / kBowLimit), -1.0, 1.0) * kBowSteps + kBowSteps + 0.5);
    uint width = packHalf2x16(vec2(0.0, ribbon.halfWidth * kWidthScale));
    // The root's two lowest bits on each axis are far finer than the rest, and hold how much has been cut off.
    uint lost = uint(63.5 - 63.0 * sqrt(blade.shorn));
    uvec3 root = (floatBitsToUint(ribbon.root) & ~3u) | (uvec3(lost, lost >> 2u, lost >> 4u) & 3u);
    return PosedBlade(uvec4(root, packSnorm2x16(tip.xy)),
                      uvec4(packSnorm2x16(vec2(tip.z, 0.0)) | width, bow.x | (bow.y << 11u) | (bow.z << 21u),
                            packSide(ribbon.side) | (uint(ribbon.segments * 16.0 - 15.5) << 24u),
                            packShading(blade.shading, dither)));
}

Posed unpackBlade(PosedBlade blade) {
    uvec4 second = blade.second;
    Shading shading = unpackShading(second.w);
    float scale = swardLook(shading.look).longest;
    vec3 bow = vec3(second.y & 0x7ffu, (second.y >> 11u) & 0x3ffu, second.y >> 21u) / kBowSteps - 1.0;
    Ribbon ribbon =
        Ribbon(uintBitsToFloat(blade.first.xyz & ~3u),
               vec3(unpackSnorm2x16(blade.first.w), unpackSnorm2x16(second.x).x) * scale, bow * (scale * kBowLimit),
               unpackSide(second.z), unpackHalf2x16(second.x).y / kWidthScale, 1.0 + float(second.z >> 24u) / 16.0);
    uvec3 lost = blade.first.xyz & 3u;
    float left = 1.0 - float(lost.x | (lost.y << 2u) | (lost.z << 4u)) / 63.0;
    return Posed(ribbon, shading, left * left);
}

#endif
