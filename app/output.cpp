#include "output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "sward/error.hpp"

namespace sward::app {
namespace {

namespace fs = std::filesystem;

std::string cannotWrite(const fs::path& path) {
    return fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(errno));
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
    // A link stays a link, and what it points to is replaced.
    if (fs::is_regular_file(path)) path_ = fs::canonical(path);
    if (fs::is_regular_file(path) || !fs::exists(path))
        draft_ = fs::path(path_).concat(fmt::format(".{:08x}.part", std::random_device()()));
    out_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
    if (!out_) throw Error(ErrorKind::kBadInput, cannotWrite(path));
}

OutputFile::~OutputFile() {
    out_.close();
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void OutputFile::check() const {
    if (!out_) throw Error(ErrorKind::kSystem, cannotWrite(path_));
}

void OutputFile::write(std::string_view bytes) {
    out_ << bytes;
    check();
}

void OutputFile::finish() {
    if (out_.is_open()) out_.close();
    check();
}

void OutputFile::commit() {
    finish();
    if (draft_.empty()) return;
    if (fs::exists(path_)) fs::permissions(draft_, fs::status(path_).permissions());
    fs::rename(draft_, path_);
}

}  // namespace sward::app
