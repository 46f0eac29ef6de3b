// Plain values used across the API. Lengths are metres, angles degrees, and Y is up.
#pragma once

#include <array>
#include <limits>

namespace sward {

/// A position or direction on the map.
struct Point2 {
    double x = 0;
    double z = 0;
    bool operator==(const Point2&) const = default;
};

/// A position or direction in the world.
struct Point3 {
    double x = 0;
    double y = 0;
    double z = 0;
    bool operator==(const Point3&) const = default;
};

enum class UpAxis { kY, kZ };

/// A part of the map. It holds `min` and stops just short of `max`.
struct Region {
    Point2 min;
    Point2 max;
    [[nodiscard]] bool contains(Point2 p) const { return p.x >= min.x && p.x < max.x && p.z >= min.z && p.z < max.z; }
};

/// The least and greatest value of something that varies.
struct Interval {
    float min = 0;
    float max = 0;
    [[nodiscard]] float mean() const { return 0.5f * (min + max); }
    bool operator==(const Interval&) const = default;
};

/// All ground lies within this.
constexpr Interval kAnyHeight{-60000, 60000};

/// A stiffness that no wind can bend.
constexpr float kRigid = std::numeric_limits<float>::infinity();

/// Linear RGB.
struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    bool operator==(const Color&) const = default;
};

/// A column-major matrix, as GLSL and glm store it.
using Matrix4 = std::array<double, 16>;

}  // namespace sward
