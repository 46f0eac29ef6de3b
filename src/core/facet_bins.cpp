#include "core/facet_bins.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sward {
namespace {

using namespace shader;

uvec2 binOf(dvec2 point, uint side) {
    return clamp(point * (double(side) / kSwardCellUnits), 0.0, side - 1.0);
}

/// The first and last bins that a facet may be found in, with the slack that covers its rounding.
std::pair<uvec2, uvec2> binsOf(const Facet& facet, uint side) {
    const uvec2 a = halvesOf(facet.firstTwo.x);
    const uvec2 b = halvesOf(facet.firstTwo.y);
    const uvec2 c = halvesOf(facet.third);
    return {binOf(dvec2(min(min(a, b), c)) - 4.0, side), binOf(dvec2(max(max(a, b), c)) + 4.0, side)};
}

/// About one bin for every four facets, or fewer if long facets would each be in many.
uint sideFor(std::span<const Facet> facets) {
    const auto entries = [&](uint side) {
        return std::transform_reduce(facets.begin(), facets.end(), std::size_t{0}, std::plus{},
                                     [&](const Facet& facet) {
                                         const auto [first, last] = binsOf(facet, side);
                                         return std::size_t{last.x - first.x + 1} * (last.y - first.y + 1);
                                     });
    };
    auto side = static_cast<uint>(std::sqrt(static_cast<double>(facets.size()) / 4));
    while (side > 1 && entries(side) > 8 * facets.size()) side /= 2;
    return std::max(side, 1U);
}

}  // namespace

void FacetBins::add(std::span<const Facet> facets) {
    const uint side = sideFor(facets);
    const std::size_t first = starts_.size() - 1;
    patches_.push_back({static_cast<uint>(first), side});
    const auto forEachEntry = [&](auto visit) {
        for (uint i = 0; i < facets.size(); ++i) {
            const auto [low, high] = binsOf(facets[i], side);
            for (uint row = low.y; row <= high.y; ++row) {
                for (uint column = low.x; column <= high.x; ++column)
                    visit(starts_[first + 1 + row * side + column], i);
            }
        }
    };
    // The entry after each bin's start first counts it, then is where it is filled from, and so ends up as its end.
    starts_.resize(starts_.size() + std::size_t{side} * side);
    forEachEntry([](uint& count, uint /*facet*/) { ++count; });
    uint end = starts_[first];
    for (uint& entry : std::span(starts_).subspan(first + 1)) entry = std::exchange(end, end + entry);
    indices_.resize(end);
    forEachEntry([&](uint& next, uint facet) { indices_[next++] = facet; });
}

std::span<const std::uint32_t> FacetBins::around(std::size_t patch, dvec2 point) const {
    const auto [first, side] = patches_[patch];
    const uvec2 at = binOf(point, side);
    const uint bin = first + at.y * side + at.x;
    return std::span(indices_).subspan(starts_[bin], starts_[bin + 1] - starts_[bin]);
}

}  // namespace sward
