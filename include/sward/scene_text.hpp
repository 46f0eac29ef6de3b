// For tools that edit scenes. This is part of the optional `sward::io` library.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sward/scene.hpp"

namespace sward {

/// The text of a scene file. An edit keeps every comment, and every byte that it need not change. Keys are written as
/// in an override, such as `species.0.density`. An edit that throws changes nothing.
class SceneText {
public:
    /// Throws if it is not TOML.
    explicit SceneText(std::string text = {});
    /// Throws an `Error` that names the file and the cause.
    static SceneText read(const std::filesystem::path& file);

    [[nodiscard]] const std::string& str() const { return text_; }
    bool operator==(const SceneText&) const = default;

    /// The length of a list of tables.
    [[nodiscard]] std::size_t count(std::string_view key) const;
    [[nodiscard]] std::optional<std::string> stringAt(std::string_view key) const;
    /// The files that it names and that exist, if it is in `folder`.
    [[nodiscard]] std::vector<std::filesystem::path> files(const std::filesystem::path& folder) const;

    /// `value` is TOML. It adds any tables that are missing, but no entry of a list.
    void set(std::string_view key, std::string_view value);
    /// Does what an override, `KEY=VALUE`, would.
    void apply(const std::string& setting);
    /// Adds a table to a list. Each of `lines` is `key = value`.
    void append(std::string_view key, const std::vector<std::string>& lines);
    /// Removes a value, or a table of a list, if it is there.
    void erase(std::string_view key);

    /// A string as a TOML value.
    static std::string quoted(std::string_view text);

private:
    std::string text_;
};

/// `loadScene`, as if `file` held this text.
Scene loadScene(const SceneText& text, const std::filesystem::path& file, std::span<const std::string> overrides = {});

/// Takes in changes to a loaded scene's species, clearings, quality, light and weather, and reads no terrain, layer or
/// mesh again. Returns false, having changed nothing, if the number of species differs.
bool retuneScene(Scene& scene, const SceneText& text, const std::filesystem::path& file,
                 std::span<const std::string> overrides = {});

/// The contents of a file for `placed.edits`.
std::string placedEditsText(const PlacedEdits& edits, std::span<const PlacedKind> kinds);

}  // namespace sward
