#include "core/model_texture.hpp"

#include <glm/gtc/color_space.hpp>

#include "core/lattice.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr uint kMaxTextureSide = 2048;

const std::array<float, 256> kLinear = [] {
    std::array<float, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = convertSRGBToLinear(vec3(static_cast<float>(i) / 255)).x;
    return table;
}();

vec4 linearOf(const Texel& texel, float cutoff) {
    return {kLinear[texel[0]], kLinear[texel[1]], kLinear[texel[2]], static_cast<float>(texel[3]) >= 255 * cutoff};
}

/// `read(column, row)` gives colours that are multiplied by their cover, so that those of holes count for nothing.
template <class Read>
Raster<vec4> halved(uvec2 size, Read read) {
    const uvec2 half = max(size / 2U, 1U);
    Raster<vec4> result{half.x, half.y, {}};
    result.samples.reserve(std::size_t{half.x} * half.y);
    for (uint row = 0; row < half.y; ++row) {
        for (uint column = 0; column < half.x; ++column)
            result.samples.push_back(boxMean(size, {column, row}, half, read));
    }
    return result;
}

uint wordOf(vec3 color, float alpha) {
    return packUnorm4x8(vec4(sqrt(color), alpha));
}

void appendAlphas(const MeshMaterial& material, uint level, std::vector<uint>& words) {
    const uvec2 size = max(material.textureSize >> level, 1U);
    const uint texels = words[material.texture + 2 * level];
    words[material.texture + 2 * level + 1] = static_cast<uint>(words.size());
    for (uint corner = 0; corner < (size.x + 1) * (size.y + 1); ++corner) {
        const uvec4 round = texelsRound(material, size, {corner % (size.x + 1), corner / (size.x + 1)});
        uint alphas = 0;
        for (int i = 0; i < 4; ++i) alphas |= words[texels + round[i]] >> 24U << (8 * i);
        words.push_back(alphas);
    }
}

}  // namespace

vec4 texelAt(const Material& material, vec2 uv) {
    if (!material.texture) return vec4(1);
    const uvec2 size = countOf(*material.texture);
    const uvec2 at = min(uvec2(fract(uv) * vec2(size)), size - 1U);
    return linearOf(material.texture->at(at.x, at.y), material.cutoff);
}

void appendTexture(const Material& material, std::vector<std::uint32_t>& words, MeshMaterial& packed) {
    const Raster<Texel>& image = *material.texture;
    const uint longest = max(image.columns, image.rows);
    uint skipped = 0;
    while (longest >> skipped > kMaxTextureSide) ++skipped;
    packed.texture = static_cast<uint>(words.size());
    packed.textureSize = max(countOf(image) >> skipped, 1U);
    packed.textureLevels = static_cast<uint>(std::bit_width(longest >> skipped));
    words.resize(words.size() + 2 * std::size_t{packed.textureLevels});

    if (skipped == 0) {
        words[packed.texture] = static_cast<uint>(words.size());
        const float cutoff = clamp(material.cutoff, 0.01f, 0.99f);
        for (const Texel& texel : image.samples) {
            const float over = static_cast<float>(texel[3]) / 255 - cutoff;
            const float alpha = 0.5f + 0.5f * over / (over < 0 ? cutoff : 1 - cutoff);
            words.push_back(wordOf(linearOf(texel, 0), material.cutoff > 0 ? alpha : 1));
        }
    }
    Raster<vec4> level;
    for (uint i = 1; i < skipped + packed.textureLevels; ++i) {
        level = i > 1 ? halved(countOf(level), [&](uint column, uint row) { return level.at(column, row); })
                      : halved(countOf(image), [&](uint column, uint row) {
                            const vec4 texel = linearOf(image.at(column, row), material.cutoff);
                            return texel * texel.a;
                        });
        if (i < skipped) continue;
        words[packed.texture + 2 * (i - skipped)] = static_cast<uint>(words.size());
        for (const vec4& texel : level.samples) words.push_back(wordOf(vec3(texel) / max(texel.a, 1e-9f), texel.a));
    }
    for (uint i = 0; i < packed.textureLevels && (packed.flags & kCutMaterial) != 0; ++i)
        appendAlphas(packed, i, words);
}

}  // namespace sward
