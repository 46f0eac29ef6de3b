// Scene files. This is the optional `sward::io` library; see docs/scene.md for the format.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sward/field.hpp"
#include "sward/sky.hpp"

namespace sward {

struct SceneCamera {
    std::string name;
    Point3 position;
    Point3 lookAt;
    float fov = 45;  ///< Vertical.
};

struct Scene {
    Field field;
    Sky sky;
    Color soilColor{0.06f, 0.075f, 0.025f};
    std::vector<SceneCamera> cameras;  ///< Never empty. The first is the default.
};

/// Reads a TOML scene and the files that it names. Each override is `KEY=VALUE`, such as `species.0.density=400`.
/// Throws an `Error` that names the file, the key and the cause.
Scene loadScene(const std::filesystem::path& file, std::span<const std::string> overrides = {});

}  // namespace sward
