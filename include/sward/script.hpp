// What happens in a scene over time. This is part of the optional `sward::io` library; see docs/interaction.md.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sward/field.hpp"

namespace sward {

/// A body that goes along the ground at a steady speed.
struct Mover {
    /// From the point of ground under it, as it is when it heads along +x.
    Body body = Sphere{{0, 0.4, 0}, 0.4};
    std::vector<Point2> path;  ///< If it does not end where it starts, every other lap runs back along it.
    double speed = 1.5;
    double start = 0;  ///< The time at which it sets off,
    double laps = 1;
    double headStart = 0;  ///< from this many metres along.
    double stay = 60;      ///< Seconds for which it rests at the end, before it vanishes.
    double below = Plumb{}.top;
    /// What it does to a strip of this width as it passes. It flattens the way that it goes.
    std::optional<Treatment> treatment;
    double swath = 1;
    std::optional<LocalWind> wash;  ///< It follows the body's middle.
    Color color{0.45f, 0.07f, 0.03f};
};

struct TimedTreatment {
    double time = 0;
    Area area;
    Treatment treatment;
};

struct ScriptDesc {
    std::vector<Mover> movers;
    std::vector<TimedTreatment> treatments;
    std::vector<LocalWind> blasts;
    double tickRate = 60;  ///< Steps a second in which movers press and treat the field.
};

/// The strip that something treats as it goes between two points of the ground. On a mesh it keeps to their floor.
Area stripBetween(const Field& field, Point3 from, Point3 to, double width, float edge);

/// A collider, for a host to draw.
struct Actor {
    Collider collider;
    std::optional<Color> color;  ///< Unset: it is not drawn.
};

/// Plays in fixed ticks from time 0, so that a field's state depends on the time alone and not on the frames before.
class Script {
public:
    Script() = default;
    explicit Script(ScriptDesc desc);

    [[nodiscard]] const ScriptDesc& desc() const { return desc_; }

    /// Brings a field, which must be the same one each time, forwards or back to a time. `others` are the caller's own
    /// colliders. The movers have the ids from 0 up.
    void play(Field& field, double time, std::span<const Actor> others = {});

    /// The field's saved marks before the first tick.
    [[nodiscard]] const std::vector<std::byte>& openingMarks() const { return opening_; }
    /// These two are as of the last `play`.
    [[nodiscard]] std::span<const Actor> actors() const { return actors_; }
    [[nodiscard]] std::span<const LocalWind> localWinds() const { return winds_; }

private:
    void pose(const Field& field, double time, std::span<const Actor> others);
    void step(Field& field, std::int64_t tick, std::span<const Actor> others);

    ScriptDesc desc_;
    double end_ = 0;  ///< Nothing of the script touches the field after this.
    std::optional<std::int64_t> tick_;
    std::vector<std::byte> opening_;
    std::vector<Actor> actors_;
    std::vector<Collider> colliders_;
    std::vector<LocalWind> winds_;
};

}  // namespace sward
