// Colliders, treatments, local winds and saved marks.
#include "c/boundary.hpp"

using namespace sward;
using namespace sward::c;

namespace {

Body bodyOf(const SwardCollider& from) {
    const auto centre = std::bit_cast<Point3>(from.centre);
    switch (from.body) {
        case kSwardSphere:
            return Sphere{centre, from.radius};
        case kSwardCapsule:
            return Capsule{centre, twin(from.end), from.radius};
        case kSwardCuboid:
            return Cuboid{centre, twin(from.size), twin(from.along), twin(from.up)};
    }
    Check().refuse("body", "is not a SwardBody");
}

Treatment treatmentOf(const SwardTreatment& from) {
    switch (from.kind) {
        case kSwardCut:
            return Cut{from.amount};
        case kSwardScorch:
            return Scorch{from.amount};
        case kSwardFlatten:
            return Flatten{std::bit_cast<Point2>(from.direction), from.amount};
        case kSwardRegrow:
            return Regrow{from.amount};
    }
    Check().refuse("kind", "is not a SwardTreatmentKind");
}

}  // namespace

SwardCollider swardDefaultCollider(SwardBody body) {
    const Cuboid usual;
    return {.body = body,
            .radius = body == kSwardCapsule ? Capsule{}.radius : Sphere{}.radius,
            .size = twin(usual.size),
            .along = twin(usual.along),
            .up = twin(usual.up)};
}

SwardMarkBudget swardDefaultMarkBudget() {
    return twin(MarkBudget{});
}

SwardLocalWind swardDefaultLocalWind(SwardLocalWindKind kind) {
    return twin(LocalWind{.kind = twin(kind)});
}

SwardStatus swardLocalWindPushAt(const SwardLocalWind* wind, SwardPoint3 point, double time, SwardPoint2* push) {
    return guarded(
        [&] { SWARD_GIVEN(push) = twin(std::bit_cast<LocalWind>(SWARD_GIVEN(wind)).pushAt(twin(point), time)); });
}

SwardStatus swardFieldDescSetMarkBudget(SwardFieldDesc* desc, SwardMarkBudget budget) {
    return guarded([&] { SWARD_OBJECT(desc).marks = twin(budget); });
}

SwardStatus swardFieldAdvance(SwardField* field, double time, const SwardCollider* colliders, size_t count) {
    return guarded([&] {
        // It keeps its memory, so that a steady frame allocates nothing.
        thread_local std::vector<Collider> converted;
        converted.clear();
        for (const SwardCollider& one : spanOf<SwardCollider>(colliders, count, "colliders"))
            converted.push_back({ColliderId{one.id}, bodyOf(one)});
        SWARD_OBJECT(field).advance(time, converted);
    });
}

SwardStatus swardFieldTreat(SwardField* field, const SwardClearing* area, SwardTreatment treatment) {
    return guarded([&] { SWARD_OBJECT(field).treat(clearingOf(SWARD_GIVEN(area)), treatmentOf(treatment)); });
}

SwardStatus swardFieldMarkUsage(const SwardField* field, SwardMarkUsage* usage) {
    return guarded([&] { SWARD_GIVEN(usage) = twin(SWARD_OBJECT(field).markUsage()); });
}

SwardStatus swardFieldSaveMarks(const SwardField* field, SwardBytesSink sink, void* user) {
    return guarded([&] {
        const std::vector<std::byte> blob = SWARD_OBJECT(field).saveMarks();
        SWARD_GIVEN(sink)(user, blob.data(), blob.size());
    });
}

SwardStatus swardFieldLoadMarks(SwardField* field, const void* bytes, size_t count) {
    return guarded([&] {
        SWARD_OBJECT(field).loadMarks(spanOf<std::byte>(static_cast<const std::byte*>(bytes), count, "bytes"));
    });
}
