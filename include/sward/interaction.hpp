// What disturbs a field: bodies that push through it, local winds, and treatments that last.
#pragma once

#include <cstdint>
#include <variant>

#include "sward/clearing.hpp"

namespace sward {

/// No body is larger, along any side or across.
constexpr double kMaxBodySize = 50;
/// A collider that goes farther than this in one step has been teleported, and leaves no trail between.
constexpr double kMaxSweep = 100;

struct Sphere {
    Point3 centre;
    double radius = 0.5;
};

struct Capsule {
    Point3 start;  ///< The centres of its round ends.
    Point3 end;
    double radius = 0.3;
};

struct Cuboid {
    Point3 centre;
    Point3 size{1, 1, 1};   ///< Along `along`, along `up`, and across both.
    Point3 along{1, 0, 0};  ///< These two may have any length but zero.
    Point3 up{0, 1, 0};
};

using Body = std::variant<Sphere, Capsule, Cuboid>;

/// The host chooses these.
enum class ColliderId : std::uint64_t {};

struct Collider {
    /// A collider is swept from where the one with its id was in the last step. To teleport it, change its id.
    ColliderId id{};
    Body body;
};

/// Cuts plants that are longer than this, from 0 to 4 m, and takes off their heads.
struct Cut {
    float height = 0.06f;
};

/// From 0 to 1. Plants wither up to about 0.4, and then char and burn down to stubble.
struct Scorch {
    float amount = 1;
};

/// Lays plants down for good, as a roller does.
struct Flatten {
    Point2 direction{1, 0};  ///< Any length but zero.
    float amount = 1;        ///< From 0 to 1.
};

/// Undoes this share, from 0 to 1, of a full cut, scorch or flattening. The least that it does is about 0.01, or
/// for a cut 3 to 30 mm.
struct Regrow {
    float amount = 1;
};

using Treatment = std::variant<Cut, Scorch, Flatten, Regrow>;

/// Where a treatment applies. Its effect fades out over the `edge`.
using Area = Clearing;

/// Bytes for each kind of mark, from 64 kB to 128 MB. A renderer takes as much device memory for a kind once the field
/// has any of it, and twice that if a view has `Motion::kExact` surfaces.
struct MarkBudget {
    /// About 700 bytes a square metre of trail that has not yet recovered. Past it, the oldest recover early.
    std::uint64_t trailBytes = 16'000'000;
    /// About 300 bytes a square metre along the edges of treatments, and next to none inside those that are for all
    /// heights. A treatment that would go past it is refused.
    std::uint64_t lastingBytes = 16'000'000;
};

struct MarkUsage {
    std::uint64_t trailBytes = 0;  ///< These two are full at `MarkBudget`'s.
    std::uint64_t lastingBytes = 0;
    std::uint64_t trailsDropped = 0;  ///< Square metres that have recovered early for lack of room.
};

constexpr std::size_t kMaxLocalWinds = 16;

/// A blast is over this many seconds after it starts.
constexpr double kBlastSeconds = 3;

enum class LocalWindKind {
    kWash,   ///< Blows outwards in ripples, as under a rotor.
    kBlast,  ///< A ring that runs outwards once, and leaves plants swinging.
};

struct LocalWind {
    LocalWindKind kind = LocalWindKind::kWash;
    Point3 position;
    float radius = 10;   ///< It dies away at this distance, up to 1,000.
    float strength = 1;  ///< 1 nearly flattens grass; up to 4.
    double start = 0;    ///< The time at which a blast goes off.

    /// What it adds to `Weather::windAt` at a point of the ground.
    [[nodiscard]] Point2 pushAt(Point3 point, double time) const;
};

}  // namespace sward
