// A raster file as a scene names it, and what its values mean.
#pragma once

#include <filesystem>

#include "io/raster/raster_file.hpp"
#include "io/scene_table.hpp"
#include "sward/ground.hpp"

namespace sward {

/// The class of a texel that has no data.
constexpr std::uint16_t kNoClass = 65535;

/// The key that names a file, and the keys beside it: `channel`, `no_data`, `samples`, `sample_type` and `byte_order`.
/// Beside any key but `file` and `heightmap` they start with that key, as `holes_channel` does.
class RasterSource {
public:
    /// Reads the keys, but not yet the file. `table` must outlive this.
    RasterSource(SceneTable& table, std::string_view key, std::filesystem::path folder);

    [[nodiscard]] bool named() const { return !name_.empty(); }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] RasterFile read() const;

    /// One channel, from `span.min` for black to `span.max` for white, with NaN for no data.
    [[nodiscard]] Raster<float> shades(RasterFile file, Interval span) const;
    /// One channel's stored numbers times `scale` plus `offset`, with NaN for no data.
    [[nodiscard]] Raster<float> numbers(RasterFile file, double scale, double offset) const;
    [[nodiscard]] Mask amounts() const;
    [[nodiscard]] Mask classes() const;
    [[nodiscard]] Raster<Color> colors() const;

    /// Names the key beside the file's that has this name without its prefix.
    [[noreturn]] void refuseKey(std::string_view key, const std::string& cause) const;

private:
    void readRawKeys(SceneTable& table);
    /// An index into the stored channels, or into the palette's if `throughPalette`.
    [[nodiscard]] std::size_t chooseChannel(const RasterFile& file, bool throughPalette) const;

    const SceneTable& table_;
    std::string key_;
    std::string prefix_;
    std::filesystem::path folder_;
    std::string name_;
    RasterHints hints_;
    std::optional<float> noData_;
    std::string rawKey_;  ///< A key that was given and that only a raw file takes.
};

}  // namespace sward
