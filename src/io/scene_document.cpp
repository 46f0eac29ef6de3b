#include "io/scene_document.hpp"

#include <cerrno>
#include <charconv>
#include <fstream>
#include <ranges>
#include <sstream>
#include <system_error>

#include "io/files.hpp"
#include "io/mesh_file.hpp"
#include "io/raster/raster_file.hpp"

namespace sward {
namespace {

/// toml++ limits how deeply values nest, but overflows the stack on a key of very many parts.
void checkKeyDepth(std::string_view text) {
    constexpr int kMaxParts = 64;
    for (const auto line : std::views::split(text, '\n')) {
        int dots = 0;
        char quote = 0;
        char last = 0;
        for (const char letter : line) {
            if (quote != 0) {
                if (letter == quote && (quote == '\'' || last != '\\')) quote = 0;
            } else if (letter == '#') {
                break;
            } else if (letter == '"' || letter == '\'') {
                quote = letter;
            } else if (letter == ',' || letter == '=') {
                dots = 0;
            } else if (letter == '.' && ++dots == kMaxParts) {
                refuse("a key is nested deeper than the limit of " + std::to_string(kMaxParts));
            }
            last = last == '\\' ? '\0' : letter;
        }
    }
}

toml::table parseFile(const std::filesystem::path& file) {
    const std::string text = readSceneFile(file);
    try {
        return parseScene(text);
    } catch (const Error& error) {
        if (extensionOf(file) == ".toml") throw;
        refuse(error.what() + ("; it was read as a scene, since terrain files end in " + rasterExtensions()) + ", " +
               meshExtensions());
    }
}

/// A table whose one key is "value". Text that is no TOML value is a string, so names need no quotes.
toml::table parseValue(const std::string& text) {
    try {
        toml::table parsed = toml::parse("value = " + text);
        if (parsed.size() == 1) return parsed;
    } catch (const toml::parse_error&) {
        return toml::table{{"value", text}};
    }
    return toml::table{{"value", text}};
}

/// Finds the child that `part` names, or adds `fallback` as that child. One past an array's end appends to it.
toml::node& childOf(toml::node& parent, const std::string& part, const toml::node& fallback, const std::string& key) {
    if (toml::table* table = parent.as_table()) return table->insert(part, fallback).first->second;
    toml::array* array = parent.as_array();
    const std::optional<std::size_t> index = indexIn(part);
    if (array == nullptr) refuse("--set " + key + ": what comes before \"" + part + "\" is a single value");
    if (!index || *index > array->size()) {
        refuse("--set " + key + ": \"" + part + "\" must be an index from 0 to " + std::to_string(array->size()));
    }
    if (*index == array->size()) array->push_back(fallback);
    return (*array)[*index];
}

toml::table sceneNaming(std::string_view key, const std::filesystem::path& file) {
    return toml::table{{"terrain", toml::table{{key, file.filename().string()}}}};
}

toml::table documentOf(const std::filesystem::path& file) {
    if (isRasterFile(file)) return sceneNaming("heightmap", file);
    if (isMeshFile(file)) return sceneNaming("mesh", file);
    return parseFile(file);
}

}  // namespace

std::string readSceneFile(const std::filesystem::path& file) {
    if (std::filesystem::is_directory(file)) refuse("it is a folder, not a scene");
    checkFileSize(file, 16, "a scene");
    std::ifstream in(file, std::ios::binary);
    if (!in) refuse("cannot open it: " + std::generic_category().message(errno));
    std::ostringstream text;
    text << in.rdbuf();
    return text.str();
}

toml::table parseScene(std::string_view text) {
    checkKeyDepth(text);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position where = error.source().begin;
        std::string cause(error.description());
        if (cause.contains("escape sequence")) cause.append("; ").append(kBackslashAdvice);
        refuse("line " + std::to_string(where.line) + ", column " + std::to_string(where.column) + ": " + cause);
    }
}

std::optional<std::size_t> indexIn(std::string_view part) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), index);
    return error == std::errc{} && end == part.data() + part.size() ? std::optional(index) : std::nullopt;
}

void applyOverride(toml::table& document, const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos || equals == 0) refuse("--set " + setting + ": expected KEY=VALUE");
    checkKeyDepth(setting);
    const std::string key = setting.substr(0, equals);
    const toml::table parsed = parseValue(setting.substr(equals + 1));
    const toml::node& value = *parsed.get("value");

    std::istringstream parts(key);
    std::string part;
    std::getline(parts, part, '.');
    toml::node* parent = &document;
    for (std::string next; std::getline(parts, next, '.'); part = next) {
        parent =
            indexIn(next) ? &childOf(*parent, part, toml::array{}, key) : &childOf(*parent, part, toml::table{}, key);
    }
    childOf(*parent, part, value, key);
    if (toml::array* array = parent->as_array()) {
        array->replace(array->cbegin() + static_cast<std::ptrdiff_t>(indexIn(part).value_or(0)), value);
    } else {
        parent->as_table()->insert_or_assign(part, value);
    }
}

toml::table readDocument(const std::filesystem::path& file, std::span<const std::string> overrides) {
    toml::table document = documentOf(file);
    for (const std::string& setting : overrides) applyOverride(document, setting);
    return document;
}

}  // namespace sward
