#include "output.hpp"

#include <fmt/format.h>
#include <png.h>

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

void OutputFile::commit() {
    out_.close();
    check();
    if (!draft_.empty()) fs::rename(draft_, path_);
}

std::string encodePng(const Picture& picture) {
    std::vector<glm::u8vec3> colors;
    colors.reserve(picture.samples.size());
    for (const Pixel& pixel : picture.samples) colors.emplace_back(srgbOf(pixel));
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = picture.columns,
                    .height = picture.rows,
                    .format = PNG_FORMAT_RGB,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, colors.data(), 0, nullptr) == 0) {
        throw Error(ErrorKind::kSystem, fmt::format("cannot encode a PNG: {}", image.message));
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace sward::app
