#include "core/undersides.hpp"

#include "core/check.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr double kLeastSize = 0.001;

void checkBody(const Check& check, const Sphere& sphere) {
    check.inWorld("centre", sphere.centre);
    check.within("radius", sphere.radius, kLeastSize, kMaxBodySize / 2);
}

void checkBody(const Check& check, const Capsule& capsule) {
    check.inWorld("start", capsule.start);
    check.within("distance from start to end", distance(toVec(capsule.start), toVec(capsule.end)), 0, kMaxBodySize);
    check.within("radius", capsule.radius, kLeastSize, kMaxBodySize / 2);
}

void checkBody(const Check& check, const Cuboid& cuboid) {
    check.inWorld("centre", cuboid.centre);
    for (const double side : {cuboid.size.x, cuboid.size.y, cuboid.size.z})
        check.within("size", side, kLeastSize, kMaxBodySize);
    check.direction("along", cuboid.along);
    check.direction("up", cuboid.up);
    if (length(cross(normalize(toVec(cuboid.along)), normalize(toVec(cuboid.up)))) < 1e-3)
        check.refuse("up", "must not lie along `along`");
}

}  // namespace

void checkCollider(const Collider& collider) {
    try {
        std::visit([](const auto& body) { checkBody(Check(), body); }, collider.body);
    } catch (const Error& error) {
        Check("collider ").refuse(std::to_string(static_cast<std::uint64_t>(collider.id)) + ":", error.what());
    }
}

RoundedBox::RoundedBox(const Body& body) {
    if (const auto* sphere = std::get_if<Sphere>(&body)) {
        centre = toVec(sphere->centre);
        radius = static_cast<float>(sphere->radius);
    } else if (const auto* capsule = std::get_if<Capsule>(&body)) {
        centre = (toVec(capsule->start) + toVec(capsule->end)) / 2.0;
        axes[0] = toVec(capsule->end) - centre;
        radius = static_cast<float>(capsule->radius);
    } else {
        const auto& cuboid = std::get<Cuboid>(body);
        const dvec3 along = normalize(toVec(cuboid.along));
        const dvec3 across = normalize(cross(along, toVec(cuboid.up)));
        centre = toVec(cuboid.centre);
        axes = dmat3(along * cuboid.size.x, cross(across, along) * cuboid.size.y, across * cuboid.size.z) / 2.0;
    }
}

RoundedBox RoundedBox::towards(const RoundedBox& other, double share) const {
    RoundedBox between = other;
    between.centre = mix(centre, other.centre, share);
    // A body that has changed its kind has the new shape all the way.
    if ((radius > 0) != (other.radius > 0)) return between;
    const auto part = static_cast<float>(share);
    between.radius = mix(radius, other.radius, part);
    for (int i = 0; i < 3; ++i) {
        const vec3 axis = mix(axes[i], other.axes[i], part);
        between.axes[i] = axis * (mix(length(axes[i]), length(other.axes[i]), part) / max(length(axis), 1e-9f));
    }
    return between;
}

RoundedBox RoundedBox::onFace(std::uint32_t face) const {
    RoundedBox turned = *this;
    const vec3 flip(1, face < 3 ? 1 : -1, 1);
    turned.centre = SWARD_ON_FACE(dvec3, centre, face) * dvec3(flip);
    for (int i = 0; i < 3; ++i) turned.axes[i] = SWARD_ON_FACE(vec3, axes[i], face) * flip;
    return turned;
}

double RoundedBox::distanceTo(const RoundedBox& other) const {
    const mat3 turn = other.axes - axes;
    return distance(centre, other.centre) + length(turn[0]) + length(turn[1]) + length(turn[2]);
}

double RoundedBox::stride() const {
    const vec3 size = reach();
    return max(0.5f / kSwardMarkSamples, 0.1f * (radius > 0 ? radius : min(size.x, size.z)));
}

}  // namespace sward
