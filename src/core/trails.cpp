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

// `middle` and `top` are from the square's corner and its storey's floor.
template <class Shape>
void Trails::pressSquare(const Stamp& stamp, const SquareKey& key, const vec3& middle, float top, const Shape& shape) {
    const Yielding& yielding = stamp.yielding;
    const vec2 centre(middle.x, middle.z);
    const vec2 reach = vec2(shape.reach().x, shape.reach().z) + yielding.margin;
    const ivec2 low = max(ivec2(ceil((centre - reach) * kSwardMarkSamples)), 0);
    const ivec2 high = min(ivec2(floor((centre + reach) * kSwardMarkSamples)), static_cast<int>(kSwardTrailSide) - 1);
    const auto topSteps = static_cast<uint>(clamp(top * kSwardTopSteps + 1, 0.0f, 31.0f));
    uint first = 0;
    for (int row = low.y; row <= high.y; ++row) {
        for (int column = low.x; column <= high.x; ++column) {
            const Contact contact = shape.at(vec2(column, row) / kSwardMarkSamples - centre);
            const float beyond = contact.outside / yielding.margin;
            if (beyond >= 1) continue;
            if (first == 0) first = touch(key);
            const uint index = first + static_cast<uint>(row * static_cast<int>(kSwardTrailSide) + column);
            const uvec2 old = sheet_.pairs()[index];
            const float ceiling = middle.y + contact.ceiling + yielding.tallest * beyond * beyond;
            const uint depth = kSwardDeepest - static_cast<uint>(clamp(ceiling * kSwardCeilingSteps + 0.5f, 0.0f,
                                                                       float{kSwardDeepest}));
            // The new press must be below where the old one has risen to.
            const float age = static_cast<float>(max(static_cast<int>(stamp.tick - old.x), 0)) / kSwardTicksPerSecond;
            const float risen =
                age > yielding.longest ? HUGE_VALF : min(yielding.fastest * age, kLooseness + yielding.slowest * age);
            const auto higher = static_cast<float>(static_cast<int>(swardPressDepth(old.y) - depth));
            if (higher > risen * kSwardCeilingSteps) continue;
            // Plants that are held down stay as they lie.
            uint lean = old.y & 0xffff0000U;
            if (higher < 0 || risen > 0.7f * yielding.tallest) {
                const vec2 way = contact.outward + stamp.heading;
                lean = swardPackLean(way / max(length(way), 0.2f));
            }
            sheet_.write(index, {stamp.tick, swardPackPress(depth, topSteps, lean)});
        }
    }
}

template <class Shape>
void Trails::press(const Stamp& stamp, const dvec3& middle, const Shape& shape) {
    const dvec3 reach = shape.reach();
    const dvec2 centre(middle.x, middle.z);
    const dvec2 span = dvec2(reach.x, reach.z) + double{stamp.yielding.margin};
    const ivec2 low = floor(centre - span);
    const ivec2 high = floor(centre + span);
    const dvec2 roots(max(middle.y - reach.y - stamp.yielding.tallest, stamp.roots.x), min(stamp.top, stamp.roots.y));
    if (roots.x > roots.y) return;
    for (int storey = storeyAt(roots.x); storey <= storeyAt(roots.y); ++storey) {
        const double floorHeight = storey * double{kSwardStorey} - kSwardStoreyShift;
        for (int z = low.y; z <= high.y; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                pressSquare(stamp, {{x, z}, swardTrailTag(storey, stamp.face)}, middle - dvec3(x, floorHeight, z),
                            static_cast<float>(stamp.top - floorHeight), shape);
            }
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
