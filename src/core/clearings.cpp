#include "core/clearings.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/weather.hpp"

namespace sward {
namespace {

using namespace shader;

/// Offsets within a shape, and sums of two, must fit 32 bits in placement's units.
constexpr double kMaxSize = 30000;
constexpr std::size_t kMaxPoints = 100000;

/// The edges of a shape, and how far round them it is bare.
struct Outline {
    std::span<const Point2> points;
    bool closed = false;
    double radius = 0;
};

/// A box's corners go in `scratch`.
Outline outlineOf(const Clearing& clearing, std::array<Point2, 4>& scratch) {
    if (const auto* circle = std::get_if<Circle>(&clearing.shape)) return {{&circle->centre, 1}, false, circle->radius};
    if (const auto* path = std::get_if<Path>(&clearing.shape)) return {path->points, false, path->width / 2};
    if (const auto* polygon = std::get_if<Polygon>(&clearing.shape)) return {polygon->corners, true};
    const Box& box = std::get<Box>(clearing.shape);
    const dvec2 along(std::cos(radians(box.yaw)), std::sin(radians(box.yaw)));
    for (std::size_t i = 0; i < 4; ++i) {
        const dvec2 half = toVec(box.size) * dvec2(i == 1 || i == 2 ? 0.5 : -0.5, i < 2 ? -0.5 : 0.5);
        scratch[i] = {box.centre.x + half.x * along.x - half.y * along.y,
                      box.centre.z + half.x * along.y + half.y * along.x};
    }
    return {scratch, true};
}

uint unitsOf(double metres) {
    return static_cast<uint>(std::lround(metres * kSwardUnitsPerMetre));
}

/// `left` is the least x at which the edge matters, besides its own reach.
SwardClearingNode edgeBetween(dvec2 a, dvec2 b, double left, double radius, const Clearing& clearing) {
    // Edges that share a corner must agree on it to the unit.
    const dvec2 start = round(a * double{kSwardUnitsPerMetre});
    const dvec2 step = round(b * double{kSwardUnitsPerMetre}) - start;
    const double reach = radius + clearing.edge + 0.001;
    const dvec2 low = min(a, b) - reach;
    const dvec2 high = max(a, b) + reach;
    return {.lowCell = cellAt({std::min(low.x, left - 0.001), low.y}),
            .highCell = cellAt({high.x, high.y}),
            .start = placeOf(start / double{kSwardUnitsPerMetre}),
            .direction = round((step == dvec2(0) ? dvec2(1, 0) : normalize(step)) * 0x1p30),
            .heights = uvec2(heightWord(clearing.heights.min), heightWord(clearing.heights.max)),
            .extent = static_cast<int>(std::lround(length(step))),
            .rise = static_cast<int>(step.y),
            .radius = unitsOf(radius),
            .softness = unitsOf(clearing.edge)};
}

SwardClearingNode boxRound(std::span<const SwardClearingNode> items) {
    SwardClearingNode box = items.front();
    for (const SwardClearingNode& item : items) {
        box = {.lowCell = min(box.lowCell, item.lowCell),
               .highCell = max(box.highCell, item.highCell),
               .heights = {min(box.heights.x, item.heights.x), max(box.heights.y, item.heights.y)}};
    }
    return box;
}

}  // namespace

void checkClearing(ClearingId id, const Clearing& clearing) {
    const std::string owner = "clearing." + std::to_string(static_cast<std::uint64_t>(id)) + ".";
    checkClearing(Check(owner), clearing);
}

void checkClearing(const Check& check, const Clearing& clearing) {
    check.within("edge", clearing.edge, 0, 1000);
    check.within("heights", clearing.heights, -kHeightLimit, kHeightLimit);
    if (const auto* box = std::get_if<Box>(&clearing.shape)) {
        for (const double side : {box->size.x, box->size.z}) check.within("size", side, 0, kMaxSize);
        check.within("yaw", box->yaw, -1e9, 1e9);
    }
    std::array<Point2, 4> scratch;
    const Outline outline = outlineOf(clearing, scratch);
    const bool isPath = std::holds_alternative<Path>(clearing.shape);
    check.within(isPath ? "width" : "radius", outline.radius * (isPath ? 2 : 1), 0, kMaxSize / 2);
    check.within("points' number", static_cast<double>(outline.points.size()), outline.closed ? 3 : 1, kMaxPoints);
    for (std::size_t i = 0; i < outline.points.size(); ++i) {
        const Point2& point = outline.points[i];
        check.inWorld("position", {point.x, 0, point.z});
        const Point2& other = outline.points[outline.closed || i == 0 ? 0 : i - 1];
        check.within("points' distance apart", distance(toVec(point), toVec(other)), 0, kMaxSize);
    }
}

void appendEdges(const Clearing& clearing, ClearingNodes& edges) {
    std::array<Point2, 4> scratch;
    const auto [points, closed, radius] = outlineOf(clearing, scratch);
    const double left = closed ? std::ranges::min(points, {}, &Point2::x).x : HUGE_VAL;
    for (std::size_t i = 0; i < std::max<std::size_t>(points.size() - (closed ? 0 : 1), 1); ++i) {
        edges.push_back(edgeBetween(toVec(points[i]), toVec(points[(i + 1) % points.size()]), left, radius, clearing));
        edges.back().kind = closed ? kSwardPolygonEdge : kSwardStroke;
    }
}

void ClearingTree::add(std::span<SwardClearingNode> items) {  // NOLINT(misc-no-recursion)
    const std::size_t own = nodes_.size();
    const SwardClearingNode node = nodes_.emplace_back(items.size() == 1 ? items.front() : boxRound(items));
    if (node.kind == kSwardShape)
        add(std::span(edges_).subspan(static_cast<uint>(node.extent), static_cast<uint>(node.rise)));
    if (items.size() > 1) {
        const ivec2 extent = node.highCell - node.lowCell;
        const int axis = extent.x > extent.y ? 0 : 1;
        const std::size_t half = items.size() / 2;
        std::ranges::nth_element(
            items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
            [&](const SwardClearingNode& item) { return item.lowCell[axis] + item.highCell[axis]; });
        add(items.first(half));
        add(items.subspan(half));
    }
    nodes_[own].next = static_cast<uint>(nodes_.size());
}

void ClearingTree::build(const std::map<ClearingId, Clearing>& clearings) {
    for (ClearingNodes* nodes : {&edges_, &shapes_, &nodes_}) nodes->clear();
    for (const auto& [id, clearing] : clearings) {
        const std::size_t first = edges_.size();
        appendEdges(clearing, edges_);
        SwardClearingNode& shape = shapes_.emplace_back(boxRound(std::span(edges_).subspan(first)));
        shape.extent = static_cast<int>(first);
        shape.rise = static_cast<int>(edges_.size() - first);
        shape.kind = kSwardShape;
    }
    if (shapes_.empty()) {
        nodes_.emplace_back();
    } else {
        add(shapes_);
    }
}

bool isNearClearing(const SwardClearingNode* tree, ivec2 cell) {
    for (uint i = 0; i < tree->next;) {
        const bool near = swardNodeHolds(tree[i], cell);
        if (near && tree[i].kind >= kSwardStroke) return true;
        i = near ? i + 1 : tree[i].next;
    }
    return false;
}

}  // namespace sward
