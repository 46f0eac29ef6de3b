// Files with no header: raw heightmaps, and SRTM tiles.
#include <algorithm>
#include <bit>
#include <cmath>

#include "io/raster/formats.hpp"
#include "io/raster/map_grid.hpp"

namespace sward {
namespace {

/// The side of a square of samples that fills the file exactly, or 0.
std::uint64_t squareSide(std::uint64_t bytes, NumberType type) {
    const auto side = static_cast<std::uint64_t>(std::llround(std::sqrt(static_cast<double>(bytes) * 8 / type.bits)));
    return side * side * (type.bits / 8) == bytes ? side : 0;
}

RasterFile readRows(std::istream& in, std::uint64_t columns, std::uint64_t rows, NumberType type, bool bigEndian) {
    RasterFile raster(columns, rows, {"y"}, type);
    const std::size_t width = type.bits / 8;
    std::vector<std::byte> bytes(columns * width);
    for (std::uint32_t row = 0; row < rows; ++row) {
        if (!in.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size())))
            refuse("it ends too soon");
        if (bigEndian != (std::endian::native == std::endian::big)) {
            for (std::size_t i = 0; i < bytes.size(); i += width) std::reverse(&bytes[i], &bytes[i] + width);
        }
        raster.growRows(row, 1);
        storeNumbers(bytes.data(), columns, raster, row * columns, 1);
    }
    return raster;
}

/// ".raw" is 16-bit unless its length rules that out. A length that merely suits another type settles nothing: 512 by
/// 256 samples of 16 bits are as long as a square of bytes, and as a square of floats.
NumberType rawType(const RasterInput& input, std::uint64_t bytes) {
    const std::string extension = extensionOf(input.file);
    std::uint64_t width = bytes % 2 == 0 ? 2 : 1;
    if (const auto& samples = input.hints.samples) {
        const std::uint64_t count = std::uint64_t{(*samples)[0]} * (*samples)[1];
        width = bytes == count ? 1 : (bytes == 4 * count ? 4 : 2);
    }
    if (extension == ".r32" || (extension == ".raw" && width == 4)) return {NumberKind::kFloat, 32};
    return {NumberKind::kUnsigned, extension == ".r8" || (extension == ".raw" && width == 1) ? 8U : 16U};
}

/// The latitude of a tile's southern edge, from a name that holds the like of N46E007.
std::optional<double> latitudeIn(const std::string& name) {
    for (std::size_t i = 0; i + 7 <= name.size(); ++i) {
        const std::string tile = lowerCase(name.substr(i, 7));
        const std::optional<double> degrees = parseNumber(tile.substr(1, 2));
        const bool lettered = (tile[0] == 'n' || tile[0] == 's') && (tile[3] == 'e' || tile[3] == 'w');
        if (lettered && degrees && parseNumber(tile.substr(4))) return tile[0] == 'n' ? *degrees : -*degrees;
    }
    return std::nullopt;
}

}  // namespace

RasterFile readRaw(const RasterInput& input) {
    const RasterHints& hints = input.hints;
    const std::uint64_t bytes = std::filesystem::file_size(input.file);
    const NumberType type = hints.type.value_or(rawType(input, bytes));
    const std::string length = "its " + std::to_string(bytes) + " bytes are not ";
    const std::string numbers = " " + std::to_string(type.bits) + "-bit samples";
    if (!hints.samples) {
        const std::uint64_t side = squareSide(bytes, type);
        if (side == 0) {
            refuse(length + "a square of" + numbers + "; unless it is cut short, set " + hints.keyPrefix +
                   "samples = [columns, rows] or " + hints.keyPrefix + "sample_type");
        }
        return readRows(input.stream, side, side, type, hints.bigEndian);
    }
    const auto [columns, rows] = *hints.samples;
    if (std::uint64_t{columns} * rows * (type.bits / 8) != bytes) {
        refuse(length + std::to_string(columns) + " by " + std::to_string(rows) + numbers + "; it is cut short, or " +
               hints.keyPrefix + "samples or " + hints.keyPrefix + "sample_type is wrong");
    }
    return readRows(input.stream, columns, rows, type, hints.bigEndian);
}

RasterFile readHgt(const RasterInput& input) {
    constexpr NumberType kType{NumberKind::kSigned, 16};
    const std::uint64_t bytes = std::filesystem::file_size(input.file);
    const std::uint64_t side = squareSide(bytes, kType);
    // Beyond 50 degrees, one-second tiles may have a column for every two seconds.
    const bool narrow = bytes == 1801 * 3601 * 2;
    if (side < 2 && !narrow) {
        refuse("its " + std::to_string(bytes) +
               " bytes are not a tile of 1201 or 3601 samples a side; it may be cut short");
    }
    RasterFile raster = readRows(input.stream, narrow ? 1801 : side, narrow ? 3601 : side, kType, true);
    const std::optional<double> south = latitudeIn(input.file.stem().string());
    // The outer samples lie on the tile's edges.
    const MapVector step{1.0 / (raster.columns - 1), 1.0 / (raster.rows - 1)};
    Survey& survey = placeOnMap(raster, {.system = {MapKind::kGeographic, 1},
                                         .corner = {0, south.value_or(0) + 1 + step.north / 2},
                                         .columnStep = {step.east, 0},
                                         .rowStep = {0, -step.north}});
    if (!south) survey.doubt = "does not give its latitude in its name, as N46E007.hgt does";
    return raster;
}

}  // namespace sward
