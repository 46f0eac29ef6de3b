#include "core/check.hpp"

#include <cmath>
#include <locale>
#include <sstream>

namespace sward {
namespace {

std::string text(double value) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out << value;
    return out.str();
}

}  // namespace

void Check::within(std::string_view key, double value, double least, double greatest) const {
    // Limits such as 0.001 must admit the float nearest to them.
    const bool inside = value >= least - 1e-7 * std::abs(least) && value <= greatest + 1e-7 * std::abs(greatest);
    if (!inside) refuse(key, "must be from " + text(least) + " to " + text(greatest) + ", not " + text(value));
}

void Check::within(std::string_view key, Interval value, double least, double greatest) const {
    within(key, value.min, least, greatest);
    within(key, value.max, least, greatest);
    if (value.min > value.max) refuse(key, "is reversed: " + text(value.min) + " is above " + text(value.max));
}

void Check::within(std::string_view key, Color value, double greatest) const {
    for (const float channel : {value.r, value.g, value.b}) within(key, channel, 0, greatest);
}

void Check::inWorld(std::string_view key, Point3 value) const {
    within(key, value.x, -kWorldLimit, kWorldLimit);
    within(key, value.y, -kHeightLimit, kHeightLimit);
    within(key, value.z, -kWorldLimit, kWorldLimit);
}

void Check::ordered(std::string_view key, const Region& value) const {
    const bool inOrder = value.min.x <= value.max.x && value.min.z <= value.max.z;
    if (!inOrder) refuse(key, "must give its least x and z before its greatest");
}

void Check::direction(std::string_view key, Point3 value) const {
    if (!std::isnormal(std::hypot(value.x, value.y, value.z))) refuse(key, "must be finite and not zero");
}

void Check::refuse(std::string_view key, std::string_view cause) const {
    throw Error(ErrorKind::kBadInput, keyOf(key).append(" ").append(cause));
}

}  // namespace sward
