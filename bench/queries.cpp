#include "queries.hpp"

#include <chrono>

#include "core/lattice.hpp"

namespace sward::app {
namespace {

/// Repeats a step for a fifth of a second. It is given its number, and returns the items that it did.
template <class Step>
double itemsPerSecond(Step step) {
    const auto start = std::chrono::steady_clock::now();
    double items = 0;
    for (std::uint32_t i = 0;; ++i) {
        items += step(i);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        if (taken.count() > 0.2) return items / taken.count();
    }
}

}  // namespace

QueryRates timeQueries(const Field& field, Point2 centre) {
    using namespace shader;
    const Region bounds = field.bounds();
    const dvec2 low = clamp(toVec(centre) - double{field.range()}, toVec(bounds.min), toVec(bounds.max));
    const dvec2 high = clamp(toVec(centre) + double{field.range()}, toVec(bounds.min), toVec(bounds.max));
    const auto pointOf = [&](uint index) { return mix(low, high, dvec2(unpackUnorm2x16(swardHash(index)))); };
    const auto probe = [&](uint step) {
        constexpr uint kProbes = 1024;
        for (uint i = 0; i < kProbes; ++i) {
            const dvec2 at = pointOf(step * kProbes + i);
            [[maybe_unused]] const volatile float density = field.probe({at.x, at.y}).density;
        }
        return kProbes;
    };
    const auto scatter = [&](uint step) {
        const dvec2 corner = floor(pointOf(step) / 16.0) * 16.0;
        double count = 0;
        field.scatter({{corner.x, corner.y}, {corner.x + 16, corner.y + 16}},
                      [&](std::span<const Plant> plants) { count += static_cast<double>(plants.size()); });
        return count;
    };
    return {itemsPerSecond(probe), itemsPerSecond(scatter)};
}

}  // namespace sward::app
