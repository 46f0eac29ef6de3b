#include "core/layers.hpp"

#include <algorithm>

namespace sward {
namespace {

const Raster<Color>* colorsOf(const Layer& layer) {
    return std::get_if<Raster<Color>>(&layer.texels);
}

}  // namespace

const Mask* wholeTexelsOf(const Layer& layer) {
    const ClassMap* classes = std::get_if<ClassMap>(&layer.texels);
    return classes != nullptr ? &classes->numbers : std::get_if<Mask>(&layer.texels);
}

glm::uvec2 countOf(const Layer& layer) {
    const Mask* mask = wholeTexelsOf(layer);
    return mask != nullptr ? countOf(*mask) : countOf(*colorsOf(layer));
}

const Layer* findLayer(std::span<const Layer> layers, std::string_view name) {
    const auto layer = std::ranges::find(layers, name, &Layer::name);
    return layer == layers.end() ? nullptr : &*layer;
}

void checkLayers(const std::string& owner, std::span<const Layer> layers, const Region& ground) {
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const Layer& layer = layers[i];
        const std::string path = owner + std::to_string(i) + ".";
        const Check check(path);
        if (layer.name.empty()) check.refuse("name", "must not be empty");
        if (findLayer(layers, layer.name) != &layer) check.refuse("name", "repeats \"" + layer.name + "\"");
        if (layer.region) check.inWorld("origin", {layer.region->min.x, 0, layer.region->min.z});
        const Raster<Color>* colors = colorsOf(layer);
        checkRaster(check, latticeOf(layer, ground),
                    colors != nullptr ? colors->samples.size() : wholeTexelsOf(layer)->samples.size(), 1);
        if (colors == nullptr) continue;
        for (const Color& color : colors->samples) check.within("colours", color, 1);
    }
}

SpeciesLayers::SpeciesLayers(const Species& species, std::size_t index, std::span<const Layer> layers) {
    const auto find = [&]<class Texels>(const char* key, const std::string& name, std::type_identity<Texels> /*kind*/,
                                        const char* what) {
        const Layer* layer = findLayer(layers, name);
        if (layer == nullptr && !name.empty()) missing.push_back(name);
        if (layer != nullptr && !std::holds_alternative<Texels>(layer->texels))
            Check().refuse("species." + std::to_string(index) + "." + key, "is \"" + name + "\", which is not " + what);
        return layer;
    };
    paint = find("layer", species.habitat.layer, std::type_identity<Mask>{}, "a mask");
    cover = find("cover", species.habitat.cover, std::type_identity<ClassMap>{}, "a class map");
    height = find("height_layer", species.heightLayer, std::type_identity<Mask>{}, "a mask");
    color = find("color_layer", species.colorLayer, std::type_identity<Raster<Color>>{}, "a colour map");
}

}  // namespace sward
