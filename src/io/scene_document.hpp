#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "sward/error.hpp"

namespace sward {

std::string readSceneFile(const std::filesystem::path& file);
toml::table parseScene(std::string_view text);

/// The number that is all of one part of a key.
std::optional<std::size_t> indexIn(std::string_view part);
/// `setting` is `KEY=VALUE`.
void applyOverride(toml::table& document, const std::string& setting);

/// Returns `call()`, and puts a scene's name before any error.
template <class Call>
auto aboutFile(const std::filesystem::path& file, Call call) {
    try {
        return call();
    } catch (const Error& error) {
        throw Error(error.kind(), file.string() + ": " + error.what());
    }
}

/// Parses a scene file and applies `KEY=VALUE` overrides to it. A terrain file stands for a scene that names only it.
toml::table readDocument(const std::filesystem::path& file, std::span<const std::string> overrides);

}  // namespace sward
