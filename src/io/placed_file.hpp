// Placed plants as CSV. See docs/meshes.md for the format.
#pragma once

#include <filesystem>

#include "sward/scene_text.hpp"

namespace sward {

/// Adds the file's plants to a field that has their kinds. Throws an `Error` that names the file, line and cause.
/// It lists what it did in `edits`, unless that is null.
void readPlacedFile(const std::filesystem::path& file, Field& field, PlacedEdits* edits = nullptr);

}  // namespace sward
