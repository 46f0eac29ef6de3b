// Gathers what placement needs of one patch of ground under one species.
#pragma once

#include "core/world.hpp"

namespace sward {

struct CellKey {
    glm::ivec2 coord{};
    std::uint32_t patch = 0;
    std::uint32_t species = 0;
    bool operator==(const CellKey&) const = default;
};

/// A mask or class map, and where it lies.
struct PlacedMask {
    const Mask& texels;
    Lattice lattice;

    /// The tile's own version of a field's layer, or else that layer.
    static PlacedMask of(const World& world, const Layer& layer, const PlacedTile& tile = {});
    [[nodiscard]] shader::Square squareAt(glm::dvec2 point) const { return lattice.squareAt(texels, point); }
};

/// The share of a species' density that some rules let grow at a point of ground, before clearings and tufts.
float growthOn(const World& world, std::size_t species, const shader::SwardRules& rules, const GroundPoint& ground,
               glm::dvec2 point);

/// Whether a clearing, or the edge of one, reaches a point.
bool isCleared(const World& world, glm::dvec2 point, double height);

/// The most ground words that a cell of this world can need.
std::uint32_t groundWordCount(const World& world);

/// Describes a cell, and copies the samples under it into `words`.
shader::Cell buildCell(const World& world, const CellKey& key, std::span<std::uint32_t> words,
                       const UnreadHeights& unread = {});

}  // namespace sward
