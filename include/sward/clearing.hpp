// Places on the map where nothing grows.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "sward/types.hpp"

namespace sward {

struct Circle {
    Point2 centre;
    double radius = 1;
    bool operator==(const Circle&) const = default;
};

struct Box {
    Point2 centre;
    Point2 size{2, 2};
    double yaw = 0;  ///< The direction of the sides that are `size.x` long, from +x towards +z.
    bool operator==(const Box&) const = default;
};

/// At least three corners, either way round. It may be concave.
struct Polygon {
    std::vector<Point2> corners;
    bool operator==(const Polygon&) const = default;
};

/// A line through at least one point, with round ends.
struct Path {
    std::vector<Point2> points;
    double width = 1;
    bool operator==(const Path&) const = default;
};

/// A shape, or one step of a path, may be up to 30 km across.
struct Clearing {
    std::variant<Circle, Box, Polygon, Path> shape;
    float edge = 0.3f;              ///< Metres outside the shape over which plants return.
    Interval heights = kAnyHeight;  ///< The ground that it affects, so that a roof can keep its lawn.
    bool operator==(const Clearing&) const = default;
};

/// The host chooses these.
enum class ClearingId : std::uint64_t {};

}  // namespace sward
