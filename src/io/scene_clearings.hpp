#pragma once

#include <map>

#include "io/scene_table.hpp"
#include "sward/clearing.hpp"

namespace sward {

/// A scene's `[[clearing]]`. Each one's id is its index.
std::map<ClearingId, Clearing> readClearings(SceneTable& root);

}  // namespace sward
