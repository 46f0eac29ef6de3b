#pragma once

#include <filesystem>
#include <string>

namespace sward::test {

/// A file of the project.
std::filesystem::path sourceFile(const std::string& name);

/// A real terrain file, which may be absent.
std::filesystem::path dataFile(const std::string& name);

std::string contentsOf(const std::filesystem::path& file);

/// A new folder that is removed afterwards.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(const std::string& name, const std::string& contents);

private:
    std::filesystem::path path_;
};

}  // namespace sward::test
