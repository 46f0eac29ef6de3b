// The parts of a scene that name files. `folder` is the scene's own.
#pragma once

#include <filesystem>

#include "io/scene_table.hpp"
#include "sward/ground.hpp"

namespace sward {

Terrain readTerrain(SceneTable table, const std::filesystem::path& folder, std::uint32_t seed);

Layer readLayer(SceneTable table, const std::filesystem::path& folder);

}  // namespace sward
