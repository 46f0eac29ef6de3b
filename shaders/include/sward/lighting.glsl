// Sward's own lighting of a surface. Output::kColor is exactly this.
#ifndef SWARD_INCLUDE_LIGHTING_GLSL
#define SWARD_INCLUDE_LIGHTING_GLSL

#include "sky.glsl"
#include "surface_type.glsl"

vec3 swardLitColor(SwardSurface surface) {
    SwardSky sky = swardFrame.sky;
    // A mesh may cast the host's shadows itself, so they are read from its sunny side.
    vec3 away = surface.tier < kSwardScatteredTier ? vec3(0.0, 1.0, 0.0) : 2.5 * sky.sunDirection;
    vec3 color = sky.sunColor * surface.sunResponse * swardShadowAt(surface.fromViewer, away) +
                 sky.ambientColor * surface.skyResponse;
    return swardHaze(sky, color, surface.toEye);
}

#endif
