#pragma once

#include <filesystem>

#include "io/scene_ground.hpp"
#include "sward/field.hpp"

namespace sward {

LayerUses readLayerUses(SceneTable& root);

/// A scene's `[[species]]`, for a field that has its layers and gains their models. With none, it is the meadow preset.
std::vector<Species> readSpecies(SceneTable& root, const std::filesystem::path& folder, FieldDesc& field);

}  // namespace sward
