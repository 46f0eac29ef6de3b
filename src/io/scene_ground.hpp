// The parts of a scene that name files. `folder` is the scene's own.
#pragma once

#include <filesystem>

#include "io/png.hpp"
#include "io/scene_table.hpp"
#include "sward/ground.hpp"

namespace sward {

/// Reads the image that a key names.
DataImage readImage(const SceneTable& table, std::string_view key, const std::filesystem::path& folder,
                    const std::string& file);

Terrain readTerrain(SceneTable table, const std::filesystem::path& folder, std::uint32_t seed);

Layer readLayer(SceneTable table, const std::filesystem::path& folder);

}  // namespace sward
