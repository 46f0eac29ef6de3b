// For the host's shaders: the wind, cloud, shadow and haze that the grass has, at any position.
//
//     #define SWARD_SET 1  // Where Renderer::hostSet() is bound.
//     #include "sward/sky.glsl"
//
// Positions are metres from the frame's first viewer, with Y up. `swardFrame.sky` holds the sun and the ambient light,
// and swardHaze(swardFrame.sky, color, toEye) hazes a colour.
#ifndef SWARD_INCLUDE_SKY_GLSL
#define SWARD_INCLUDE_SKY_GLSL

#include "../../shared/frame.glsl"

layout(set = SWARD_SET, binding = kSwardFrameBinding) uniform SwardFrameBuffer {
    SwardFrame swardFrame;
};
layout(set = SWARD_SET, binding = kSwardCloudBinding) uniform sampler2D swardCloudTexture;
layout(set = SWARD_SET, binding = kSwardShadowBinding) uniform sampler2DArray swardShadowMaps;

uvec2 swardPlaceAt(vec3 position) {
    // Places wrap round every 2^18 m. Wrapping first keeps the conversion in range.
    vec2 wrapped = position.xz - 262144.0 * round(position.xz / 262144.0);
    return swardFrame.viewerPlace + uvec2(ivec2(wrapped * kSwardUnitsPerMetre));
}

// What blasts and rotor wash add to the wind. `moment` is kSwardNow or kSwardBefore.
vec2 swardLocalWindAt(uint moment, vec3 position) {
    vec2 push = vec2(0.0);
    // Lavapipe 26 can crash if a branch first reads a buffer in a loop's condition.
    uint count = swardFrame.marks[moment].windCount;
    for (uint i = 0u; i < count; ++i)
        push += swardLocalPush(swardFrame.localWinds[moment * kSwardLocalWindSlots + i], position);
    return push;
}

// The push of the wind along x and z. In a gust its length is about the wind's strength.
vec2 swardWindAt(vec3 position) {
    return swardWind(swardFrame.sky, swardPlaceAt(position)) + swardLocalWindAt(kSwardNow, position);
}

// The share of sunlight that the clouds let through: the host's own clouds if it gave any, or else Sward's.
float swardCloudLightAt(vec3 position) {
    if (swardFrame.hasCloudTexture == 0u) return swardCloudLight(swardFrame.sky, swardPlaceAt(position));
    return textureLod(swardCloudTexture, (swardFrame.cloudFromViewer * vec4(position, 1.0)).xy, 0.0).x;
}

// The share of sunlight that the host's cascades let through. The point is moved off its surface along `normal`.
float swardShadowAt(vec3 position, vec3 normal) {
    for (uint i = 0u; i < swardFrame.cascadeCount; ++i) {
        vec3 p =
            (swardFrame.shadowFromViewer[i] * vec4(position + normal * (1.5 * swardFrame.shadowTexels[i]), 1.0)).xyz;
        if (any(greaterThan(abs(p - 0.5), vec3(0.495)))) continue;
        // Gathering at the corner between four texels keeps them in step with the weights.
        vec2 size = vec2(textureSize(swardShadowMaps, 0).xy);
        vec2 corner = floor(p.xy * size + 0.5);
        vec2 along = p.xy * size + 0.5 - corner;
        vec4 casters = textureGather(swardShadowMaps, vec3(corner / size, i)) * swardFrame.shadowNearness.x +
                       swardFrame.shadowNearness.y;
        vec4 lit = step(casters, vec4(p.z));
        return mix(mix(lit.w, lit.z, along.x), mix(lit.x, lit.y, along.x), along.y);
    }
    return 1.0;
}

#endif
