// The parts of a scene that name models. `folder` is the scene's own.
#pragma once

#include <filesystem>

#include "io/scene_table.hpp"
#include "sward/field.hpp"

namespace sward {

/// If a `[[species]]` has a model, adds it to the field and gives the species defaults that suit it.
void readSpeciesModel(SceneTable& table, const std::filesystem::path& folder, FieldDesc& field, Species& species);

/// `[patches]`, once the species are read.
void readPatches(SceneTable table, const std::filesystem::path& folder, FieldDesc& field);

/// A scene's `[placed]`. Its kinds are read before the field is made, and its plants after.
class ScenePlaced {
public:
    ScenePlaced(SceneTable table, const std::filesystem::path& folder, FieldDesc& field);
    void place(Field& field) const;

private:
    /// Plants that the scene spreads over the ground itself.
    struct Sowing {
        std::uint32_t count = 0;
        Interval scale{0.8f, 1.2f};
    };

    std::filesystem::path file_;
    std::vector<Sowing> sowings_;
};

}  // namespace sward
