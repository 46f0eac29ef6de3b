#include <png.h>

#include <bit>
#include <csetjmp>
#include <utility>

#include "io/raster/formats.hpp"

namespace sward {
namespace {

class PngReader {
public:
    explicit PngReader(std::istream& in)
        : png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &cause_, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, &in, fill);
        // The raster's own limit has the better message.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Each chunk's CRC already covers the same data.
        png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    RasterFile read() {
        attempt([&] { png_read_info(png_, info_); });
        RasterFile raster = describe();
        attempt([&] { decode(raster); });
        return raster;
    }

private:
    /// libpng reports errors by jumping, so nothing that `step` holds while it calls libpng may have a destructor.
    template <class Step>
    void attempt(Step step) {
        if (setjmp(png_jmpbuf(png_)) != 0) refuse(cause_);
        step();
    }

    [[nodiscard]] RasterFile describe() const {
        const int colorType = png_get_color_type(png_, info_);
        const std::uint32_t bits = png_get_bit_depth(png_, info_);
        const bool transparent = png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
        // libpng would scale shallow greys to add their alpha, which would change class numbers.
        const bool indexed = colorType == PNG_COLOR_TYPE_PALETTE || (bits < 8 && transparent);
        std::vector<std::string> channels{"y"};
        if (!indexed && (colorType & PNG_COLOR_MASK_COLOR) != 0) channels = {"r", "g", "b"};
        if (!indexed && (transparent || (colorType & PNG_COLOR_MASK_ALPHA) != 0)) channels.emplace_back("a");
        RasterFile raster(png_get_image_width(png_, info_), png_get_image_height(png_, info_), channels,
                          {NumberKind::kUnsigned, bits});
        raster.paletteHasAlpha = indexed && transparent;
        if (indexed) readPalette(raster, colorType == PNG_COLOR_TYPE_PALETTE);
        return raster;
    }

    void readPalette(RasterFile& raster, bool stored) const {
        png_colorp colors = nullptr;
        png_bytep alphas = nullptr;
        png_color_16p clear = nullptr;
        int colorCount = 0;
        int alphaCount = 0;
        png_get_PLTE(png_, info_, &colors, &colorCount);
        png_get_tRNS(png_, info_, &alphas, &alphaCount, &clear);
        const int count = 1 << raster.type.bits;
        const auto wide = [](int value) { return static_cast<std::uint16_t>(value * 257); };
        for (int i = 0; i < count; ++i) {
            if (stored) {
                const png_color color = i < colorCount ? colors[i] : png_color{};
                raster.palette.push_back(
                    {wide(color.red), wide(color.green), wide(color.blue), wide(i < alphaCount ? alphas[i] : 255)});
            } else {
                const std::uint16_t grey = wide(i * 255 / (count - 1));
                raster.palette.push_back({grey, grey, grey, wide(std::cmp_equal(i, clear->gray) ? 0 : 255)});
            }
        }
    }

    void decode(RasterFile& raster) {
        png_set_packing(png_);
        if (raster.channels.size() > png_get_channels(png_, info_)) png_set_tRNS_to_alpha(png_);
        if constexpr (std::endian::native == std::endian::little) png_set_swap(png_);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::uint32_t row = 0; row < raster.rows; ++row)
                png_read_row(png_, static_cast<png_bytep>(raster.growRows(row, 1)), nullptr);
        }
        png_read_end(png_, nullptr);
    }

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

RasterFile readPng(const RasterInput& input) {
    return PngReader(input.stream).read();
}

}  // namespace sward
