// Commented scenes to start from.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace sward {

/// Whether its name ends in .toml, in either case.
bool isSceneFile(const std::filesystem::path& file);

/// Gentle hills that need no other file.
std::string starterScene();

/// A scene to be saved in `folder` that gives the same field as the terrain file alone with these overrides, which must
/// be of `terrain` keys. Throws an `Error` that names the file, the key and the cause.
std::string starterScene(const std::filesystem::path& terrainFile, std::span<const std::string> overrides,
                         const std::filesystem::path& folder);

}  // namespace sward
