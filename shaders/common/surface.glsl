// Shades a point that either rasteriser found.
#ifndef SWARD_SURFACE_GLSL
#define SWARD_SURFACE_GLSL

#include "../shared/lighting.glsl"
#include "posed.glsl"

vec3 shadeFragment(uint fragment, vec3 position) {
    Ribbon ribbon = unpackRibbon(posed[fragmentBlade(fragment)]);

    // The segment is flat, so the position alone says how far along it the point is.
    float first = jointAt(ribbon, fragmentSegment(fragment));
    float last = jointAt(ribbon, fragmentSegment(fragment) + 1u);
    vec3 along = ribbonTangent(ribbon, 0.5 * (first + last));
    along -= ribbon.side * dot(along, ribbon.side);
    vec3 offset = position - ribbon.root - ribbonOffset(ribbon, first);
    float t = clamp(first + dot(offset, along) / (dot(along, along) + 1e-20), first, last);

    vec3 toEye = towardsEye(position);
    vec3 albedo = ribbonAlbedo(lookOf(ribbon.look), ribbon.tint, t);
    return swardHaze(view.sky, lightPlainly(view.sky, albedo, ribbonNormal(ribbon, t, toEye)), length(toEye));
}

#endif
