// Images and elevation grids as they are stored: no gamma, no premultiplying, and no meaning given to the values yet.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sward/types.hpp"

namespace sward {

constexpr std::uint32_t kMaxFileSide = 16385;
constexpr std::uint64_t kMaxDecodedBytes = std::uint64_t{2} << 30U;

enum class NumberKind { kUnsigned, kSigned, kFloat };

struct NumberType {
    NumberKind kind = NumberKind::kFloat;
    std::uint32_t bits = 32;

    /// The value that means white: an integer's highest, or 1.
    [[nodiscard]] float full() const;
    bool operator==(const NumberType&) const = default;
};

/// What a file that maps real ground says about it.
struct Survey {
    Point2 spacing;         ///< Metres between samples.
    std::string doubt;      ///< If not empty, why the spacing is unknown.
    double heightUnit = 1;  ///< Metres for each step of a stored value.
    double heightOffset = 0;
};

struct RasterFile {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    std::vector<std::string> channels;  ///< Their names. "y" is grey and "a" is alpha.
    NumberType type;
    /// Rows of pixels of channels. Unsigned integers of up to 16 bits stay so, and all else is held as floats.
    std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<float>> values;
    std::vector<std::array<std::uint16_t, 4>> palette;  ///< If not empty, the RGBA of each possible value.
    bool paletteHasAlpha = false;
    bool zeroIsWhite = false;
    std::optional<float> noData;
    std::optional<Survey> survey;

    /// Refuses a size past the limits. Memory is only reserved, so a file that lies about its size costs little.
    RasterFile(std::uint64_t width, std::uint64_t height, std::vector<std::string> names, NumberType numbers);

    /// Makes `values` hold these rows, and returns the first one's address.
    void* growRows(std::uint32_t first, std::uint32_t count);
    void flipRows();
    void flipColumns();

    [[nodiscard]] std::size_t pixels() const { return std::size_t{columns} * rows; }
    [[nodiscard]] float at(std::size_t pixel, std::size_t channel) const;
};

/// What a scene says about a file that cannot say it itself.
struct RasterHints {
    std::string keyPrefix;  ///< Put before the name of a key that would settle a doubt, as in "terrain.".
    std::string channel;    ///< A reader may leave the others out.
    std::optional<std::array<std::uint32_t, 2>> samples;  ///< A raw file's columns and rows.
    std::optional<NumberType> type;                       ///< A raw file's.
    bool bigEndian = false;                               ///< A raw file's.
};

/// Both go by the extension, in either case.
bool isRasterFile(const std::filesystem::path& file);
bool isRawFile(const std::filesystem::path& file);

/// A list for messages.
std::string rasterExtensions();

/// Throws an `Error` that names the file and the cause. A map's first row is its northern one.
RasterFile readRaster(const std::filesystem::path& file, const RasterHints& hints = {});

}  // namespace sward
