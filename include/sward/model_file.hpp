// Reads and makes models. This is part of the optional `sward::io` library; see docs/meshes.md.
#pragma once

#include <filesystem>

#include "sward/model.hpp"
#include "sward/species.hpp"

namespace sward {

/// Which of a file's objects make one plant.
enum class Variants {
    kApart,    ///< Those that overlap as seen from above.
    kObjects,  ///< Each by itself.
    kOne,      ///< All of them.
};

/// Which point of a plant stands on the ground.
enum class Pivot {
    kBase,  ///< The middle of its lowest part.
    kFile,  ///< The file's origin.
};

struct ModelOptions {
    Variants variants = Variants::kApart;
    Pivot pivot = Pivot::kBase;
    /// The share of its height that is below the ground. Unset: a fifth of a stone, and next to nothing of a plant.
    std::optional<float> sink;
    /// Multiplies its colours, from 0 to 1. Unset: 1, unless the model as a whole reflects more than any plant or
    /// stone does. It is then dimmed to that, because its colours were picked for a screen and would glare in the sun.
    std::optional<float> brightness;
    double scale = 1;
    UpAxis up = UpAxis::kY;
    /// A picture with holes, in place of every material's own. May be empty.
    std::filesystem::path texture;
};

/// Reads a glTF, GLB, OBJ or FBX file and its textures, and adds levels of detail. The model is named after the file.
/// Throws an `Error` that names the file and the cause.
Model loadModel(const std::filesystem::path& file, const ModelOptions& options = {});

/// Adds coarser levels after each variant's last. Thin leaves get fewer and wider, and so cover as much as before.
void addLevels(Model& model);

/// A patch for `NearPatches`, of one species' grass with broad leaves, seed stalks and thatch among it.
Model growPatch(const Species& species);

/// Each has several variants and its levels of detail. They take the colour of their species or placed kind.
Model growTrees();
Model growBushes();
Model growStones();

}  // namespace sward
