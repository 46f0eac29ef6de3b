#pragma once

#include "sward/model.hpp"

namespace sward {

/// The mean area that a part hides, less its holes, from a few directions round it.
float outlineArea(const ModelPart& part, const Material& material);

}  // namespace sward
