#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "viewer/document.hpp"

namespace sward::app {

/// When a document's files were last written, and how long they are. Two differ if any has changed between them.
class FileStamps {
public:
    FileStamps() = default;
    explicit FileStamps(const Document& document) {
        add(document.file());
        for (const std::filesystem::path& file : document.text().files(document.file().parent_path())) add(file);
    }

    /// Of the same files.
    [[nodiscard]] FileStamps now() const {
        FileStamps later;
        for (const auto& entry : stamps_) later.add(entry.first);
        return later;
    }

    bool operator==(const FileStamps&) const = default;

private:
    void add(const std::filesystem::path& file) {
        std::error_code absent;
        stamps_[file] = {last_write_time(file, absent), file_size(file, absent)};
    }

    std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>> stamps_;
};

}  // namespace sward::app
