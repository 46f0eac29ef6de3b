#include "viewer/brushes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "viewer/rover.hpp"

namespace sward::app {
namespace {

using glm::dvec2;

dvec2 toGlm(const Point2& point) {
    return {point.x, point.z};
}

double distanceToLine(dvec2 point, dvec2 from, dvec2 to) {
    const dvec2 way = to - from;
    return distance(point, from + way * std::clamp(dot(point - from, way) / (dot(way, way) + 1e-30), 0.0, 1.0));
}

double distanceTo(const Stroke& stroke, dvec2 point) {
    return distanceToLine(point, onMap(stroke.from), onMap(stroke.to));
}

/// From a point to a clearing's line or, for a filled shape, to its middle.
struct DistanceFrom {
    dvec2 point;

    double operator()(const Circle& circle) const { return distance(point, toGlm(circle.centre)) - circle.radius; }
    double operator()(const Box& box) const {
        return distance(point, toGlm(box.centre)) - std::min(box.size.x, box.size.z) / 2;
    }
    double operator()(const Polygon& polygon) const { return (*this)(Path{polygon.corners, 0}); }
    double operator()(const Path& path) const {
        double least = HUGE_VAL;
        for (std::size_t i = 0; i < path.points.size(); ++i)
            least =
                std::min(least, distanceToLine(point, toGlm(path.points[i == 0 ? 0 : i - 1]), toGlm(path.points[i])));
        return least - path.width / 2;
    }
};

void removeClearings(Document& document, const ToolSettings& settings, const Stroke& stroke) {
    document.editText(Reach::kTuning, [&](SceneText& text) {
        const auto& clearings = document.scene()->field.desc().clearings;
        for (auto one = clearings.rbegin(); one != clearings.rend(); ++one) {
            if (std::visit(DistanceFrom{onMap(stroke.to)}, one->second.shape) < settings.radius)
                text.erase(fmt::format("clearing.{}", static_cast<std::uint64_t>(one->first)));
        }
    });
}

std::vector<Placed> plantsNear(const Field& field, const Stroke& stroke, double reach) {
    const dvec2 low = min(onMap(stroke.from), onMap(stroke.to)) - reach;
    const dvec2 high = max(onMap(stroke.from), onMap(stroke.to)) + reach;
    const Region box{{low.x, low.y}, {high.x, high.y}};
    std::vector<Placed> near;
    std::ranges::copy_if(field.desc().placed, std::back_inserter(near), [&](const Placed& plant) {
        return box.contains({plant.position.x, plant.position.z}) &&
               distanceTo(stroke, {plant.position.x, plant.position.z}) < reach;
    });
    return near;
}

}  // namespace

void Brushes::paint(Document& document, const ToolSettings& settings, const Stroke& stroke) {
    const Field& field = document.scene()->field;
    const Layer* layer = findMask(field, settings.layer);
    if (layer == nullptr) return;
    const auto& mask = std::get<Mask>(layer->texels);
    const Region region = layer->region.value_or(field.bounds());
    const dvec2 count(mask.columns, mask.rows);
    const dvec2 texel = (toGlm(region.max) - toGlm(region.min)) / count;
    // A brush that is finer than the mask would miss its texels.
    const double radius = std::max<double>(settings.radius, 0.75 * length(texel));
    const auto indexAt = [&](dvec2 point) { return clamp((point - toGlm(region.min)) / texel, dvec2(0), count); };
    const glm::uvec2 first = indexAt(min(onMap(stroke.from), onMap(stroke.to)) - radius);
    const glm::uvec2 size = glm::uvec2(ceil(indexAt(max(onMap(stroke.from), onMap(stroke.to)) + radius))) - first;
    laid_.resize(mask.samples.size());

    const Mask before = blockOf(mask, {first.x, first.y}, size.x, size.y);
    Mask block = before;
    for (std::uint32_t i = 0; i < block.samples.size(); ++i) {
        const glm::uvec2 at = first + glm::uvec2(i % size.x, i / size.x);
        const double inside = 1 - distanceTo(stroke, toGlm(region.min) + (dvec2(at) + 0.5) * texel) / radius;
        const double share =
            std::round(65535 * settings.strength * glm::smoothstep(0.0, settings.softness + 1e-6, inside));
        std::uint16_t& laid = laid_[std::size_t{at.y} * mask.columns + at.x];
        if (share <= laid) continue;
        const double target = stroke.sense == Sense::kErase ? 0 : 65535;
        block.samples[i] = static_cast<std::uint16_t>(
            std::lround(glm::mix<double>(block.samples[i], target, (share - laid) / (65535 - laid))));
        laid = static_cast<std::uint16_t>(share);
    }
    if (block != before) document.paint(settings.layer, {first.x, first.y}, std::move(block));
}

void Brushes::clear(Document& document, const ToolSettings& settings, const Stroke& stroke) {
    if (stroke.sense == Sense::kErase) return removeClearings(document, settings, stroke);
    if (!path_.empty() && distance(path_.back(), onMap(stroke.to)) < 0.5 * settings.radius) return;
    path_.push_back(onMap(stroke.to));
    std::vector<std::string> points;
    points.reserve(path_.size());
    for (const dvec2& point : path_) points.push_back(fmt::format("[{:.2f}, {:.2f}]", point.x, point.y));
    const std::string list = fmt::format("[{}]", fmt::join(points, ", "));
    const double edge = settings.radius * settings.softness;
    document.editText(Reach::kTuning, [&](SceneText& text) {
        if (path_.size() > 1) return text.set(fmt::format("clearing.{}.points", text.count("clearing") - 1), list);
        text.append("clearing",
                    {R"(shape = "path")", "points = " + list, fmt::format("width = {:.2f}", 2 * settings.radius - edge),
                     fmt::format("edge = {:.2f}", edge)});
    });
}

void Brushes::plant(Document& document, const ToolSettings& settings, const Stroke& stroke) {
    const Field& field = document.scene()->field;
    if (stroke.sense == Sense::kErase) {
        for (const Placed& plant : plantsNear(field, stroke, settings.radius)) document.uproot(plant.id);
        return;
    }
    const bool isFirst = !lastPlanted_;
    if (settings.kind >= field.desc().placedKinds.size() ||
        (!isFirst && distance(*lastPlanted_, onMap(stroke.to)) < 0.3 * settings.spacing))
        return;
    lastPlanted_ = onMap(stroke.to);
    const auto chance = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random_); };
    std::vector<Placed> near = plantsNear(field, stroke, settings.radius + settings.spacing);
    // A click plants one where it points, and a drag throws darts at the brush's disc.
    const double darts = isFirst ? 1 : std::min(std::pow(settings.radius / settings.spacing, 2) + 1, 200.0);
    for (int i = 0; i < static_cast<int>(darts); ++i) {
        const double angle = chance(0, 6.2832f);
        const double away = isFirst ? 0 : settings.radius * std::sqrt(chance(0, 1));
        const std::optional<glm::dvec3> root =
            groundBeside(field, stroke.to, dvec2(std::cos(angle), std::sin(angle)) * away);
        if (!root) continue;
        const auto crowds = [&](const Placed& other) {
            return distance(app::toGlm(other.position), *root) < settings.spacing;
        };
        if (!isFirst && std::ranges::any_of(near, crowds)) continue;
        near.push_back({.kind = settings.kind,
                        .variant = static_cast<std::uint32_t>(chance(0, 1000)),
                        .position = toPoint(*root),
                        .yaw = chance(0, 360),
                        .scale = chance(0.8f, 1.2f)});
        document.plant(near.back());
    }
}

