#include "core/community.hpp"

#include <algorithm>

#include "core/cells.hpp"
#include "core/species_params.hpp"

namespace sward {
namespace {

using namespace shader;

/// The canopy is far away, so it needs no finer paint than this.
constexpr uint kMaxPaintSide = 2048;
constexpr uint kSurveySide = 64;
const uint kTextureWords = kSwardTextureMean + 1;

/// The mean of the samples under one texel of a raster of another size.
template <class Sample, class ToValue>
auto boxMean(const Raster<Sample>& raster, uvec2 texel, uvec2 size, ToValue toValue) {
    const uvec2 count(raster.columns, raster.rows);
    const uvec2 first = texel * count / size;
    const uvec2 end = max((texel + 1U) * count / size, first + 1U);
    decltype(toValue(Sample{})) sum(0);
    for (uint row = first.y; row < end.y; ++row) {
        for (uint column = first.x; column < end.x; ++column) sum += toValue(raster.at(column, row));
    }
    return sum / static_cast<float>((end.x - first.x) * (end.y - first.y));
}

std::vector<float> surveyOf(const Terrain& terrain, const Layer& layer) {
    const Region region = regionOf(layer, terrain);
    const dvec2 count(layer.mask.columns, layer.mask.rows);
    std::vector<float> values(std::size_t{kSurveySide} * kSurveySide);
    for (uint i = 0; i < values.size(); ++i) {
        const dvec2 point = toVec(terrain.origin) +
                            toVec(terrain.size) * (dvec2(i % kSurveySide, i / kSurveySide) + 0.5) / double{kSurveySide};
        const uvec2 texel =
            clamp((point - toVec(region.min)) / (toVec(region.max) - toVec(region.min)) * count, dvec2(0), count - 1.0);
        values[i] = static_cast<float>(layer.mask.at(texel.x, texel.y)) / 65535;
    }
    return values;
}

uint texelWord(vec3 color) {
    return packUnorm4x8(vec4(sqrt(color), 1));
}

}  // namespace

SwardSpecies speciesParams(const FieldDesc& field, std::size_t index) {
    return speciesParams(field.species[index], swardHash(field.seed, static_cast<uint>(index)));
}

Community::Community(const FieldDesc& field)
    : field_(field), atlasWords_(paintStart()), company_(kMaxSpecies * kMaxSpecies) {
    for (const Layer& layer : field.layers) {
        const uvec2 size = min(uvec2(layer.mask.columns, layer.mask.rows), kMaxPaintSide);
        paints_.push_back({size, atlasWords_, surveyOf(field.terrain, layer)});
        atlasWords_ += (size.x * size.y + 3) / 4;
    }
    refresh();
}

std::uint32_t Community::paintStart() const {
    return 1 + static_cast<uint>(field_.species.size()) * kTextureWords;
}

void Community::writePaint(std::span<std::uint32_t> words) const {
    std::ranges::fill(words, 0U);
    for (std::size_t layer = 0; layer < paints_.size(); ++layer) {
        const Paint& paint = paints_[layer];
        for (uint i = 0; i < paint.size.x * paint.size.y; ++i) {
            const float mean = boxMean(field_.layers[layer].mask, {i % paint.size.x, i / paint.size.x}, paint.size,
                                       [](float value) { return value / 257; });
            words[paint.start - paintStart() + i / 4] |= static_cast<uint>(std::lrint(mean)) << (i % 4 * 8);
        }
    }
}

const Community::Paint* Community::paintOf(const Species& species) const {
    const auto layer = std::ranges::find(field_.layers, species.layer, &Layer::name);
    return layer == field_.layers.end() ? nullptr : &paints_[static_cast<std::size_t>(layer - field_.layers.begin())];
}

void Community::setPaint(SwardSpecies& params, const Species& species) const {
    const Paint* paint = paintOf(species);
    if (paint == nullptr) {
        if (!species.layer.empty()) params.density = params.leafArea = 0;
        return;
    }
    const Region region = regionOf(field_.layers[static_cast<std::size_t>(paint - paints_.data())], field_.terrain);
    const dvec2 scale = dvec2(paint->size) / (toVec(region.max) - toVec(region.min));
    params.paintFromTerrain = dvec4(scale, (toVec(field_.terrain.origin) - toVec(region.min)) * scale - 0.5);
    params.paintSize = paint->size;
    params.paintStart = paint->start;
}

float Community::companyOf(const Species& a, const Species& b) const {
    const Paint* own = paintOf(a);
    const Paint* other = paintOf(b);
    if (other == nullptr || other == own) return 1;
    // Paths are measured in the thicker of the two paints, so this is too.
    float together = 0;
    float whole = 1e-9f;
    for (std::size_t i = 0; i < other->survey.size(); ++i) {
        const float here = own == nullptr ? 1 : own->survey[i];
        together += here * other->survey[i];
        whole += here * std::max(here, other->survey[i]);
    }
    return together / whole;
}

void Community::refresh(float rangeScale) {
    const std::size_t count = field_.species.size();
    species_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        species_[i] = speciesParams(field_, i);
        species_[i].range *= rangeScale;
        setPaint(species_[i], field_.species[i]);
        if (!field_.species[i].texture.samples.empty())
            species_[i].looks[kSwardBladeLook].texture = 1 + static_cast<uint>(i) * kTextureWords;
    }
    for (std::size_t a = 0; a < count; ++a) {
        float leafArea = 0;
        float top = 0;
        for (std::size_t b = 0; b < count; ++b) {
            const float share = company_[a * kMaxSpecies + b] = companyOf(field_.species[a], field_.species[b]);
            leafArea += share * species_[b].leafArea;
            top += share * species_[b].leafArea * canopyTop(species_[b]);
        }
        if (leafArea > 0) setCanopy(species_[a], leafArea, top / leafArea);
    }
}

std::vector<std::uint32_t> textureWords(const Raster<Color>& texture) {
    std::vector<uint> words(kTextureWords);
    vec4 seen(0);
    for (uint row = 0; row < kSwardTextureSize.y; ++row) {
        vec3 sum(0);
        for (uint column = 0; column < kSwardTextureSize.x; ++column) {
            const vec3 color =
                boxMean(texture, {column, row}, kSwardTextureSize, [](const Color& texel) { return toVec(texel); });
            words[row * kSwardTextureSize.x + column] = texelWord(color);
            sum += color / float(kSwardTextureSize.x);
        }
        words[kSwardTextureRowMeans + row] = texelWord(sum);
        // From afar, what shows and is lit is mostly just below the tip.
        const float t = 1 - (static_cast<float>(row) + 0.5f) / float(kSwardTextureSize.y);
        seen += vec4(sum, 1) * (t * t * t * t * (1.05f - t));
    }
    words[kSwardTextureMean] = texelWord(vec3(seen) / seen.w);
    return words;
}

}  // namespace sward
