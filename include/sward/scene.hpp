// Scene files. This is the optional `sward::io` library; see docs/scene.md for the format.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sward/detail.hpp"
#include "sward/field.hpp"
#include "sward/script.hpp"
#include "sward/sky.hpp"

namespace sward {

struct SceneCamera {
    std::string name;
    Point3 position;
    Point3 lookAt;
    float fov = 45;  ///< Vertical.
};

/// A plain gabled house, for the program's host to draw.
struct House {
    Point3 position;          ///< The middle of its floor.
    Point3 size{11, 4.2, 7};  ///< Along its ridge, up to its eaves, and across.
    float yaw = 0;            ///< Its ridge's direction, from +x towards +z.
};

/// What a file of `placed.edits` did to a scene's other placed plants.
struct PlacedEdits {
    std::vector<Placed> added;
    std::vector<Placed> erased;  ///< Only their ids, x and z count.
};

struct Scene {
    Field field;
    Sky sky;
    Quality quality = Quality::kHigh;
    Color soilColor{0.2f, 0.14f, 0.08f};
    bool shadows = true;  ///< Whether the host draws shadow maps.
    std::vector<House> houses;
    std::vector<SceneCamera> cameras;  ///< Never empty. The first is the default.
    std::vector<std::string> notes;    ///< What is allowed but probably not meant.
    PlacedEdits placedEdits;
    Script script;  ///< It has been played to time 0.

    /// Moves the field and the script's actors to a time.
    void playTo(double time) { script.play(field, time); }
};

/// Reads a TOML scene and the files that it names, or a terrain file by itself. Each override is `KEY=VALUE`, such as
/// `species.0.density=400`. Throws an `Error` that names the file, the key and the cause.
Scene loadScene(const std::filesystem::path& file, std::span<const std::string> overrides = {});

/// Whether its name ends in .toml, in either case.
bool isSceneFile(const std::filesystem::path& file);

/// A commented scene of gentle hills, which needs no other file.
std::string starterScene();

/// A commented scene to be saved in `folder`. It gives the same field as the terrain file does with these overrides,
/// which must be of `terrain` keys.
std::string starterScene(const std::filesystem::path& terrainFile, std::span<const std::string> overrides,
                         const std::filesystem::path& folder);

}  // namespace sward
