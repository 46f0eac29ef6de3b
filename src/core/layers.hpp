#pragma once

#include "core/lattice.hpp"
#include "sward/species.hpp"

namespace sward {

glm::uvec2 countOf(const Layer& layer);

/// The texels of a mask or a class map, or null for colours.
const Mask* wholeTexelsOf(const Layer& layer);

/// `ground` is what the layer covers if it does not say.
inline Lattice latticeOf(const Layer& layer, const Region& ground) {
    return Lattice::ofTexels(layer.region.value_or(ground), countOf(layer));
}

/// Null if there is none.
const Layer* findLayer(std::span<const Layer> layers, std::string_view name);

/// Throws if a value is out of range. `owner` is put before each key.
void checkLayers(const std::string& owner, std::span<const Layer> layers, const Region& ground);

/// The layers that a species names. Each is null if it names none.
struct SpeciesLayers {
    const Layer* paint = nullptr;
    const Layer* cover = nullptr;
    const Layer* height = nullptr;
    const Layer* color = nullptr;
    std::vector<std::string> missing;

    /// Throws if a layer is of the wrong kind. `index` is for the message.
    SpeciesLayers(const Species& species, std::size_t index, std::span<const Layer> layers);
};

}  // namespace sward
