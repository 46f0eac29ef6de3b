#pragma once

#include <array>

namespace sward::app {

/// The library's debug views, and the host's chart of layers.
enum class Overlay { kNone, kCells, kDetail, kPatchCover, kOverdraw, kNormals, kRasteriser, kLayers };

inline constexpr std::array kOverlayNames{"none",     "cells",   "detail",     "patch-cover",
                                          "overdraw", "normals", "rasteriser", "layers"};

}  // namespace sward::app
