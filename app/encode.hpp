// Pictures and masks as the bytes of files.
#pragma once

#include <span>
#include <string>

#include "host/picture.hpp"

namespace sward::app {

/// Red, green and blue in sRGB, and a byte that is not used.
using ScreenPicture = Raster<glm::u8vec4>;

std::string encodePng(const Picture& picture);
std::string encodePng(const ScreenPicture& picture);
/// As 16-bit grey.
std::string encodePng(const Mask& mask);

/// Linear colour, before tone mapping, and the other channels if there are any.
std::string encodeExr(const Picture& picture, std::span<const PixelChannels> channels);

}  // namespace sward::app
