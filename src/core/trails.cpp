#include "core/trails.hpp"

#include <algorithm>
#include <utility>

#include "core/world.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr double kTableShare = 0.1;
/// A trail may be pressed again by a body that passes this much higher, however slowly the slowest species recovers.
constexpr float kLooseness = 0.1f;

constexpr int kOutOfReach = 1 << 28;
constexpr int kRowLanes = 4;
constexpr int kSquareSamples = kSwardTrailSide - 1;

int storeyAt(double height) {
    return static_cast<int>(std::floor((height + kSwardStoreyShift) / kSwardStorey));
}

/// A bit for each face that plants within a body's reach may have.
uint facesNear(const dvec4& up, const RoundedBox& body, const Yielding& yielding) {
    if (up.w == 0) return 1U << swardFaceOf(up);
    const dvec3 away = body.centre - dvec3(up);
    const dvec3 size = abs(away);
    const double least = max(size.x, max(size.y, size.z)) - 2 * (length(body.reach()) + yielding.tallest);
    uint faces = 0;
    for (int axis = 0; axis < 3; ++axis) faces |= size[axis] >= least ? 1U << (axis + (away[axis] < 0 ? 3 : 0)) : 0;
    return faces;
}

/// Spares the squares in the air and underground where that is cheap to know.
dvec2 rootsNear(const World& world, const RoundedBox& body) {
    const Terrain* terrain = std::get_if<Terrain>(&world.desc().ground);
    const vec3 reach = body.reach();
    std::optional<GroundPoint> ground;
    if (terrain != nullptr && !terrain->heights.samples.empty())
        ground = world.surface().pointAt({body.centre.x, body.centre.z});
    const double spread = 4 * (max(reach.x, reach.z) + 1);
    return ground ? dvec2(ground->height - spread, ground->height + spread) : dvec2(-HUGE_VAL, HUGE_VAL);
}

}  // namespace

Yielding::Yielding(std::span<const SwardSpecies> species) {
    const auto include = [&](float height, float recovery) {
        tallest = max(tallest, height);
        fastest = max(fastest, height / recovery);
        slowest = min(slowest, height / recovery);
        longest = max(longest, recovery);
    };
    for (const SwardSpecies& one : species) {
        if (one.recovery > 0) include(min(one.height.y, kSwardStorey - 0.1f), one.recovery);
    }
    // Placed plants may be all that there is.
    if (tallest == 0) include(1, kPlacedRecovery);
    longest = max(longest, kPlacedRecovery);
    margin = clamp(0.5f * tallest, 0.18f, 0.6f);
}

std::uint32_t ticksOf(double time) {
    return static_cast<uint>(std::llround(time * kSwardTicksPerSecond));
}

Trails::Trails(std::uint64_t bytes)
    : sheet_(SheetLayout::within(bytes, kSwardTrailSide * kSwardTrailSide, kTableShare)) {}

void Trails::link(std::uint32_t first, const SquareKey& key, double time) {
    const uint own = sheet_.pageNumber(first) + 1;
    links_.resize(sheet_.layout().pages + 1);
    links_[own] = {links_[0].earlier, 0, key, time};
    links_[std::exchange(links_[0].earlier, own)].later = own;
}

void Trails::unlink(std::uint32_t link) {
    links_[links_[link].earlier].later = links_[link].later;
    links_[links_[link].later].earlier = links_[link].earlier;
}

void Trails::dropOldest() {
    sheet_.setContent(links_[links_[0].later].key, 0);
    unlink(links_[0].later);
}

std::uint32_t Trails::touch(const SquareKey& key) {
    uint first = sheet_.contentOf(key) / 2;
    if (first != 0) {
        unlink(sheet_.pageNumber(first) + 1);
    } else {
        if (sheet_.freePages() == 0) {
            dropOldest();
            ++dropped_;
        }
        first = sheet_.addPage(key);
    }
    link(first, key, time_);
    return first;
}

