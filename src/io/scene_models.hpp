// The parts of a scene that name models. `folder` is the scene's own.
#pragma once

#include <filesystem>

#include "io/scene_table.hpp"
#include "sward/scene.hpp"

namespace sward {

/// Adds the `mesh` or `shape` of a table to the field. Null if it has neither.
const Model* readModel(SceneTable& table, const std::filesystem::path& folder, FieldDesc& field);
/// The one that was added when the table was first read.
const Model* recallModel(SceneTable& table, const std::filesystem::path& folder, const FieldDesc& field);

/// Gives a `[[species]]` defaults that suit its model.
void readSpeciesModel(SceneTable& table, const Model& model, Species& species);

/// `[patches]`, once the species are read.
void readPatches(SceneTable table, const std::filesystem::path& folder, FieldDesc& field);

/// A scene's `[placed]`. Its kinds are read before the field is made, and its plants after.
class ScenePlaced {
public:
    ScenePlaced(SceneTable table, const std::filesystem::path& folder, FieldDesc& field);
    PlacedEdits place(Field& field) const;

private:
    /// Plants that the scene spreads over the ground itself.
    struct Sowing {
        std::uint32_t count = 0;
        Interval scale{0.8f, 1.2f};
    };

    std::filesystem::path file_;
    std::filesystem::path edits_;
    std::vector<Sowing> sowings_;
};

}  // namespace sward
