// What trails and lasting marks do to a plant. Blades, meshes, the canopy and queries all ask this.
// The includer defines SwardMarkPairs and `uvec2 swardMarkPair(SwardMarkPairs, uint sheet, uint index)`.
#ifndef SWARD_WEAR_GLSL
#define SWARD_WEAR_GLSL

#include "marks.glsl"

// A point in whole metres and the rest, which is as precise far from the origin as near it.
struct SwardMarkPoint {
    ivec3 metres;
    vec3 rest;
};

struct SwardWear {
    vec3 lean;      // The way that plants are pressed, of length up to `pressed`.
    float pressed;  // From 0 for upright to 1 for flat.
    float shorn;    // The share of its height that the tallest plant has left.
    float scorch;
};

const SwardWear kSwardUnworn = {vec3(0.0f), 0.0f, 1.0f, 0.0f};

SWARD_FN bool swardIsWorn(SwardWear wear) {
    return wear.pressed + wear.scorch > 0.0f || wear.shorn < 1.0f;
}

// 0 if there is no such square. A table is never more than half full.
SWARD_FN uint swardSquareContent(SwardMarkPairs pairs, uint kind, SwardSheet sheet, ivec2 coord, uint tag) {
    uint slot = swardFirstSlot(coord, tag);
    for (uint i = 0u; i < sheet.slotMask; ++i) {
        uint first = sheet.start + 2u * ((slot + i) & sheet.slotMask);
        uvec2 held = swardMarkPair(pairs, kind, first + 1u);
        uvec2 at = swardMarkPair(pairs, kind, first);
        if (held.x == 0u) break;
        if (held.x == tag && at == uvec2(coord)) return held.y;
    }
    return 0u;
}

// The first of the four samples round a point of a page, and their weights.
struct SwardCorners {
    uint first;
    vec4 weights;
};

SWARD_FN SwardCorners swardCornersAt(vec2 metres, uint side) {
    vec2 at = clamp(metres * kSwardMarkSamples, 0.0f, float(side) - 1.001f);
    vec2 f = fract(at);
    SwardCorners corners = {uint(at.y) * side + uint(at.x),
                            vec4((1.0f - f.x) * (1.0f - f.y), f.x * (1.0f - f.y), (1.0f - f.x) * f.y, f.x * f.y)};
    return corners;
}

// For plants that are `height` tall and stand up again in `recovery` seconds.
SWARD_FN SwardWear swardTrailAt(SwardMarkPairs pairs, SwardMarks marks, SwardMarkPoint point, uint face, float height,
                                float recovery) {
    ivec3 metres = SWARD_ON_FACE(ivec3, point.metres, face);
    vec3 rest = SWARD_ON_FACE(vec3, point.rest, face);
    int level = (face < 3u ? metres.y : -1 - metres.y) + kSwardStoreyShift;
    uint content = swardSquareContent(pairs, kSwardTrailSheet, marks.trails, ivec2(metres.x, metres.z),
                                      swardTrailTag(level >> 2, face));
    SwardWear wear = kSwardUnworn;
    if (content == 0u) return wear;

    float root = float(level & 3) + (face < 3u ? rest.y : 1.0f - rest.y);
    SwardCorners corners = swardCornersAt(vec2(rest.x, rest.z), kSwardTrailSide);
    for (uint i = 0u; i < 4u; ++i) {
        uvec2 press =
            swardMarkPair(pairs, kSwardTrailSheet,
                          marks.trails.start + content / 2u + corners.first + i / 2u * kSwardTrailSide + i % 2u);
        float room = max(float(kSwardDeepest - swardPressDepth(press.y)) / kSwardCeilingSteps - root, 0.0f);
        float age = float(max(int(marks.clock - press.x), 0)) / kSwardTicksPerSecond;
        float share = root > swardPressTop(press.y) ? 0.0f : corners.weights[int(i)];
        share *= 1.0f - smoothstep(0.0f, 1.0f, room / min(height, marks.tallest) + age / recovery);
        wear.lean += vec3(swardUnpackLean(press.y).x, 0.0f, swardUnpackLean(press.y).y) * share;
        wear.pressed += share;
    }
    wear.lean = SWARD_ON_FACE(vec3, wear.lean, face);
    return wear;
}

