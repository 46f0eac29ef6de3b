// Filters models' textures, and cuts their holes. See MeshMaterial.
#ifndef SWARD_MESH_TEXTURE_GLSL
#define SWARD_MESH_TEXTURE_GLSL

#include "posed_mesh.glsl"

// The whole part is the nearest corner of a texel, and the fraction the share of those after it.
vec2 texelPosition(vec2 uv, uvec2 size, bool repeats) {
    return (repeats ? fract(uv) : clamp(uv, 0.0, 1.0)) * vec2(size) + 0.5;
}

// Multiplied by its weight, which is in alpha.
vec4 weightedColor(MeshMaterial material, uint level, vec2 uv) {
    uvec2 size = max(material.textureSize >> level, 1u);
    vec2 p = texelPosition(uv, size, (material.flags & kRepeatingMaterial) != 0u);
    uvec4 texels = modelWords[material.texture + 2u * level] + texelsRound(material, size, min(uvec2(p), size));
    vec4 weights = swardTexelWeights(SwardTexels(texels, fract(p)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec4 texel = unpackUnorm4x8(modelWords[texels[i]]);
        sum += vec4(texel.rgb * texel.rgb, 1.0) * (weights[i] * texel.a);
    }
    return sum;
}

// Holes lend it none of their colour. A coarser level may have found a leaf in one, which then has the mean colour.
vec3 textureColor(MeshMaterial material, float level, vec2 uv) {
    uint last = material.textureLevels - 1u;
    level = clamp(level, 0.0, float(last));
    vec4 sum = weightedColor(material, uint(level), uv);
    if (fract(level) > 0.0) sum = mix(sum, weightedColor(material, uint(level) + 1u, uv), fract(level));
    if (sum.a > 1e-4) return sum.rgb / sum.a;
    vec3 mean = unpackUnorm4x8(modelWords[modelWords[material.texture + 2u * last]]).rgb;
    return mean * mean;
}

// How a triangle's holes are cut. Near, an edge is where alpha crosses a half. Farther off alpha is the share that is
// leaf, and each sample has a threshold of its own, so that leaves cover as much at every distance.
struct Cutout {
    uint alphas;  // Their first word, or 0 if there are no holes.
    uint shape;   // Columns in the low half and rows above, under a bit for whether it repeats.
    uint dither;  // 0 near.
};

const Cutout kUncut = Cutout(0u, 0u, 0u);

// `position` is that of its first corner.
Cutout cutoutOf(PosedMesh mesh, DrawnTriangle drawn, vec3 position) {
    MeshTriangle triangle = meshTriangles[drawn.triangle];
    MeshMaterial material = materialOf(triangle);
    if ((material.flags & kCutMaterial) == 0u) return kUncut;
    vec3 first = meshVertices[triangle.corners.x].position;
    float reach = mesh.scale * max(distance(meshVertices[triangle.corners.y].position, first),
                                   distance(meshVertices[triangle.corners.z].position, first));
    float wanted = textureLevelFor(triangle, mesh.scale, sightOf(position - reach, position + reach));
    uint level = uint(clamp(wanted + (kSamples == 1u ? 0.5 : 0.0), 0.0, float(material.textureLevels - 1u)));
    uvec2 size = max(material.textureSize >> level, 1u);
    // Cards that overlap need different thresholds, or one would add nothing to another.
    return Cutout(modelWords[material.texture + 2u * level + 1u],
                  size.x | (size.y << 16u) | ((material.flags & kRepeatingMaterial) != 0u ? 1u << 31u : 0u),
                  level == 0u ? 0u : swardHash(mesh.tint, triangle.corners.x) | 1u);
}

bool isLeaf(Cutout cutout, vec2 uv, uvec2 pixel, uint sampleIndex) {
    uvec2 size = halvesOf(cutout.shape & 0x7fffffffu);
    vec2 p = texelPosition(uv, size, cutout.shape >= 1u << 31u);
    uvec2 corner = min(uvec2(p), size);
    uint word = modelWords[cutout.alphas + corner.y * (size.x + 1u) + corner.x];
    if (word == 0u || word == 0xffffffffu) return word != 0u;
    vec4 alphas = unpackUnorm4x8(word);
    vec2 columns = mix(alphas.xy, alphas.zw, fract(p.y));
    float alpha = mix(columns.x, columns.y, fract(p.x));
    // A pixel's samples are evenly spaced, and its neighbours' fall between them by Roberts's R2 sequence.
    uint turn = (pixel.x * 0xc13fa9a9u + pixel.y * 0x91e10da5u) / kSamples + (sampleIndex << 30u);
    return alpha > (cutout.dither == 0u ? 0.5 : swardFraction(cutout.dither + turn, 24u, 8u));
}

#endif
