// Grey pictures with holes, which take their plant's colour.
#pragma once

#include "sward/model.hpp"

namespace sward {

/// Blades of grass that stand on its lower edge.
std::shared_ptr<const Raster<Texel>> bladesTexture();

/// A round spray of leaves.
std::shared_ptr<const Raster<Texel>> leavesTexture();

}  // namespace sward
