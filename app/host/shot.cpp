#include "host/shot.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace sward::app {
namespace {

constexpr double kNearPlane = 0.03;

}  // namespace

glm::dmat4 Shot::clipFromRelative() const {
    const glm::dvec3 forward = normalize(toGlm(camera.lookAt) - toGlm(camera.position));
    // Looking straight down, the picture lies like the map: x to the right and z downwards.
    const glm::dvec3 up = std::abs(forward.y) > 1 - 1e-12 ? glm::dvec3(0, 0, forward.y) : glm::dvec3(0, 1, 0);
    const double zoom = 1 / std::tan(glm::radians(double{camera.fov}) / 2);
    const glm::dvec2 middle = 2.0 * glm::dvec2(window) + glm::dvec2(window.z, window.w) - 1.0;
    const glm::dmat4 clipFromEye({zoom * size.height / size.width / window.z, 0, 0, 0}, {0, -zoom / window.w, 0, 0},
                                 {middle.x / window.z, middle.y / window.w, 0, -1}, {0, 0, kNearPlane, 0});
    return clipFromEye * glm::lookAt(glm::dvec3(0), forward, up);
}

Viewer Shot::viewer() const {
    return {camera.position, static_cast<float>(size.height) / (2 * std::tan(glm::radians(camera.fov) / 2))};
}

Shot Shot::panned(double pixels) const {
    const glm::dmat3 turn = rotate(glm::dmat4(1), -pixels / viewer().focalLength, glm::dvec3(0, 1, 0));
    Shot result = *this;
    result.camera.lookAt = toPoint(toGlm(camera.position) + turn * (toGlm(camera.lookAt) - toGlm(camera.position)));
    return result;
}

Shot Shot::after(double seconds, double speed) const {
    const double heading = std::atan2(camera.lookAt.z - camera.position.z, camera.lookAt.x - camera.position.x);
    Shot result = moved(glm::dvec3(std::cos(heading), 0, std::sin(heading)) * (seconds * speed));
    result.time += seconds;
    return result;
}

Shot Shot::moved(const glm::dvec3& offset) const {
    Shot result = *this;
    result.camera.position = toPoint(toGlm(camera.position) + offset);
    result.camera.lookAt = toPoint(toGlm(camera.lookAt) + offset);
    return result;
}

bool mayBeSeen(const glm::dmat4& clipFromRelative, const glm::dvec3& low, const glm::dvec3& high) {
    const glm::dmat4 rows = transpose(clipFromRelative);
    for (int side = 0; side < 4; ++side) {
        const glm::dvec4 plane = rows[3] + rows[side / 2] * (side % 2 == 0 ? 1.0 : -1.0);
        if (dot(plane, glm::dvec4(mix(low, high, greaterThan(glm::dvec3(plane), glm::dvec3(0))), 1)) < 0) return false;
    }
    return true;
}

}  // namespace sward::app
