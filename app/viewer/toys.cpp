#include "viewer/toys.hpp"

#include <algorithm>
#include <utility>

namespace sward::app {
namespace {

using glm::dvec2;
using glm::dvec3;

/// Clear of a script's movers.
enum ToyId : std::uint64_t { kLegsId = std::uint64_t{1} << 63U, kBallId, kMowerId };

constexpr double kBallRadius = 0.4;
constexpr Point3 kMowerSize{1.0, 0.4, 0.9};

Area stripOf(const Document& document, const dvec3& from, const dvec3& to, double width, float edge) {
    return stripBetween(document.scene()->field, toPoint(from), toPoint(to), width, edge);
}

dvec2 gradientAt(const Field& field, const dvec3& foot) {
    constexpr double kStep = 0.3;
    const auto height = [&](double x, double z) { return groundBeside(field, foot, {x, z}).value_or(foot).y; };
    return dvec2(height(kStep, 0) - height(-kStep, 0), height(0, kStep) - height(0, -kStep)) / (2 * kStep);
}

}  // namespace

void Toys::mow(Document& document, const ToolSettings& settings, const Stroke& stroke) {
    Mower& mower = mower_ ? *mower_ : mower_.emplace(Mower{stroke.to});
    const dvec2 way = onMap(stroke.to - mower.foot);
    // It turns as a trailer does, so that a shaky hand does not spin it.
    mower.heading = normalize(mower.heading * 0.4 + way + 1e-9);
    const Area strip = stripOf(document, std::exchange(mower.foot, stroke.to), stroke.to, kMowerSize.z, 0.12f);
    document.treat(strip, Cut{settings.cutHeight});
    document.treat(strip, Flatten{{mower.heading.x, mower.heading.y}, 0.5f});
}

void Toys::drag(Document& document, const ToolSettings& settings, const Stroke& stroke, double time) {
    const double width = 2.0 * settings.radius;
    if (stroke.sense == Sense::kErase) {
        if (settings.tool == Tool::kBall) ball_.reset();
        if (settings.tool == Tool::kMower || settings.tool == Tool::kBurn)
            document.treat(stripOf(document, stroke.from, stroke.to, width, 0.3f), Regrow{});
    } else if (settings.tool == Tool::kBall) {
        if (!ball_ || (!ball_->lure && distance(ball_->foot, stroke.to) > 15)) ball_ = Ball{stroke.to};
        ball_->lure = stroke.to;
    } else if (settings.tool == Tool::kMower) {
        mow(document, settings, stroke);
    } else if (settings.tool == Tool::kBurn) {
        document.treat(stripOf(document, stroke.from, stroke.to, 0.4 * width, settings.radius),
                       Scorch{settings.strength});
    } else if (settings.tool == Tool::kRotor) {
        wash_ = {LocalWindKind::kWash, toPoint(stroke.to + dvec3(0, 1, 0)), 5 * settings.radius, settings.strength};
    } else if (settings.tool == Tool::kBlast && stroke.from == stroke.to) {
        blasts_.push_back({LocalWindKind::kBlast, toPoint(stroke.to), 8 * settings.radius, settings.strength, time});
    }
}

void Toys::release() {
    if (ball_) ball_->lure.reset();
    mower_.reset();
    wash_.reset();
}

void Toys::roll(const Field& field, Ball& ball, double seconds) {
    constexpr double kLongestStep = 1.0 / 120;
    const int steps = static_cast<int>(std::ceil(seconds / kLongestStep));
    for (int i = 0; i < steps; ++i) {
        const double step = seconds / steps;
        // A rolling ball gains five sevenths of what a sliding one would, and grass drags at it.
        dvec2 pull = gradientAt(field, ball.foot) * (-9.81 * 5 / 7) - ball.velocity * 0.3 -
                     ball.velocity * (0.5 / (length(ball.velocity) + 0.05));
        if (ball.lure) pull += onMap(*ball.lure - ball.foot) * 9.0 - ball.velocity * 4.0;
        ball.velocity += pull * step;
        const std::optional<dvec3> next = groundBeside(field, ball.foot, ball.velocity * step);
        if (!next) ball.velocity *= -0.5;
        ball.foot = next.value_or(ball.foot);
    }
}

void Toys::play(Scene& scene, const Rover& rover, double time, double seconds) {
    actors_.clear();
    if (const std::optional<Capsule> legs = rover.legs()) actors_.push_back({{ColliderId{kLegsId}, *legs}});
    if (ball_) {
        roll(scene.field, *ball_, seconds);
        const Sphere body{toPoint(ball_->foot + dvec3(0, kBallRadius, 0)), kBallRadius};
        actors_.push_back({{ColliderId{kBallId}, body}, Mover{}.color});
    }
    if (mower_) {
        const dvec2 gradient = gradientAt(scene.field, mower_->foot);
        const Cuboid body{toPoint(mower_->foot + dvec3(0, kMowerSize.y / 2 + 0.05, 0)),
                          kMowerSize,
                          {mower_->heading.x, dot(gradient, mower_->heading), mower_->heading.y},
                          {-gradient.x, 1, -gradient.y}};
        actors_.push_back({{ColliderId{kMowerId}, body}, Color{0.5f, 0.3f, 0.02f}});
    }
    scene.script.play(scene.field, time, actors_);

    std::erase_if(blasts_, [&](const LocalWind& blast) { return time > blast.start + kBlastSeconds; });
    winds_.assign(scene.script.localWinds().begin(), scene.script.localWinds().end());
    if (wash_) winds_.push_back(*wash_);
    winds_.insert(winds_.end(), blasts_.rbegin(), blasts_.rend());
    winds_.resize(std::min(winds_.size(), kMaxLocalWinds));
}

}  // namespace sward::app