void Brushes::drag(Document& document, const ToolSettings& settings, const Stroke& stroke) {
    if (settings.tool == Tool::kPaint) paint(document, settings, stroke);
    if (settings.tool == Tool::kClear) clear(document, settings, stroke);
    if (settings.tool == Tool::kPlant) plant(document, settings, stroke);
}

void Brushes::release(Document& document) {
    laid_ = {};
    path_.clear();
    lastPlanted_.reset();
    document.endStep();
}

std::string addLayer(Document& document, std::size_t species, dvec2 middle) {
    constexpr double kLargestSide = 512;
    constexpr double kTexel = 0.25;
    const FieldDesc& field = document.scene()->field.desc();
    std::string name = "paint";
    for (int i = 2; std::ranges::count(field.layers, name, &Layer::name) > 0; ++i) name = fmt::format("paint{}", i);
    const Region bounds = document.scene()->field.bounds();
    const dvec2 whole = toGlm(bounds.max) - toGlm(bounds.min);
    const dvec2 size = min(whole, kLargestSide);
    const dvec2 count = max(ceil(size / kTexel), 64.0);
    std::vector<std::string> lines{"name = " + SceneText::quoted(name), "fill = 1.0",
                                   fmt::format("resolution = [{}, {}]", count.x, count.y)};
    if (size != whole) {
        const dvec2 origin = clamp(round(middle - size / 2.0), toGlm(bounds.min), toGlm(bounds.max) - size);
        lines.push_back(fmt::format("origin = [{}, {}]", origin.x, origin.y));
        lines.push_back(fmt::format("size = [{}, {}]", size.x, size.y));
    }
    document.editText(Reach::kStructure, [&](SceneText& text) { text.append("layer", lines); });
    document.set(fmt::format("species.{}.layer", species), SceneText::quoted(name));
    return name;
}

}  // namespace sward::app
