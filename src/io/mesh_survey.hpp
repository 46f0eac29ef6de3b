// A quick look at a mesh file before assimp loads all of it, for what assimp would take long to refuse or would
// misread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>

namespace sward {

/// Refuses a file that is past a limit, is cut short, or places its triangles in a way that assimp ignores.
void surveyMesh(const std::filesystem::path& file, std::istream& in);

/// Refuses a count past the limit.
void checkTriangleCount(std::uint64_t count);

}  // namespace sward
