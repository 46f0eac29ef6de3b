#pragma once

#include <map>

#include "io/scene_table.hpp"
#include "sward/interaction.hpp"

namespace sward {

/// The keys that give a clearing, or the area of a mark.
Area readArea(SceneTable& table);

/// A scene's `[[clearing]]`. Each one's id is its index.
std::map<ClearingId, Clearing> readClearings(SceneTable& root);

}  // namespace sward
