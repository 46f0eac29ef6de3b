#pragma once

#include <span>

#include "host/picture.hpp"

namespace sward::app {

/// Root mean squares in 8-bit sRGB levels, over the pixels that the reference marks as judged.
struct PictureError {
    double rmse = 0;
    double blockRmse = 0;  ///< Of the means of 8 by 8 blocks: what is left when noise averages out.
    double flicker = 0;    ///< Of the change from each frame to the next, less the reference's change.
};

/// Compares frames with the same frames of the reference. One frame alone has no flicker.
PictureError compare(std::span<const Picture> frames, std::span<const Picture> reference);

}  // namespace sward::app
