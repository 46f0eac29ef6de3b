#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <span>
#include <string>

namespace sward {

/// Parses a scene file and applies `KEY=VALUE` overrides to it. A terrain file stands for a scene that names only it.
toml::table readDocument(const std::filesystem::path& file, std::span<const std::string> overrides);

}  // namespace sward
