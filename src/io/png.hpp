#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "sward/ground.hpp"

namespace sward {

/// A PNG as data: stored values scaled to 16 bits, with no gamma and no premultiplied alpha.
struct DataImage {
    std::vector<Mask> channels;  ///< Grey; grey and alpha; RGB; or RGBA.
};

DataImage readPng(const std::filesystem::path& file);

}  // namespace sward
