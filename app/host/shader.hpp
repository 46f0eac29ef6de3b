#pragma once

#include <glm/glm.hpp>

namespace sward::app {

using glm::mat4;
using glm::uint;
using glm::uvec2;
using glm::vec2;
using glm::vec3;
using glm::vec4;

#include "host/shaders/shared.glsl"

}  // namespace sward::app
