#include "core/local_winds.hpp"

namespace sward {

using namespace shader;

void checkLocalWind(const Check& check, const LocalWind& wind) {
    check.inWorld("position", wind.position);
    check.within("radius", wind.radius, 0.01, 1000);
    check.within("strength", wind.strength, 0, 4);
    check.within("start", wind.start, -1e10, 1e10);
}

bool isBlowing(const LocalWind& wind, double time) {
    return wind.kind == LocalWindKind::kWash || (time > wind.start && time < wind.start + kBlastSeconds);
}

SwardLocalWind localWindParams(const LocalWind& wind, double time, const dvec3& origin) {
    constexpr double kWashPeriod = 2;
    const bool isBlast = wind.kind == LocalWindKind::kBlast;
    return {toVec(wind.position) - origin, wind.radius, wind.strength,
            static_cast<float>(isBlast ? time - wind.start : fract(time / kWashPeriod)), isBlast ? 1U : 0U};
}

Point2 LocalWind::pushAt(Point3 point, double time) const {
    checkLocalWind(Check("LocalWind::"), *this);
    if (!isBlowing(*this, time)) return {};
    const vec2 push = swardLocalPush(localWindParams(*this, time, toVec(point)), {});
    return {push.x, push.y};
}

}  // namespace sward
