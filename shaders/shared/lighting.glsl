// The colour of a point on a ribbon.
#ifndef SWARD_LIGHTING_GLSL
#define SWARD_LIGHTING_GLSL

#include "ribbon.glsl"
#include "sky.glsl"

SWARD_FN vec3 ribbonAlbedo(Look look, float tint, float t) {
    return mix(look.rootColor, look.tipColor, t) * (1.0f + look.tint * (2.0f * tint - 1.0f));
}

// A gradient under Lambert's law. A blade is thin, so the sun lights both of its faces.
SWARD_FN vec3 lightPlainly(SwardSky sky, vec3 albedo, vec3 normal) {
    return albedo * (sky.ambientColor + sky.sunColor * abs(dot(normal, sky.sunDirection)));
}

#endif
