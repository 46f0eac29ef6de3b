#pragma once

#include <glm/glm.hpp>

#include "sward/renderer.hpp"
#include "sward/scene.hpp"

namespace sward::app {

inline glm::dvec3 toGlm(const Point3& point) {
    return {point.x, point.y, point.z};
}

inline Point3 toPoint(const glm::dvec3& v) {
    return {v.x, v.y, v.z};
}

inline glm::vec3 toGlm(const Color& color) {
    return {color.r, color.g, color.b};
}

/// A camera at a moment. Its projection has reversed depth and no far plane.
struct Shot {
    SceneCamera camera;
    VkExtent2D size{};  ///< Of the whole picture.
    double time = 0;
    glm::dvec4 window{0, 0, 1, 1};  ///< The part of the picture to draw: its corner and size, as shares of the whole.

    /// Takes positions relative to the camera.
    [[nodiscard]] glm::dmat4 clipFromRelative() const;
    [[nodiscard]] Viewer viewer() const;

    /// The same shot, turned to the right by an angle that moves its middle by `pixels`.
    [[nodiscard]] Shot panned(double pixels) const;
    /// The shot some seconds later, having moved level and straight ahead at `speed`.
    [[nodiscard]] Shot after(double seconds, double speed) const;
    /// The same shot from somewhere else.
    [[nodiscard]] Shot moved(const glm::dvec3& offset) const;
};

/// Whether any of a box, given relative to the camera, may be in view.
bool mayBeSeen(const glm::dmat4& clipFromRelative, const glm::dvec3& low, const glm::dvec3& high);

}  // namespace sward::app
