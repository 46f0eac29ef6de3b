#include "sward/script.hpp"

#include <algorithm>

#include "core/local_winds.hpp"

namespace sward {
namespace {

using namespace shader;

/// Where a mover is along its laps.
class Course {
public:
    explicit Course(const Mover& mover) : mover_(mover) {
        for (std::size_t i = 1; i < mover.path.size(); ++i) lap_ += legLength(i);
    }

    [[nodiscard]] double arrival() const { return mover_.start + lap_ * mover_.laps / mover_.speed; }
    [[nodiscard]] double metresAt(double time) const {
        return mover_.headStart + clamp((time - mover_.start) * mover_.speed, 0.0, lap_ * mover_.laps);
    }

    [[nodiscard]] dvec2 pointAt(double metres) const {
        if (lap_ == 0) return toVec(mover_.path.front());
        double left =
            mover_.path.front() == mover_.path.back() ? mod(metres, lap_) : lap_ - abs(mod(metres, 2 * lap_) - lap_);
        std::size_t leg = 1;
        for (; leg + 1 < mover_.path.size() && left >= legLength(leg); ++leg) left -= legLength(leg);
        return mix(toVec(mover_.path[leg - 1]), toVec(mover_.path[leg]), left / max(legLength(leg), 1e-9));
    }

    /// It turns over a metre or so at each corner.
    [[nodiscard]] dvec2 headingAt(double metres) const {
        const dvec2 way = pointAt(metres + 0.51) - pointAt(metres < 0.5 ? 0 : metres - 0.5);
        return length(way) > 1e-9 ? normalize(way) : dvec2(1, 0);
    }

private:
    [[nodiscard]] double legLength(std::size_t end) const {
        return distance(toVec(mover_.path[end - 1]), toVec(mover_.path[end]));
    }

    const Mover& mover_;
    double lap_ = 0;
};

/// Puts a mover's body on the ground.
struct Placing {
    const Field& field;
    double below;
    dvec3 foot;
    dvec2 heading;

    [[nodiscard]] Point3 placed(const Point3& local) const {
        return {foot.x + heading.x * local.x - heading.y * local.z, foot.y + local.y,
                foot.z + heading.y * local.x + heading.x * local.z};
    }
    /// From one side of the foot to the other, along the ground.
    [[nodiscard]] dvec3 across(dvec2 half) const {
        const auto height = [&](dvec2 offset) {
            return field.groundHeight({foot.x + offset.x, foot.z + offset.y, below}).value_or(foot.y);
        };
        return {2 * half.x, height(half) - height(-half), 2 * half.y};
    }

