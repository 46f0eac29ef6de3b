#pragma once

#include <filesystem>

#include "io/scene_ground.hpp"
#include "sward/field.hpp"

namespace sward {

LayerUses readLayerUses(SceneTable& root);

/// Gives the model of a table, or null.
using ModelReader = std::function<const Model*(SceneTable&)>;

/// A scene's `[[species]]`. With none, it is the meadow preset.
std::vector<Species> readSpecies(SceneTable& root, const std::filesystem::path& folder,
                                 const std::vector<Layer>& layers, const ModelReader& modelOf);

}  // namespace sward
