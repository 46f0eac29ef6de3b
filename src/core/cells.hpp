// Cuts a field into cells: the one place that turns the terrain's doubles into placement's integers.
#pragma once

#include <span>

#include "core/shader.hpp"
#include "sward/field.hpp"

namespace sward {

/// The least spacing of a raster's samples, in metres, that grid coordinates can hold.
constexpr double kLeastSpacing = 0.004;

struct CellKey {
    glm::ivec2 coord{};
    std::uint32_t species = 0;
    bool operator==(const CellKey&) const = default;
};

/// The cells that touch a region, from `first` up to but not including `end`.
struct CellRange {
    glm::ivec2 first{};
    glm::ivec2 end{};

    static CellRange touching(const Region& region);
    [[nodiscard]] bool contains(glm::ivec2 coord) const {
        return all(greaterThanEqual(coord, first)) && all(lessThan(coord, end));
    }
    [[nodiscard]] std::uint64_t count() const;
};

glm::ivec2 cellAt(Point2 point);

inline Region regionOf(const Layer& layer, const Terrain& terrain) {
    return layer.region.value_or(terrain.region());
}

/// The most ground words that a cell of this field can need.
std::uint32_t groundWordCount(const FieldDesc& field);

/// Describes a cell that touches the terrain, and copies the samples under it into `words`.
shader::Cell buildCell(const FieldDesc& field, const shader::SwardSpecies& params, const CellKey& key,
                       std::span<std::uint32_t> words);

}  // namespace sward
