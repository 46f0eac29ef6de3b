// Filters models' textures, and cuts their holes. See MeshMaterial.
#ifndef SWARD_MESH_TEXTURE_GLSL
#define SWARD_MESH_TEXTURE_GLSL

#include "posed_mesh.glsl"

struct TextureLevel {
    uint first;
    uint shape;  // Its columns in the low half and its rows above, under a bit for whether it repeats.
};

TextureLevel textureLevelOf(MeshMaterial material, uint level) {
    uvec2 size = max(material.textureSize >> level, 1u);
    return TextureLevel(modelWords[material.texture + level],
                        size.x | (size.y << 16u) | ((material.flags & kRepeatingMaterial) != 0u ? 1u << 31u : 0u));
}

// The four texels round a point, and their weights.
uvec4 texelsAt(TextureLevel level, vec2 uv, out vec4 weights) {
    ivec2 size = ivec2(level.shape & 0xffffu, (level.shape >> 16u) & 0x7fffu);
    bool repeats = level.shape >= 1u << 31u;
    vec2 p = (repeats ? fract(uv) : clamp(uv, 0.0, 1.0)) * vec2(size) - 0.5;
    ivec4 t = ivec2(floor(p)).xyxy + ivec4(0, 0, 1, 1);
    if (repeats) t = mix(mix(t, size.xyxy, lessThan(t, ivec4(0))), ivec4(0), equal(t, size.xyxy));
    t = clamp(t, ivec4(0), size.xyxy - 1);
    weights = swardTexelWeights(SwardTexels(uvec4(0u), fract(p)));
    uvec4 at = level.first + uvec4(t.yyww * size.x + t.xzxz);
    return uvec4(modelWords[at.x], modelWords[at.y], modelWords[at.z], modelWords[at.w]);
}

// Multiplied by its weight, which is in alpha.
vec4 weightedColor(MeshMaterial material, uint level, vec2 uv) {
    vec4 weights;
    uvec4 texels = texelsAt(textureLevelOf(material, level), uv, weights);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec4 texel = unpackUnorm4x8(texels[i]);
        sum += vec4(texel.rgb * texel.rgb, 1.0) * (weights[i] * texel.a);
    }
    return sum;
}

// Holes lend it none of their colour.
vec3 textureColor(MeshMaterial material, float level, vec2 uv) {
    level = clamp(level, 0.0, float(material.textureLevels - 1u));
    vec4 sum = weightedColor(material, uint(level), uv);
    if (fract(level) > 0.0) sum = mix(sum, weightedColor(material, uint(level) + 1u, uv), fract(level));
    return sum.rgb / max(sum.a, 1e-9);
}

// How a triangle's holes are cut. Near, an edge is where alpha crosses a half. Farther off alpha is the share that is
// leaf, and each sample has a threshold of its own, so that leaves cover as much at every distance.
struct Cutout {
    TextureLevel level;  // Its first word is 0 if there are no holes.
    uint dither;         // 0 near.
};

const Cutout kUncut = Cutout(TextureLevel(0u, 0u), 0u);

// `position` is that of its first corner.
Cutout cutoutOf(PosedMesh mesh, DrawnTriangle drawn, vec3 position) {
    MeshTriangle triangle = meshTriangles[drawn.triangle];
    MeshMaterial material = materialOf(triangle);
    if ((material.flags & kCutMaterial) == 0u) return kUncut;
    float wanted = textureLevelAt(triangle, mesh.scale, position) + (kSamples == 1u ? 0.5 : 0.0);
    uint level = uint(clamp(wanted, 0.0, float(material.textureLevels - 1u)));
    // Cards that overlap need different thresholds, or one would add nothing to another.
    return Cutout(textureLevelOf(material, level), level == 0u ? 0u : swardHash(mesh.tint, triangle.corners.x) | 1u);
}

bool isLeaf(Cutout cutout, vec2 uv, uvec2 pixel, uint sampleIndex) {
    vec4 weights;
    float alpha = dot(vec4(texelsAt(cutout.level, uv, weights) >> 24u), weights) / 255.0;
    // With one sample, neighbouring pixels take turns, by Roberts's R2 sequence.
    uint turn = kSamples == 1u ? pixel.x * 0xc13fa9a9u + pixel.y * 0x91e10da5u : sampleIndex << 30u;
    return alpha > (cutout.dither == 0u ? 0.5 : swardFraction(cutout.dither + turn, 24u, 8u));
}

#endif
