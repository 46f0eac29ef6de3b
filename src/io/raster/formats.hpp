// One reader for each format. `readRaster` chooses it, and adds the file's name to what it refuses.
#pragma once

#include <istream>

#include "io/files.hpp"
#include "io/raster/raster_file.hpp"

namespace sward {

struct RasterInput {
    const std::filesystem::path& file;
    std::istream& stream;
    const RasterHints& hints;
};

RasterFile readAsc(const RasterInput& input);
RasterFile readExr(const RasterInput& input);
RasterFile readHgt(const RasterInput& input);
RasterFile readPng(const RasterInput& input);
RasterFile readRaw(const RasterInput& input);
RasterFile readTiff(const RasterInput& input);

/// The nearest float, where a plain conversion of too large a value would be undefined.
float nearestFloat(double value);

/// Widens `count` packed numbers in this machine's byte order to every `stride`th value of `raster` from `first` on.
void storeNumbers(const std::byte* numbers, std::size_t count, RasterFile& raster, std::size_t first,
                  std::size_t stride);

}  // namespace sward