template <class Shape>
void Trails::trace(const Stamp& stamp, const dvec3& middle, const Shape& shape) {
    const dvec2 centre = dvec2(middle.x, middle.z) * double{kSwardMarkSamples};
    const dvec2 reach = (vec2(shape.reach().x, shape.reach().z) + stamp.yielding.margin) * kSwardMarkSamples;
    print_.first = ceil(centre - reach);
    print_.size = i64vec2(floor(centre + reach)) - print_.first + std::int64_t{1};
    print_.stride = (print_.size.x + kRowLanes - 1) / kRowLanes * kRowLanes;
    const auto count = static_cast<std::size_t>(print_.stride) * print_.size.y;
    if (print_.ceilings.size() < count) {
        print_.ceilings.resize(2 * count);
        print_.leans.resize(2 * count);
    }
    const vec2 corner = (dvec2(print_.first) - centre) / double{kSwardMarkSamples};
    const float perMargin = 1 / stamp.yielding.margin;
    const float tallest = stamp.yielding.tallest;
    const vec2 heading = stamp.heading;
    const int stride = print_.stride;
    for (int row = 0; row < print_.size.y; ++row) {
        const std::size_t first = static_cast<std::size_t>(row) * stride;
        std::int32_t* ceilings = &print_.ceilings[first];
        std::uint32_t* leans = &print_.leans[first];
        const float z = corner.y + static_cast<float>(row) / kSwardMarkSamples;
        for (int column = 0; column < stride; ++column) {
            const Contact contact = shape.at(corner.x + static_cast<float>(column) / kSwardMarkSamples, z);
            const float beyond = contact.outside * perMargin;
            ceilings[column] = static_cast<int>((contact.ceiling + tallest * beyond * beyond) * kSwardCeilingSteps) +
                               kOutOfReach * static_cast<int>(lesser(beyond, 1.5f));
            const float wayX = contact.outwardX + heading.x;
            const float wayZ = contact.outwardZ + heading.y;
            const float scale = 1 / greater(std::sqrt(wayX * wayX + wayZ * wayZ), 0.2f);
            leans[column] = swardPackLean({wayX * scale, wayZ * scale});
        }
    }
}

void Trails::pressSquare(const Stamp& stamp, ivec2 coord, int storey, double middleHeight) {
    const ivec2 offset = i64vec2(coord) * std::int64_t{kSquareSamples} - print_.first;
    const ivec2 low = max(-offset, 0);
    const ivec2 end = min(print_.size - offset, kSquareSamples + 1);
    const double floorHeight = storey * double{kSwardStorey} - kSwardStoreyShift;
    // The 1 makes up for the two roundings down.
    const auto level = static_cast<int>(kSwardDeepest + 1 - (middleHeight - floorHeight) * kSwardCeilingSteps);
    const auto top = static_cast<uint>(clamp((stamp.top - floorHeight) * kSwardTopSteps + 1, 0.0, 31.0));
    const Yielding& yielding = stamp.yielding;
    const float kStepsPerTick = kSwardCeilingSteps / kSwardTicksPerSecond;
    const vec2 rates = vec2(yielding.fastest, yielding.slowest) * kStepsPerTick;
    const auto longest = static_cast<int>(yielding.longest * kSwardTicksPerSecond);
    const auto held = static_cast<int>(0.7f * yielding.tallest * kSwardCeilingSteps);
    const uint tick = stamp.tick;
    uint first = 0;
    for (int row = low.y; row < end.y; ++row) {
        const std::ptrdiff_t traced = std::ptrdiff_t{row + offset.y} * print_.stride + offset.x;
        for (int column = low.x; column < end.x; ++column) {
            const int ceiling = print_.ceilings[traced + column];
            if (ceiling > kOutOfReach / 2) continue;
            if (first == 0) first = touch({coord, swardTrailTag(storey, stamp.face)});
            const uint index = first + static_cast<uint>(row * (kSquareSamples + 1) + column);
            const uvec2 old = sheet_.pairs()[index];
            const int depth = clamp(level - ceiling, 0, static_cast<int>(kSwardDeepest));
            // The new press must be below where the old one has risen to.
            const int age = max(static_cast<int>(tick - old.x), 0);
            const vec2 rises = rates * static_cast<float>(age);
            const int risen =
                age > longest ? kOutOfReach : static_cast<int>(min(rises.x, kLooseness * kSwardCeilingSteps + rises.y));
            const int higher = static_cast<int>(swardPressDepth(old.y)) - depth;
            if (higher > risen) continue;
            // Plants that are held down stay as they lie.
            const uint lean = higher < 0 || risen > held ? print_.leans[traced + column] : old.y & 0xffff0000U;
            sheet_.write(index, {tick, swardPackPress(static_cast<uint>(depth), top, lean)});
        }
    }
}

