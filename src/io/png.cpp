#include "io/png.hpp"

#include <png.h>

#include <cerrno>
#include <csetjmp>
#include <fstream>
#include <string>
#include <system_error>

#include "sward/error.hpp"

namespace sward {
namespace {

constexpr png_uint_32 kMaxSide = 16385;

class PngReader {
public:
    explicit PngReader(std::istream& in)
        : png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &cause_, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, &in, fill);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// Returns whether it worked. libpng reports errors by jumping, so nothing here has a destructor.
    bool decode() {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_user_limits(png_, kMaxSide, kMaxSide);
        png_read_png(png_, info_, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_EXPAND_16, nullptr);
        return true;
    }

    [[nodiscard]] const std::string& cause() const { return cause_; }

    [[nodiscard]] DataImage image() const {
        const std::uint32_t columns = png_get_image_width(png_, info_);
        const std::uint32_t rows = png_get_image_height(png_, info_);
        DataImage image{std::vector(png_get_channels(png_, info_), Mask{columns, rows, {}})};
        for (Mask& channel : image.channels) channel.samples.reserve(std::size_t{columns} * rows);
        for (std::uint32_t row = 0; row < rows; ++row) {
            png_const_bytep bytes = png_get_rows(png_, info_)[row];
            for (std::uint32_t column = 0; column < columns; ++column) {
                for (Mask& channel : image.channels) {
                    channel.samples.push_back(png_get_uint_16(bytes));
                    bytes += 2;
                }
            }
        }
        return image;
    }

private:
    static void fail(png_structp png, png_const_charp message) {
        *static_cast<std::string*>(png_get_error_ptr(png)) = message;
        png_longjmp(png, 1);
    }

    static void fill(png_structp png, png_bytep bytes, std::size_t count) {
        auto& in = *static_cast<std::istream*>(png_get_io_ptr(png));
        if (!in.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count)))
            png_error(png, "it ends too soon");
    }

    std::string cause_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

DataImage readPng(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    if (!in)
        throw Error(ErrorKind::kBadInput,
                    "cannot open " + file.string() + ": " + std::generic_category().message(errno));
    PngReader reader(in);
    if (!reader.decode())
        throw Error(ErrorKind::kBadInput, "cannot read " + file.string() + " as a PNG: " + reader.cause());
    return reader.image();
}

}  // namespace sward
