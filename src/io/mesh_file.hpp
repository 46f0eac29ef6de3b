#pragma once

#include <filesystem>
#include <string>

#include "sward/ground.hpp"

namespace sward {

/// With every instance counted.
constexpr std::uint64_t kMaxMeshTriangles = 4'000'000;
constexpr std::uint64_t kMaxMeshFileBytes = std::uint64_t{512} << 20U;

/// Goes by the extension, in either case.
bool isMeshFile(const std::filesystem::path& file);

/// A list for messages.
std::string meshExtensions();

/// Every triangle of a glTF, GLB, OBJ or FBX file, where its nodes put it, in metres with Y up. There is at least one,
/// and every position is finite and used. Throws an `Error` that names the file and the cause.
TriangleMesh readMeshFile(const std::filesystem::path& file);

}  // namespace sward
