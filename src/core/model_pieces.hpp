// The connected pieces of a model's part: its blades, leaves, cards and solids.
#pragma once

#include <span>
#include <vector>

#include "core/shader.hpp"
#include "sward/model.hpp"

namespace sward {

using Corners = std::array<glm::vec3, 3>;

inline Corners cornersOf(const ModelPart& part, std::size_t triangle) {
    const auto at = [&](std::size_t i) {
        return shader::toVec(part.vertices[part.indices[3 * triangle + i]].position);
    };
    return {at(0), at(1), at(2)};
}

/// Its normal, as long as its area.
inline glm::vec3 areaVector(const Corners& c) {
    return 0.5f * cross(c[1] - c[0], c[2] - c[0]);
}

struct Bounds {
    glm::vec3 low{HUGE_VALF};
    glm::vec3 high{-HUGE_VALF};

    void add(glm::vec3 point) {
        low = min(low, point);
        high = max(high, point);
    }
    [[nodiscard]] glm::vec3 extent() const { return high - low; }
    [[nodiscard]] glm::vec3 middle() const { return 0.5f * (low + high); }
};

/// Of the vertices that triangles use.
Bounds boundsOf(const ModelLevel& level);

struct Piece {
    std::vector<std::uint32_t> triangles;
    Bounds bounds;
    Bounds base;  ///< Of its lowest vertices.
    float area = 0;
    float volume = 0;  ///< 0 unless it is closed, with its fronts outside.
};

/// Triangles that meet at a position are of one piece, whether or not they share the vertex. Pieces are in the order
/// of their first triangles.
std::vector<Piece> piecesOf(const ModelPart& part);

}  // namespace sward
