// The terrain's surface at a point. Beyond its edge, both are as at the nearest point of the edge.
#pragma once

#include "core/shader.hpp"
#include "sward/ground.hpp"

namespace sward {

/// On the triangles that roots stand on.
double surfaceHeight(const Terrain& terrain, glm::dvec2 point);

/// From the heights a sample to either side, and at least a metre.
glm::dvec3 smoothNormal(const Terrain& terrain, glm::dvec2 point);

}  // namespace sward
