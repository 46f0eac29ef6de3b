#pragma once

#include "core/check.hpp"
#include "core/shader.hpp"

namespace sward {

inline glm::ivec2 cellAt(Point2 point) {
    return floor(shader::toVec(point) / double{shader::kSwardCellSize});
}

/// The cells from `first` up to but not including `end`.
struct CellRange {
    glm::ivec2 first{};
    glm::ivec2 end{};

    /// The cells that hold any of a region, grown by `margin` on each side.
    static CellRange touching(const Region& region, glm::dvec2 margin = {}) {
        const auto cells = [](glm::dvec2 metres) {
            return clamp(metres, -3 * kWorldLimit, 3 * kWorldLimit) / double{shader::kSwardCellSize};
        };
        return {floor(cells(shader::toVec(region.min) - margin)), ceil(cells(shader::toVec(region.max) + margin))};
    }

    [[nodiscard]] CellRange within(const CellRange& other) const {
        return {max(first, other.first), min(end, other.end)};
    }
    [[nodiscard]] bool contains(glm::ivec2 coord) const {
        return all(greaterThanEqual(coord, first)) && all(lessThan(coord, end));
    }
    [[nodiscard]] std::uint64_t count() const {
        const glm::u64vec2 size = max(end - first, 0);
        return size.x * size.y;
    }
};

}  // namespace sward
