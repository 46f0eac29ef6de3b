#include <algorithm>

#include "io/raster/formats.hpp"
#include "io/raster/tiff_file.hpp"

namespace sward {
namespace {

NumberType numberTypeOf(const TiffFile& tiff) {
    const std::uint32_t bits = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int format = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const bool plain = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID;
    if (plain && ((bits >= 1 && bits <= 16) || bits == 32)) return {NumberKind::kUnsigned, bits};
    if (format == SAMPLEFORMAT_INT && (bits == 8 || bits == 16 || bits == 32)) return {NumberKind::kSigned, bits};
    if (format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32 || bits == 64)) return {NumberKind::kFloat, bits};
    refuse("its " + std::to_string(bits) + "-bit samples are neither integers of 8, 16 or 32 bits nor real floats");
}

std::vector<std::string> channelsOf(const TiffFile& tiff) {
    const std::size_t count = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    if (count == 1) return {"y"};
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(tiff.handle(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras);
    if (count == 2 && extraCount == 1 && extras[0] != EXTRASAMPLE_UNSPECIFIED) return {"y", "a"};
    std::vector<std::string> names{"r", "g", "b", "a"};
    while (names.size() < count) names.push_back("band" + std::to_string(names.size() + 1));
    names.resize(count);
    return names;
}

void readPalette(const TiffFile& tiff, RasterFile& raster) {
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    const bool indices = raster.type.kind == NumberKind::kUnsigned && raster.type.bits <= 16;
    if (!indices || TIFFGetField(tiff.handle(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0) return;
    std::uint16_t brightest = 0;
    bool lowBytes = false;
    for (std::size_t i = 0; i < std::size_t{1} << raster.type.bits; ++i) {
        raster.palette.push_back({red[i], green[i], blue[i], 65535});
        brightest = std::max({brightest, red[i], green[i], blue[i]});
        lowBytes = lowBytes || (red[i] | green[i] | blue[i]) % 256 != 0;
    }
    // Many writers put 8-bit colours in one byte of the 16 bits, where white falls short of white.
    if (brightest > 255 && lowBytes) return;
    for (auto& color : raster.palette) {
        for (std::size_t i = 0; i < 3; ++i)
            color[i] = static_cast<std::uint16_t>((color[i] >> (lowBytes ? 0 : 8)) * 257);
    }
}

void readColorModel(const TiffFile& tiff, RasterFile& raster) {
    const int model = tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (model == PHOTOMETRIC_YCBCR && tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
        TIFFSetField(tiff.handle(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    } else if (model > PHOTOMETRIC_MASK) {
        refuse("its colours are not grey, RGB or a palette");
    }
    raster.zeroIsWhite = model == PHOTOMETRIC_MINISWHITE && raster.type.kind == NumberKind::kUnsigned;
    if (model == PHOTOMETRIC_PALETTE) readPalette(tiff, raster);
}

/// Decodes strips and tiles alike, a strip being a tile as wide as the image.
class BlockReader {
public:
    BlockReader(const TiffFile& tiff, RasterFile& raster, std::uint64_t fileBytes)
        : tiff_(tiff),
          raster_(raster),
          tiled_(TIFFIsTiled(tiff.handle()) != 0),
          columns_(tiled_ ? tiff.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : raster.columns),
          rows_(tiled_ ? tiff.tag<std::uint32_t>(TIFFTAG_TILELENGTH)
                       : std::min(tiff.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), raster.rows)),
          planes_(tiff.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? raster.channels.size() : 1),
          interleaved_(raster.channels.size() / planes_),
          rowBytes_((columns_ * interleaved_ * raster.type.bits + 7) / 8) {
        if (columns_ == 0 || rows_ == 0 || rows_ > kMaxDecodedBytes / rowBytes_)
            refuse("its tiles are empty, or larger than the limit for a whole image");
        const std::uint32_t blocks = tiled_ ? TIFFNumberOfTiles(tiff.handle()) : TIFFNumberOfStrips(tiff.handle());
        for (std::uint32_t block = 0; block < blocks; ++block) {
            if (TIFFGetStrileOffset(tiff.handle(), block) + TIFFGetStrileByteCount(tiff.handle(), block) > fileBytes)
                refuse("it ends too soon");
        }
    }

    void read() {
        for (std::uint32_t row = 0; row < raster_.rows; row += rows_) {
            for (std::uint32_t column = 0; column < raster_.columns; column += columns_) {
                for (std::size_t plane = 0; plane < planes_; ++plane)
                    readBlock(column, row, static_cast<std::uint16_t>(plane));
            }
        }
    }

private:
    void readBlock(std::uint32_t column, std::uint32_t row, std::uint16_t plane) {
        TIFF* handle = tiff_.handle();
        const std::uint32_t block =
            tiled_ ? TIFFComputeTile(handle, column, row, 0, plane) : TIFFComputeStrip(handle, row, plane);
        const std::uint32_t rows = std::min(rows_, raster_.rows - row);
        void* destination = raster_.growRows(row, rows);
        // GDAL leaves out blocks that hold no data.
        const bool absent = TIFFGetStrileByteCount(handle, block) == 0;
        const std::size_t heldBits = std::visit([](const auto& all) { return 8 * sizeof(all[0]); }, raster_.values);
        const bool asHeld =
            raster_.type.bits == heldBits && (heldBits == 32) == (raster_.type.kind == NumberKind::kFloat);
        if (!absent && !tiled_ && planes_ == 1 && asHeld) return decode(block, destination, rows);

        buffer_.resize(rowBytes_ * rows_);
        if (!absent) decode(block, buffer_.data(), tiled_ ? rows_ : rows);
        const std::size_t count = std::min(columns_, raster_.columns - column) * interleaved_;
        for (std::size_t i = 0; i < rows; ++i) {
            const std::size_t first = ((row + i) * raster_.columns + column) * raster_.channels.size() + plane;
            if (absent) {
                fillWithNoData(count, first);
            } else {
                storeNumbers(&buffer_[i * rowBytes_], count, raster_, first, planes_);
            }
        }
    }

    void decode(std::uint32_t block, void* bytes, std::uint32_t rows) const {
        const auto size = static_cast<tmsize_t>(rowBytes_ * rows);
        const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        if (read(tiff_.handle(), block, bytes, size) != size) tiff_.fail();
    }

    void fillWithNoData(std::size_t count, std::size_t first) {
        const float value = raster_.noData.value_or(0);
        const auto fill = [&]<class Value>(std::vector<Value>& all) {
            const bool fits = std::is_floating_point_v<Value> || (value >= 0 && value <= raster_.type.full());
            for (std::size_t i = 0; i < count; ++i) all[first + i * planes_] = static_cast<Value>(fits ? value : 0);
        };
        std::visit(fill, raster_.values);
    }

    const TiffFile& tiff_;
    RasterFile& raster_;
    bool tiled_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::size_t planes_;
    std::size_t interleaved_;
    std::size_t rowBytes_;
    std::vector<std::byte> buffer_;
};

void orient(const TiffFile& tiff, RasterFile& raster) {
    const int orientation = tiff.tag<std::uint16_t>(TIFFTAG_ORIENTATION);
    if (orientation > ORIENTATION_BOTLEFT) refuse("it is stored on its side; save it upright");
    if (orientation == ORIENTATION_TOPRIGHT || orientation == ORIENTATION_BOTRIGHT) raster.flipColumns();
    if (orientation == ORIENTATION_BOTLEFT || orientation == ORIENTATION_BOTRIGHT) raster.flipRows();
}

}  // namespace

RasterFile readTiff(const RasterInput& input) {
    const TiffFile tiff(input.file);
    RasterFile raster(tiff.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                      channelsOf(tiff), numberTypeOf(tiff));
    readColorModel(tiff, raster);
    raster.noData = noDataOf(tiff);
    BlockReader(tiff, raster, std::filesystem::file_size(input.file)).read();
    georeference(raster, tiff);
    // A map's tags place the samples as they are stored.
    if (!raster.survey) orient(tiff, raster);
    return raster;
}

}  // namespace sward