    Body operator()(const Sphere& sphere) const { return Sphere{placed(sphere.centre), sphere.radius}; }
    Body operator()(const Capsule& capsule) const {
        return Capsule{placed(capsule.start), placed(capsule.end), capsule.radius};
    }
    Body operator()(const Cuboid& cuboid) const {
        const dvec3 along = across(heading * cuboid.size.x / 2.0);
        const dvec3 up = cross(across(dvec2(-heading.y, heading.x) * cuboid.size.z / 2.0), along);
        return Cuboid{placed(cuboid.centre), cuboid.size, {along.x, along.y, along.z}, {up.x, up.y, up.z}};
    }
};

void treatBehind(Field& field, const Mover& mover, double since, double time) {
    const Course course(mover);
    const dvec2 from = course.pointAt(course.metresAt(since));
    const dvec2 to = course.pointAt(course.metresAt(time));
    const std::optional<double> ground = field.groundHeight({to.x, to.y, mover.below});
    if (!mover.treatment || from == to || !ground) return;
    Treatment treatment = *mover.treatment;
    if (auto* flatten = std::get_if<Flatten>(&treatment)) flatten->direction = {to.x - from.x, to.y - from.y};
    const float edge = std::holds_alternative<Scorch>(treatment) ? 0.6f : 0.12f;
    field.treat(stripBetween(field, {from.x, *ground, from.y}, {to.x, *ground, to.y}, mover.swath, edge), treatment);
}

/// It takes every wash to be blowing all the time.
double mostWindsOf(const ScriptDesc& script) {
    std::ptrdiff_t most = 0;
    for (const LocalWind& first : script.blasts) {
        most = max(most, std::ranges::count_if(script.blasts, [&](const LocalWind& other) {
                       return other.start >= first.start && other.start < first.start + kBlastSeconds;
                   }));
    }
    return static_cast<double>(
        most + std::ranges::count_if(script.movers, [](const Mover& mover) { return mover.wash.has_value(); }));
}

}  // namespace

Area stripBetween(const Field& field, Point3 from, Point3 to, double width, float edge) {
    Area strip{Path{{{from.x, from.z}, {to.x, to.z}}, width}, edge};
    if (!std::holds_alternative<MeshGround>(field.desc().ground)) return strip;
    // That allows for a slope of 45 degrees.
    const double slack = 0.5 + width / 2 + edge;
    strip.heights = {static_cast<float>(max(min(from.y, to.y) - slack, -kHeightLimit)),
                     static_cast<float>(min(max(from.y, to.y) + slack, kHeightLimit))};
    return strip;
}

Script::Script(ScriptDesc desc) : desc_(std::move(desc)) {
    constexpr double kLongestScript = 86400;
    Check().within("tick_rate", desc_.tickRate, 1, 1000);
    Check().within("the number of washes and blasts at once", mostWindsOf(desc_), 0, kMaxLocalWinds);
    for (std::size_t i = 0; i < desc_.movers.size(); ++i) {
        const Mover& mover = desc_.movers[i];
        const std::string owner = "mover." + std::to_string(i) + ".";
        const Check check(owner);
        if (mover.path.empty()) check.refuse("path", "needs at least one point");
        check.within("speed", mover.speed, 1e-3, 1000);
        end_ = max(end_, Course(mover).arrival() + mover.stay);
        check.within("time at which it vanishes", end_, 0, kLongestScript);
    }
    for (const TimedTreatment& timed : desc_.treatments) {
        Check("mark.").within("time", timed.time, 0, kLongestScript);
        end_ = max(end_, timed.time);
    }
}

void Script::pose(const Field& field, double time, std::span<const Actor> others) {
    actors_.clear();
    winds_.clear();
    const auto blow = [&](const LocalWind& wind) {
        if (isBlowing(wind, time)) winds_.push_back(wind);
    };
    std::ranges::for_each(desc_.blasts, blow);
    for (std::size_t i = 0; i < desc_.movers.size(); ++i) {
        const Mover& mover = desc_.movers[i];
        const Course course(mover);
        const double metres = course.metresAt(time);
        const dvec2 at = course.pointAt(metres);
        const std::optional<double> ground = field.groundHeight({at.x, at.y, mover.below});
        if (!ground || time > course.arrival() + mover.stay) continue;
        const Placing placing{field, mover.below, {at.x, *ground, at.y}, course.headingAt(metres)};
        actors_.push_back({{ColliderId{i}, std::visit(placing, mover.body)}, mover.color});
        if (!mover.wash) continue;
        LocalWind wash = *mover.wash;
        wash.position = placing.placed(wash.position);
        blow(wash);
    }
    actors_.insert(actors_.end(), others.begin(), others.end());
}

void Script::step(Field& field, std::int64_t tick, std::span<const Actor> others) {
    const double time = static_cast<double>(tick) / desc_.tickRate;
    const double since = tick_ ? static_cast<double>(*tick_) / desc_.tickRate : -1;
    pose(field, time, others);
    colliders_.clear();
    for (const Actor& actor : actors_) colliders_.push_back(actor.collider);
    field.advance(time, colliders_);
    for (const TimedTreatment& timed : desc_.treatments) {
        if (timed.time > since && timed.time <= time) field.treat(timed.area, timed.treatment);
    }
    for (const Mover& mover : desc_.movers) {
        if (mover.treatment) treatBehind(field, mover, since, time);
    }
    tick_ = tick;
}

void Script::play(Field& field, double time, std::span<const Actor> others) {
    Check().within("the time", time, -1e10, 1e10);
    // The field is never behind the bodies that are drawn on it.
    const auto last = static_cast<std::int64_t>(max(std::ceil(time * desc_.tickRate - 1e-6), 0.0));
    if (tick_ > last) {
        field.advance(0);
        field.loadMarks(opening_);
        tick_.reset();
    }
    if (!tick_) {
        opening_ = field.saveMarks();
        step(field, 0, others);
    }
    for (std::int64_t tick = tick_.value_or(0); tick < last;) {
        tick = static_cast<double>(tick) > end_ * desc_.tickRate ? last : tick + 1;
        step(field, tick, others);
    }
    pose(field, time, others);
}

}  // namespace sward
