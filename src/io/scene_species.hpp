#pragma once

#include <filesystem>

#include "io/scene_ground.hpp"
#include "sward/species.hpp"

namespace sward {

LayerUses readLayerUses(SceneTable& root);

/// A scene's `[[species]]`. With none, its grass is the meadow preset.
std::vector<Species> readSpecies(SceneTable& root, const std::vector<Layer>& layers,
                                 const std::filesystem::path& folder);

}  // namespace sward
