// Turns bodies into the simple shapes that press on grass from above.
#pragma once

#include "core/shader.hpp"
#include "sward/interaction.hpp"

namespace sward {

/// Throws if a value is out of range.
void checkCollider(const Collider& collider);

/// Any body as a box with rounded edges. Its axes run from its centre to the middles of its sides.
struct RoundedBox {
    explicit RoundedBox(const Body& body);

    glm::dvec3 centre{};
    glm::mat3 axes{0};
    float radius = 0;

    [[nodiscard]] RoundedBox towards(const RoundedBox& other, double share) const;
    /// With a face's up along +y. See swardFaceOf().
    [[nodiscard]] RoundedBox onFace(std::uint32_t face) const;
    /// Half the size of the upright box round it.
    [[nodiscard]] glm::vec3 reach() const { return abs(axes[0]) + abs(axes[1]) + abs(axes[2]) + radius; }
    /// No point of it is farther from its place in the other.
    [[nodiscard]] double distanceTo(const RoundedBox& other) const;
    /// The farthest that it can move between two stamps and still leave a smooth edge.
    [[nodiscard]] double stride() const;
};

/// What a shape does at one point of the map. This and the shapes use plain floats, so that a row of points vectorises.
struct Contact {
    float ceiling = 0;   ///< Its height there, or at its nearest edge.
    float outside = 0;   ///< The distance to that edge.
    float outwardX = 0;  ///< These two are of length 1 at the edge and beyond.
    float outwardZ = 0;
};

/// Unlike std::min and std::max, these never become a branch.
inline float lesser(float a, float b) {
    return 0.5f * (a + b - std::abs(a - b));
}

inline float greater(float a, float b) {
    return 0.5f * (a + b + std::abs(a - b));
}

/// The underside of a sphere, made flatter so that plants near its rim give way too. Points are from its centre.
struct Bowl {
    float radius = 0;

    [[nodiscard]] glm::vec3 reach() const { return glm::vec3(radius); }
    [[nodiscard]] Contact at(float x, float z) const {
        const float metres = std::sqrt(x * x + z * z);
        const float inside = lesser(metres * (1 / radius), 1);
        const float scale = lesser(2 * inside, 1) / (metres + 1e-6f);
        return {radius * (0.4f * inside * inside - 1), greater(metres - radius, 0), x * scale, z * scale};
    }
};

/// A side of a cuboid that faces down. Points are from its middle.
class Plate {
public:
    /// From its middle to those of two edges that meet.
    Plate(const glm::vec3& first, const glm::vec3& second)
        : axes_(first, second), sharesFromMap_(inverse(glm::mat2(first.x, first.z, second.x, second.z))) {}

    [[nodiscard]] glm::vec3 reach() const { return abs(axes_[0]) + abs(axes_[1]); }
    [[nodiscard]] Contact at(float x, float z) const {
        const auto share = [&](int axis) {
            return greater(lesser(sharesFromMap_[0][axis] * x + sharesFromMap_[1][axis] * z, 1), -1);
        };
        const glm::vec3 nearest = axes_[0] * share(0) + axes_[1] * share(1);
        // Under it, plants lean a little away from its middle.
        const float awayX = x - 0.997f * nearest.x;
        const float awayZ = z - 0.997f * nearest.z;
        const float scale = 1 / (std::sqrt(awayX * awayX + awayZ * awayZ) + 0.005f);
        return {nearest.y, std::sqrt((x - nearest.x) * (x - nearest.x) + (z - nearest.z) * (z - nearest.z)),
                awayX * scale, awayZ * scale};
    }

private:
    glm::mat2x3 axes_;
    glm::mat2 sharesFromMap_;
};

/// Calls `visit(middle, shape)` for each bowl or plate under a body.
template <class Visit>
void forUndersides(const RoundedBox& body, Visit visit) {
    using namespace glm;
    if (body.radius > 0) {
        // A capsule is a row of bowls, from its lower end.
        const vec3 half = body.axes[0].y < 0 ? -body.axes[0] : body.axes[0];
        const int gaps =
            static_cast<int>(std::lround(2 * length(vec2(half.x, half.z)) / max(0.4f * body.radius, 0.06f)));
        for (int i = 0; i <= gaps; ++i)
            visit(body.centre + dvec3(half) * (2.0 * i / max(gaps, 1) - 1), Bowl{body.radius});
        return;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const vec3& first = body.axes[(axis + 1) % 3];
        const vec3& second = body.axes[(axis + 2) % 3];
        const vec3 normal = cross(first, second);
        if (abs(normal.y) <= 0.1f * length(normal)) continue;
        visit(body.centre + dvec3(body.axes[axis].y < 0 ? body.axes[axis] : -body.axes[axis]), Plate(first, second));
    }
}

}  // namespace sward
