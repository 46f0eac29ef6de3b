#pragma once

#include "io/scene_table.hpp"
#include "sward/scene.hpp"

namespace sward {

/// The height of the ground at a point or, where there is none, of some near it. 0 if none is found.
double groundNear(const Field& field, Point2 point);

/// A scene's `[[camera]]`. With none, there is one at eye height over the ground's middle.
std::vector<SceneCamera> readCameras(SceneTable& root, const Field& field);

}  // namespace sward
