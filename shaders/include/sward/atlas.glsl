// Reads blades' textures and the field's layers from the atlas. See kSwardMapHeader.
#ifndef SWARD_INCLUDE_ATLAS_GLSL
#define SWARD_INCLUDE_ATLAS_GLSL

#include "sky.glsl"

layout(set = SWARD_SET, binding = kSwardAtlasBinding) readonly buffer SwardAtlasBuffer {
    uint swardAtlas[];
};

// Texels hold the square roots of their colours.
vec3 swardTexel(uint word) {
    vec3 root = unpackUnorm4x8(swardAtlas[word]).rgb;
    return root * root;
}

// The four texels of a map round a position, and their weights.
struct SwardTexels {
    uvec4 indices;
    vec2 along;
};

SwardTexels swardTexelsAt(uint map, vec3 position) {
    vec4 toTexels =
        uintBitsToFloat(uvec4(swardAtlas[map], swardAtlas[map + 1u], swardAtlas[map + 2u], swardAtlas[map + 3u]));
    uvec2 size = uvec2(swardAtlas[map + 4u], swardAtlas[map + 5u]);
    vec2 last = vec2(size - 1u);
    vec2 p = clamp((swardFrame.viewerOnGround + position.xz) * toTexels.xy + toTexels.zw, vec2(0.0), last);
    uvec4 t = uvec4(p, min(p + 1.0, last));
    return SwardTexels(t.yyww * size.x + t.xzxz, fract(p));
}

vec4 swardTexelWeights(SwardTexels texels) {
    vec4 shares = vec4(1.0 - texels.along, texels.along);
    return shares.xzxz * shares.yyww;
}

// From 0 to 1.
float swardMapAmount(uint map, vec3 position) {
    SwardTexels texels = swardTexelsAt(map, position);
    vec4 values;
    for (int i = 0; i < 4; ++i)
        values[i] = float(bitfieldExtract(swardAtlas[map + kSwardMapHeader + texels.indices[i] / 4u],
                                          int(texels.indices[i] % 4u) * 8, 8));
    return dot(values, swardTexelWeights(texels)) / 255.0;
}

uint swardMapClass(uint map, vec3 position) {
    SwardTexels texels = swardTexelsAt(map, position);
    uvec2 row = texels.along.y < 0.5 ? texels.indices.xy : texels.indices.zw;
    uint index = texels.along.x < 0.5 ? row.x : row.y;
    return bitfieldExtract(swardAtlas[map + kSwardMapHeader + index / 2u], int(index % 2u) * 16, 16);
}

vec3 swardMapColor(uint map, vec3 position) {
    SwardTexels texels = swardTexelsAt(map, position);
    vec4 weights = swardTexelWeights(texels);
    vec3 color = vec3(0.0);
    for (int i = 0; i < 4; ++i) color += swardTexel(map + kSwardMapHeader + texels.indices[i]) * weights[i];
    return color;
}

#endif
