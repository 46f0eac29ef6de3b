// Cuts a mesh's upward triangles along the 4 m cubes that cells are.
#pragma once

#include <vector>

#include "core/shader.hpp"
#include "sward/ground.hpp"

namespace sward {

/// At 32 bytes each, they fill the largest buffer that every device allows.
constexpr std::size_t kMaxFacets = 1U << 22U;

struct CutFacet {
    glm::ivec3 cube;
    float area;
    shader::Facet facet;  ///< All but `areaBefore`.
};

/// In order of z, x and y, and within a cube in the mesh's order. `up` is as swardUpAt() takes it.
/// Throws if the mesh is wrong or too large.
std::vector<CutFacet> cutIntoFacets(const TriangleMesh& mesh, const glm::dvec4& up);

glm::dvec3 upAt(const glm::dvec4& up, const glm::dvec3& position);

}  // namespace sward
