#include "viewer/rover.hpp"

#include <algorithm>

namespace sward::app {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr double kSteepestLook = 1.5707;
constexpr double kEyeHeight = 1.7;

}  // namespace

Rover::Rover(const SceneCamera& camera, const Field& field) : position_(toGlm(camera.position)), fov_(camera.fov) {
    const dvec3 ahead = normalize(toGlm(camera.lookAt) - position_);
    yaw_ = std::abs(ahead.y) > 1 - 1e-12 ? glm::radians(-90.0) : std::atan2(ahead.z, ahead.x);
    pitch_ = std::clamp(std::asin(ahead.y), -kSteepestLook, kSteepestLook);
    const std::optional<double> ground = field.groundHeight({position_.x, position_.z, position_.y});
    if (!ground || position_.y - *ground > 2.5) return;
    gait_ = Gait::kWalk;
    eyeHeight_ = position_.y - *ground;
}

void Rover::turn(dvec2 angles) {
    yaw_ += angles.x;
    pitch_ = std::clamp(pitch_ - angles.y, -kSteepestLook, kSteepestLook);
}

void Rover::toggleGait() {
    gait_ = gait_ == Gait::kWalk ? Gait::kFly : Gait::kWalk;
    eyeHeight_ = kEyeHeight;
}

void Rover::move(const Field& field, dvec3 wish, double seconds) {
    const dvec3 right(-std::sin(yaw_), 0, std::cos(yaw_));
    if (gait_ == Gait::kFly) {
        const double floor = field.groundHeight({position_.x, position_.z, position_.y + 2}).value_or(position_.y - 20);
        const dvec3 way = right * wish.x + dvec3(0, wish.y, 0) + (toGlm(camera().lookAt) - position_) * wish.z;
        position_ += way * (speed * (2 + 0.15 * std::clamp(position_.y - floor, 0.0, 2000.0)) * seconds);
        if (way != dvec3(0)) position_.y = std::max(position_.y, floor + 0.1);
        return;
    }
    position_ += (right * wish.x + dvec3(right.z, 0, -right.x) * wish.z) * (speed * seconds);
    hasWalked_ = hasWalked_ || wish.x != 0 || wish.z != 0;
    eyeHeight_ = std::clamp(eyeHeight_ + wish.y * seconds, std::min(eyeHeight_, 0.15), 2.5);
    std::optional<double> ground = field.groundHeight({position_.x, position_.z, position_.y + 0.3});
    if (!ground) ground = field.groundHeight({position_.x, position_.z});
    // Easing smooths the steps between triangles.
    if (ground)
        position_.y = std::max(glm::mix(*ground + eyeHeight_, position_.y, std::exp(-12 * seconds)), *ground + 0.05);
}

SceneCamera Rover::camera() const {
    const dvec3 ahead(std::cos(yaw_) * std::cos(pitch_), std::sin(pitch_), std::sin(yaw_) * std::cos(pitch_));
    return {.position = toPoint(position_), .lookAt = toPoint(position_ + ahead), .fov = fov_};
}

std::optional<Capsule> Rover::legs() const {
    constexpr double kRadius = 0.25;
    if (gait_ != Gait::kWalk || !hasWalked_) return std::nullopt;
    return Capsule{toPoint(position_ + dvec3(0, kRadius - eyeHeight_, 0)), toPoint(position_), kRadius};
}

std::optional<dvec3> groundSeenAt(const Field& field, const Shot& shot, dvec2 point) {
    const dvec3 eye = toGlm(shot.camera.position);
    const dvec3 way = normalize(dvec3(inverse(shot.clipFromRelative()) * glm::dvec4(2.0 * point - 1.0, 0, 1)));
    // Reaching farther would load more tiles than are kept.
    const double reach = std::holds_alternative<TiledTerrain>(field.desc().ground) ? 300 : 20000;
    for (double near = 0; near < reach;) {
        double far = near * 1.02 + 0.05;
        // Floors above the ray's last step are not in its way.
        const double top = eye.y + way.y * near + 3 * (far - near);
        const auto groundOver = [&](double metres) -> std::optional<dvec3> {
            const dvec3 at = eye + way * metres;
            const std::optional<double> height = field.groundHeight({at.x, at.z, top});
            return height >= at.y ? std::optional(dvec3(at.x, height.value_or(0), at.z)) : std::nullopt;
        };
        if (groundOver(far)) {
            for (int i = 0; i < 16; ++i) (groundOver((near + far) / 2) ? far : near) = (near + far) / 2;
            return groundOver(far);
        }
        near = far;
    }
    return std::nullopt;
}

std::optional<dvec2> projected(const Shot& shot, const dvec3& point) {
    const glm::dvec4 clip = shot.clipFromRelative() * glm::dvec4(point - toGlm(shot.camera.position), 1);
    return clip.w > 0.03 ? std::optional(dvec2(clip) / clip.w * 0.5 + 0.5) : std::nullopt;
}

std::optional<dvec3> groundBeside(const Field& field, const dvec3& near, dvec2 offset) {
    const dvec2 at = dvec2(near.x, near.z) + offset;
    const std::optional<double> height = field.groundHeight({at.x, at.y, near.y + 1 + 2 * length(offset)});
    return height ? std::optional(dvec3(at.x, *height, at.y)) : std::nullopt;
}

}  // namespace sward::app
