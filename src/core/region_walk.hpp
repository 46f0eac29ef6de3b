// What the CPU scatter and the GPU scatter share: the order of cells, and how stored blades become plants.
#pragma once

#include <vector>

#include "core/cells.hpp"

namespace sward {

class RegionWalk {
public:
    RegionWalk(const World& world, const Region& region);

    [[nodiscard]] bool done() const { return patches_.empty(); }

    /// Builds the next cell, and steps past it.
    shader::Cell nextCell(std::span<std::uint32_t> words);

    /// The batches that hold all of a cell's plants.
    [[nodiscard]] std::uint32_t batchCount(const shader::Cell& cell) const;

    /// Hands over the plants in the region, given a cell's words and the blades of its batches.
    void emit(const shader::Cell& cell, std::span<const std::uint32_t> words, std::span<const shader::Blade> blades,
              const PlantSink& sink);

private:
    /// Steps on to the next cell of the map that has any ground.
    void nextColumn();

    const World& world_;
    Region region_;
    CellRange range_;
    std::uint64_t columnsSeen_ = 0;
    glm::ivec2 coord_{};
    std::span<const std::uint32_t> patches_;
    std::size_t next_ = 0;  ///< Counts through the species, and for each through the patches.
    std::vector<Plant> plants_;
};

}  // namespace sward