SWARD_FN SwardWear swardLastingAt(SwardMarkPairs pairs, SwardMarks marks, SwardMarkPoint point, float height) {
    ivec2 map = ivec2(point.metres.x, point.metres.z);
    uint content = swardSquareContent(pairs, kSwardLastingSheet, marks.lasting, map >> 2, kSwardLastingTag);
    SwardWear wear = kSwardUnworn;
    if (content == 0u) return wear;

    bool even = (content & kSwardEvenSquare) != 0u;
    uint page = marks.lasting.start + content / 2u;
    if (!even) {
        vec2 heights = uintBitsToFloat(swardMarkPair(pairs, kSwardLastingSheet, page));
        float y = float(point.metres.y) + point.rest.y;
        if (y < heights.x || y > heights.y) return wear;
    }
    vec2 rest = vec2(point.rest.x, point.rest.z);
    SwardCorners corners = swardCornersAt(vec2(map & 3) + rest, kSwardLastingSide);
    for (uint i = 0u; i < 4u; ++i) {
        uint index = corners.first + i / 2u * kSwardLastingSide + i % 2u;
        uint word = even ? content : swardMarkPair(pairs, kSwardLastingSheet, page + 1u + index / 2u)[int(index % 2u)];
        float weight = corners.weights[int(i)];
        wear.lean += vec3(swardUnpackLean(word).x, 0.0f, swardUnpackLean(word).y) * weight;
        wear.shorn -= max(1.0f - swardCutOf(word) / height, 0.0f) * weight;
        wear.scorch += swardScorchOf(word) * weight;
    }
    wear.pressed = min(length(wear.lean), 1.0f);
    if (wear.scorch > 0.0f) {
        // Fire leaves a ragged edge.
        uvec2 place = uvec2(map) * uint(kSwardUnitsPerMetre) + uvec2(rest * kSwardUnitsPerMetre);
        float noise = 0.6f * swardNoise(place, uvec2(811u, 433u)).x + 0.4f * swardNoise(place, uvec2(1499u, 2803u)).x;
        wear.scorch = clamp(wear.scorch + 5.0f * (noise - 0.5f) * wear.scorch * (1.0f - wear.scorch), 0.0f, 1.0f);
        wear.shorn = min(wear.shorn, 1.0f - 0.85f * smoothstep(0.3f, 0.95f, wear.scorch));
    }
    wear.shorn = max(wear.shorn, 0.01f);
    return wear;
}

SWARD_FN bool swardHasMarks(SwardMarks marks) {
    return (marks.trails.slotMask | marks.lasting.slotMask) != 0u;
}

// A `recovery` of 0 is for what nothing bends or cuts.
SWARD_FN SwardWear swardWearOf(SwardMarkPairs pairs, SwardMarks marks, SwardMarkPoint point, vec3 up, float height,
                               float recovery) {
    if (recovery == 0.0f) return kSwardUnworn;
    SwardWear wear = swardLastingAt(pairs, marks, point, height);
    SwardWear trail = swardTrailAt(pairs, marks, point, swardFaceOf(up), height, recovery);
    wear.lean = wear.lean * (1.0f - trail.pressed) + trail.lean;
    wear.pressed = mix(wear.pressed, 1.0f, trail.pressed);
    return wear;
}

// A strong local wind also lays plants down, as a body does.
SWARD_FN SwardWear swardBlown(SwardWear wear, vec2 push, float compliance) {
    float force = length(push) * min(1.6f * compliance, 1.0f);
    if (force <= 0.5f) return wear;
    float share = 0.75f * smoothstep(0.5f, 2.6f, force) * (1.0f - wear.pressed);
    wear.lean += vec3(push.x, 0.0f, push.y) * (share / length(push));
    wear.pressed += share;
    return wear;
}

// The length that is left to a plant of a species whose tallest are `tallest`. `own` is a random share.
SWARD_FN float swardShornHeight(SwardWear wear, float height, float tallest, float own) {
    return wear.shorn == 1.0f ? height : min(height, tallest * wear.shorn * (1.0f - 0.2f * own * (1.0f - wear.shorn)));
}

// How dry plants look: see swardColors().
SWARD_FN float swardWornTone(SwardWear wear, float tone) {
    return mix(tone, 1.0f, max(smoothstep(0.0f, 0.35f, wear.scorch), 0.15f * (1.0f - wear.shorn)));
}

SWARD_FN float swardCharring(SwardWear wear) {
    return 1.0f - 0.93f * smoothstep(0.2f, 0.75f, wear.scorch);
}

// Leaves that lie flat catch more light, and most where they point away from the eye. That makes a lawn's stripes.
SWARD_FN float swardWornBrightness(SwardWear wear, vec3 toEye) {
    return (1.0f + 0.22f * wear.pressed - 0.2f * dot(wear.lean, toEye)) * swardCharring(wear);
}

#endif
