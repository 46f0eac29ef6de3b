#include "core/atlas.hpp"

#include <array>

namespace sward {
namespace {

using namespace shader;

/// The canopy is far away, and heights and colours vary slowly, so they need no finer maps than this.
constexpr uint kMaxMapSide = 2048;
const uint kTextureWords = kSwardTextureMean + 1;

vec3 meanColor(const Raster<Color>& colors, uvec2 texel, uvec2 size) {
    return boxMean(countOf(colors), texel, size, [&](uint column, uint row) { return toVec(colors.at(column, row)); });
}

uint colorWord(vec3 color) {
    return packUnorm4x8(vec4(sqrt(color), 1));
}

uint texelOf(const Layer& layer, uvec2 texel, uvec2 size) {
    if (const Mask* mask = std::get_if<Mask>(&layer.texels)) {
        const auto read = [&](uint column, uint row) { return static_cast<float>(mask->at(column, row)); };
        return static_cast<uint>(std::lrint(boxMean(countOf(*mask), texel, size, read) / 257));
    }
    if (const auto* colors = std::get_if<Raster<Color>>(&layer.texels))
        return colorWord(meanColor(*colors, texel, size));
    const uvec2 middle = (2U * texel + 1U) * countOf(layer) / (2U * size);
    return wholeTexelsOf(layer)->at(middle.x, middle.y);
}

/// See kSwardTextureSize.
std::vector<uint> textureWords(const Raster<Color>& texture) {
    std::vector<uint> words(kTextureWords);
    vec4 seen(0);
    for (uint row = 0; row < kSwardTextureSize.y; ++row) {
        vec3 sum(0);
        for (uint column = 0; column < kSwardTextureSize.x; ++column) {
            const vec3 color = meanColor(texture, {column, row}, kSwardTextureSize);
            words[row * kSwardTextureSize.x + column] = colorWord(color);
            sum += color / float(kSwardTextureSize.x);
        }
        words[kSwardTextureRowMeans + row] = colorWord(sum);
        // From afar, what shows and is lit is mostly just below the tip.
        const float t = 1 - (static_cast<float>(row) + 0.5f) / float(kSwardTextureSize.y);
        seen += vec4(sum, 1) * (t * t * t * t * (1.05f - t));
    }
    words[kSwardTextureMean] = colorWord(vec3(seen) / seen.w);
    return words;
}

}  // namespace

Atlas::Atlas(const World& world)
    : world_(world), words_(1 + static_cast<uint>(world.species().size()) * kTextureWords) {
    for (const Layer& layer : world.desc().layers) {
        const uint whole = std::holds_alternative<Mask>(layer.texels) ? 4 : 2;
        const Map& map = maps_.emplace_back(
            Map{min(countOf(layer), kMaxMapSide), words_, wholeTexelsOf(layer) != nullptr ? whole : 1});
        words_ += kSwardMapHeader + (map.size.x * map.size.y + map.texelsInWord - 1) / map.texelsInWord;
    }
}

std::uint32_t Atlas::textureStart(std::size_t species) const {
    return world_.desc().species[species].texture.samples.empty() ? 0 : 1 + static_cast<uint>(species) * kTextureWords;
}

std::uint32_t Atlas::mapStart(const Layer* layer) const {
    return layer == nullptr ? 0 : maps_[static_cast<std::size_t>(layer - world_.desc().layers.data())].start;
}

void Atlas::writeTextures(const Sink& sink) const {
    for (std::size_t i = 0; i < world_.species().size(); ++i) {
        if (textureStart(i) != 0) sink(textureStart(i), textureWords(world_.desc().species[i].texture));
    }
}

void Atlas::writeLayer(std::size_t index, uvec2 rows, const Sink& sink) const {
    const Layer& layer = world_.desc().layers[index];
    const Map& map = maps_[index];
    const Lattice lattice = Lattice::ofTexels(layer.region.value_or(world_.layerRegion()), map.size);
    const uvec4 toTexels = floatBitsToUint(
        vec4(1.0 / lattice.spacing, (toVec(world_.layerRegion().min) - lattice.firstSample) / lattice.spacing));
    sink(map.start, std::array{toTexels.x, toTexels.y, toTexels.z, toTexels.w, map.size.x, map.size.y});

    const uint texels = map.size.x * map.size.y;
    const uint first = rows.x * map.size.y / countOf(layer).y * map.size.x / map.texelsInWord;
    const uint last = (min((rows.y * map.size.y / countOf(layer).y + 1) * map.size.x, texels) - 1) / map.texelsInWord;
    std::array<uint, 4096> words{};
    for (uint word = first; word <= last;) {
        const uint count = min(last + 1 - word, static_cast<uint>(words.size()));
        words.fill(0);
        for (uint i = 0, texel = word * map.texelsInWord; i < count * map.texelsInWord && texel < texels;
             ++i, ++texel) {
            words[i / map.texelsInWord] |= texelOf(layer, {texel % map.size.x, texel / map.size.x}, map.size)
                                           << (i % map.texelsInWord * 32 / map.texelsInWord);
        }
        sink(map.start + kSwardMapHeader + word, std::span(words).first(count));
        word += count;
    }
}

}  // namespace sward
