// Placed plants as CSV. See docs/meshes.md for the format.
#pragma once

#include <filesystem>

#include "sward/field.hpp"

namespace sward {

/// Adds the file's plants to a field that has their kinds. Throws an `Error` that names the file, line and cause.
void readPlacedFile(const std::filesystem::path& file, Field& field);

}  // namespace sward
