#include "support/files.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace sward::test {

namespace fs = std::filesystem;

fs::path sourceFile(const std::string& name) {
    return fs::path(SWARD_SOURCE_DIR) / name;
}

fs::path dataFile(const std::string& name) {
    return fs::path(SWARD_TEST_DATA) / name;
}

std::string contentsOf(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

Scratch::Scratch() : path_(fs::temp_directory_path() / ("sward-test-" + std::to_string(std::random_device()()))) {
    fs::create_directory(path_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Scratch::write(const std::string& name, const std::string& contents) {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << contents;
    return path_ / name;
}

}  // namespace sward::test
