#pragma once

#include <filesystem>

#include "io/scene_table.hpp"
#include "sward/species.hpp"

namespace sward {

/// A scene's `[[species]]`. With none, its grass is the meadow preset.
std::vector<Species> readSpecies(SceneTable& root, const std::vector<Layer>& layers,
                                 const std::filesystem::path& folder);

}  // namespace sward
