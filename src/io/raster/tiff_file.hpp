#pragma once

#include <tiffio.h>

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "io/raster/raster_file.hpp"

namespace sward {

/// The first image of an open TIFF. libtiff's messages come here, and are never printed.
class TiffFile {
public:
    explicit TiffFile(const std::filesystem::path& file);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    [[nodiscard]] TIFF* handle() const { return tiff_.get(); }

    /// A baseline tag, or its default. `Value` must be the type that libtiff gives it.
    template <class Value>
    [[nodiscard]] Value tag(std::uint32_t id, Value usual = 0) const {
        TIFFGetFieldDefaulted(handle(), id, &usual);
        return usual;
    }

    /// Tags that libtiff need not know. Each is empty if it is absent or of another type.
    [[nodiscard]] std::span<const double> doubles(std::uint32_t id) const;
    [[nodiscard]] std::span<const std::uint16_t> shorts(std::uint32_t id) const;
    [[nodiscard]] std::string text(std::uint32_t id) const;

    /// Refuses the file with libtiff's first error.
    [[noreturn]] void fail() const;

private:
    template <class Value>
    [[nodiscard]] std::span<const Value> list(std::uint32_t id, TIFFDataType type) const;

    std::string error_;
    bool cutShort_ = false;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

/// GDAL's no-data value, if the file has one.
std::optional<float> noDataOf(const TiffFile& tiff);

/// Places the raster on its map, if the file has GeoTIFF's tags.
void georeference(RasterFile& raster, const TiffFile& tiff);

}  // namespace sward
