// What every reader needs: names, opening, and errors that name the file.
#pragma once

#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "sward/error.hpp"

namespace sward {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kBackslashAdvice = "write a path with backslashes in single quotes, as in 'maps\\hills.png'";

/// Changes only ASCII letters, whatever the locale.
std::string lowerCase(std::string_view text);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

/// The number that is all of `text`, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// The shortest decimal that reads back as the same value, whatever the locale.
template <class Number>
std::string textOf(Number value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

/// "a, b, c".
template <class Words>
std::string listOf(Words&& words) {
    std::string list;
    for (const auto& word : words) list.append(list.empty() ? "" : ", ").append(word);
    return list;
}

/// The file that a scene in `folder` means by the UTF-8 `name`. As on Windows, backslashes separate folders, and a name
/// that is absent finds the one that differs from it only in case.
std::filesystem::path findFile(const std::filesystem::path& folder, std::string_view name);

/// Opens it as bytes, or refuses it by name.
std::ifstream openFile(const std::filesystem::path& file);

/// Refuses a file of more than so many MiB. `kind` is as in "a mesh".
void checkFileSize(const std::filesystem::path& file, std::uintmax_t mebibytes, const std::string& kind);

/// Throws bad input. The caller that knows the file and the key adds them.
[[noreturn]] void refuse(const std::string& cause);

/// Returns `read(stream)`, and puts the file's name in any error.
template <class Read>
auto readFile(const std::filesystem::path& file, Read read) {
    std::ifstream in = openFile(file);
    try {
        if (std::filesystem::file_size(file) == 0) refuse("it is empty");
        return read(in);
    } catch (const Error& error) {
        throw Error(error.kind(), "cannot read " + file.string() + ": " + error.what());
    }
}

}  // namespace sward
