// The geometry that both rasterisers draw: a quadratic Bezier curve, swept sideways along one direction.
// Every segment is therefore a flat trapezoid.
#ifndef SWARD_RIBBON_GLSL
#define SWARD_RIBBON_GLSL

#include "species.glsl"

const uint kMaxSegments = 16u;

struct Ribbon {
    vec3 root;
    vec3 tip;  // From the root.
    vec3 bow;  // From the middle of the chord to the curve's control point.
    vec3 side;
    float halfWidth;
    // Not whole: the last segment grows from nothing, so that detail changes without a jump.
    float segments;
};

// From the root to the point at t, which runs from 0 to 1.
SWARD_FN vec3 ribbonOffset(Ribbon ribbon, float t) {
    return (ribbon.tip + ribbon.bow * (2.0f - 2.0f * t)) * t;
}

SWARD_FN vec3 ribbonTangent(Ribbon ribbon, float t) {
    return ribbon.tip + ribbon.bow * (2.0f - 4.0f * t);
}

// To within a few percent.
SWARD_FN float ribbonLength(Ribbon ribbon) {
    return (2.0f / 3.0f) * (length(ribbon.tip) + length(0.5f * ribbon.tip + ribbon.bow));
}

// Of unit length, on the face that is towards `toEye`.
SWARD_FN vec3 ribbonNormal(Ribbon ribbon, float t, vec3 toEye) {
    vec3 normal = cross(ribbon.side, ribbonTangent(ribbon, t));
    return normal * (inversesqrt(dot(normal, normal) + 1e-20f) * (dot(normal, toEye) < 0.0f ? -1.0f : 1.0f));
}

SWARD_FN float profileWidth(vec4 profile, float t) {
    return profile.x + t * (profile.y + t * (profile.z + t * profile.w));
}

SWARD_FN float profileArea(vec4 profile) {
    return dot(profile, vec4(1.0f, 1.0f / 2.0f, 1.0f / 3.0f, 1.0f / 4.0f));
}

SWARD_FN uint segmentCount(Ribbon ribbon) {
    return uint(ceil(ribbon.segments));
}

// Where a segment starts, and the one before it ends.
SWARD_FN float jointAt(Ribbon ribbon, uint joint) {
    return min(float(joint) / ribbon.segments, 1.0f);
}

// Chords all lie on the inside of their curve. Moving them out by their mean miss, which is under a pixel, takes 60%
// off the error for nothing.
SWARD_FN Ribbon straddling(Ribbon ribbon) {
    ribbon.root += ribbon.bow / (3.0f * ribbon.segments * ribbon.segments);
    return ribbon;
}

// A corner of a segment. `across` is -1 or 1.
SWARD_FN vec3 ribbonPoint(Ribbon ribbon, vec4 profile, float t, float across) {
    return ribbon.root + ribbonOffset(ribbon, t) + ribbon.side * (across * ribbon.halfWidth * profileWidth(profile, t));
}

// Cuts a ribbon into as few segments as keep its outline within `tolerance` metres as seen from `toEye`, and widens it
// by the area that straight edges lose.
SWARD_FN Ribbon segmented(Ribbon ribbon, vec4 profile, vec3 toEye, float tolerance) {
    float bulge = -(2.0f * profile.z + 3.0f * profile.w);
    // One segment misses the curve by half the bow and the outline by an eighth of its bulge; n miss by 1 / n^2 of
    // that.
    float miss =
        0.5f * length(ribbon.bow - toEye * (0.7f * dot(ribbon.bow, toEye))) + 0.125f * abs(bulge) * ribbon.halfWidth;
    ribbon.segments = clamp(sqrt(miss / tolerance), 1.0f, float(kMaxSegments));
    // The error of the trapezoid rule, which is exact for a cubic: over the whole segments, and then the last.
    float last = floor(ribbon.segments) / ribbon.segments;
    float turn = last * (2.0f * profile.z + 3.0f * profile.w * last);
    float lost = -turn / (ribbon.segments * ribbon.segments) + (bulge + turn) * (1.0f - last) * (1.0f - last);
    float area = profileArea(profile);
    ribbon.halfWidth *= area / (area - lost / 12.0f);
    return ribbon;
}

#endif
