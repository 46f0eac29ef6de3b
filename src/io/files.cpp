#include "io/files.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <vector>

namespace sward {
namespace {

namespace fs = std::filesystem;

fs::path findEntry(const fs::path& folder, const fs::path& name) {
    std::error_code unreadable;
    if (fs::exists(folder / name, unreadable)) return folder / name;
    std::vector<std::string> alike;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        const std::string other = entry.path().filename().string();
        if (lowerCase(other) == lowerCase(name.string())) alike.push_back(other);
    }
    std::ranges::sort(alike);
    if (alike.size() > 1) refuse((folder / name).string() + " is absent, and could mean any of " + listOf(alike));
    return alike.empty() ? folder / name : folder / alike.front();
}

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string extensionOf(const fs::path& file) {
    return lowerCase(file.extension().string());
}

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

fs::path findFile(const fs::path& folder, std::string_view name) {
    // In double quotes, TOML reads the start of "\terrain.png" as a tab.
    if (name.find_first_of("\b\t\n\f\r") != std::string_view::npos)
        refuse("its name has a control character; " + std::string(kBackslashAdvice));
    std::u8string portable(name.begin(), name.end());
    std::ranges::replace(portable, u8'\\', u8'/');
    fs::path found = folder;
    for (const fs::path& part : fs::path(portable)) found = findEntry(found, part);
    return found;
}

std::ifstream openFile(const fs::path& file) {
    const std::string failure = "cannot open " + file.string() + ": ";
    std::error_code error;
    if (!fs::is_regular_file(file, error)) refuse(failure + (error ? error.message() : "it is not a file"));
    std::ifstream in(file, std::ios::binary);
    if (!in) refuse(failure + std::generic_category().message(errno));
    return in;
}

void checkFileSize(const fs::path& file, std::uintmax_t mebibytes, const std::string& kind) {
    if (fs::is_regular_file(file) && fs::file_size(file) > mebibytes << 20U)
        refuse("it is larger than the limit of " + std::to_string(mebibytes) + " MiB for " + kind);
}

void refuse(const std::string& cause) {
    throw Error(ErrorKind::kBadInput, cause);
}

}  // namespace sward
