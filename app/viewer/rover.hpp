#pragma once

#include "host/shot.hpp"

namespace sward::app {

enum class Gait { kWalk, kFly };

/// The viewer's camera.
class Rover {
public:
    /// It walks if the camera is near the ground.
    Rover(const SceneCamera& camera, const Field& field);

    /// Radians to the right and down.
    void turn(glm::dvec2 angles);
    /// `wish` is to the right, up and ahead, as shares of its speed.
    void move(const Field& field, glm::dvec3 wish, double seconds);
    void toggleGait();

    [[nodiscard]] SceneCamera camera() const;
    /// The walker's legs, once it has taken a step.
    [[nodiscard]] std::optional<Capsule> legs() const;
    [[nodiscard]] Gait gait() const { return gait_; }

    float speed = 2;  ///< On foot. In flight it rises with the height.

private:
    glm::dvec3 position_;
    double yaw_ = 0;
    double pitch_ = 0;
    float fov_;
    Gait gait_ = Gait::kFly;
    double eyeHeight_ = 1.7;
    bool hasWalked_ = false;
};

/// The ground that a point of a shot's picture shows. The point is in shares of the picture.
std::optional<glm::dvec3> groundSeenAt(const Field& field, const Shot& shot, glm::dvec2 point);

/// The inverse: nothing for what is behind the camera.
std::optional<glm::dvec2> projected(const Shot& shot, const glm::dvec3& point);

/// The ground at a point of the map, on the floor that `near` is on.
std::optional<glm::dvec3> groundBeside(const Field& field, const glm::dvec3& near, glm::dvec2 offset);

}  // namespace sward::app
