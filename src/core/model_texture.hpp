#pragma once

#include <vector>

#include "core/shader.hpp"
#include "sward/model.hpp"

namespace sward {

/// The linear colour of a material's nearest texel, with an alpha of 0 in a hole and otherwise 1.
glm::vec4 texelAt(const Material& material, glm::vec2 uv);

/// Appends a material's texture and its smaller levels, and describes them in `packed`, whose flags are set. See
/// MeshMaterial.
void appendTexture(const Material& material, std::vector<std::uint32_t>& words, shader::MeshMaterial& packed);

}  // namespace sward
