#pragma once

#include <filesystem>

#include "io/scene_table.hpp"
#include "sward/script.hpp"

namespace sward {

/// A scene's `[marks]`.
struct SceneMarks {
    SceneMarks(SceneTable table, const std::filesystem::path& folder);
    /// Loads the file, if there is one.
    void load(Field& field) const;

    MarkBudget budget;
    std::filesystem::path file;
};

/// A scene's `[[mover]]`, `[[mark]]`, `[[blast]]` and `tick_rate`.
Script readScript(SceneTable& root, const Field& field);

}  // namespace sward