template <class Shape>
void Trails::press(const Stamp& stamp, const dvec3& middle, const Shape& shape) {
    const dvec2 roots(max(middle.y - shape.reach().y - stamp.yielding.tallest, stamp.roots.x),
                      min(stamp.top, stamp.roots.y));
    if (roots.x > roots.y) return;
    trace(stamp, middle, shape);
    // A sample on a square's edge is also its neighbour's.
    const ivec2 low = floor(dvec2(print_.first - std::int64_t{1}) / double{kSquareSamples});
    const ivec2 high = floor(dvec2(print_.first + i64vec2(print_.size - 1)) / double{kSquareSamples});
    for (int storey = storeyAt(roots.x); storey <= storeyAt(roots.y); ++storey) {
        for (int z = low.y; z <= high.y; ++z) {
            for (int x = low.x; x <= high.x; ++x) pressSquare(stamp, {x, z}, storey, middle.y);
        }
    }
}

SWARD_HOT void Trails::sweep(const World& world, const Yielding& yielding, const RoundedBox& from, const RoundedBox& to,
                             double since) {
    const int steps = max(static_cast<int>(std::ceil(from.distanceTo(to) / to.stride())), 1);
    const dvec4 up = upOf(world.desc().ground);
    const dvec3 velocity = (to.centre - from.centre) / max(time_ - since, 1e-6);
    for (int step = 1; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        const RoundedBox pose = step == steps ? to : from.towards(to, share);
        for (uint faces = facesNear(up, pose, yielding); faces != 0; faces &= faces - 1) {
            const auto face = static_cast<uint>(findLSB(faces));
            const RoundedBox body = pose.onFace(face);
            const vec3 way = SWARD_ON_FACE(dvec3, velocity, face);
            const vec2 level(way.x, way.z);
            const Stamp stamp{yielding,
                              face,
                              ticksOf(mix(since, time_, share)),
                              level / max(length(level), 0.5f),
                              body.centre.y + body.reach().y,
                              rootsNear(world, body)};
            forUndersides(body, [&](const dvec3& middle, const auto& shape) { press(stamp, middle, shape); });
        }
    }
}

void Trails::advance(const World& world, double time, std::span<const Collider> colliders) {
    Check().within("the time", time, -1e10, 1e10);
    incoming_.clear();
    for (const Collider& collider : colliders) {
        checkCollider(collider);
        incoming_.push_back({collider.id, RoundedBox(collider.body)});
    }
    if (!std::ranges::is_sorted(incoming_, {}, &Known::id)) std::ranges::sort(incoming_, {}, &Known::id);
    if (const auto twice = std::ranges::adjacent_find(incoming_, {}, &Known::id); twice != incoming_.end())
        Check("collider ").refuse(std::to_string(static_cast<std::uint64_t>(twice->id)), "is given twice");

    if (time < time_) {
        while (links_[0].later != 0) dropOldest();
        known_.clear();
    }
    const double since = std::exchange(time_, time);
    const Yielding& yielding = world.yielding();
    while (links_[0].later != 0 && time - links_[links_[0].later].time > yielding.longest) dropOldest();
    auto last = known_.begin();
    for (const Known& now : incoming_) {
        while (last != known_.end() && last->id < now.id) ++last;
        const bool swept =
            last != known_.end() && last->id == now.id && distance(last->body.centre, now.body.centre) <= kMaxSweep;
        sweep(world, yielding, swept ? last->body : now.body, now.body, swept ? since : time);
    }
    known_.swap(incoming_);
}

void Trails::replace(Sheet sheet, double time) {
    sheet_.replace(std::move(sheet));
    links_.assign(1, {});
    known_.clear();
    time_ = time;
    for (const SquareKey& key : sheet_.keys()) link(sheet_.contentOf(key) / 2, key, time);
}

}  // namespace sward
