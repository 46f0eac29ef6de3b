// The parts of a scene that name files. `folder` is the scene's own.
#pragma once

#include <filesystem>
#include <set>

#include "io/scene_raster.hpp"
#include "io/scene_table.hpp"
#include "sward/ground.hpp"

namespace sward {

/// Floats no larger than this can be shades: sculpted files overshoot 1 a little, and some noise runs from -1.
constexpr float kMostShade = 1.5f;

/// A scene's `[terrain]`.
Ground readGround(SceneTable& table, const std::filesystem::path& folder, std::uint32_t seed);

// The next two read the file that `key` names, with the keys of a `RasterSource`. If the key is absent, the result has
// no samples.

/// From 0 to 65,535: integers scaled by their depth, a palette's colours, or floats from 0 to 1. No data is 0.
Mask readAmounts(SceneTable& table, std::string_view key, const std::filesystem::path& folder);

/// A picture as linear colour. Unlike data, its integers are sRGB.
Raster<Color> readColors(SceneTable& table, std::string_view key, const std::filesystem::path& folder);

/// The names of the layers that species use as something other than a mask.
struct LayerUses {
    std::set<std::string> classes;
    std::set<std::string> colors;
};

Layer readLayer(SceneTable table, const std::filesystem::path& folder, const LayerUses& uses);

/// Whether a heightmap's values are shades from black to white, and not metres.
bool isImage(const RasterFile& file);

/// What black and white mean on a terrain of this size, if the scene does not say.
Interval usualHeight(Point2 size);

}  // namespace sward
