// What the CPU scatter and the GPU scatter share: the order of cells, and how stored blades become plants.
#pragma once

#include <vector>

#include "core/cells.hpp"

namespace sward {

class RegionWalk {
public:
    RegionWalk(const FieldDesc& field, const Region& region);

    [[nodiscard]] bool done() const { return next_ == range_.count() * species_.size(); }

    /// Builds the next cell, and steps past it.
    shader::Cell nextCell(std::span<std::uint32_t> words);

    /// The batches that hold all of a cell's plants.
    [[nodiscard]] std::uint32_t batchCount(const shader::Cell& cell) const;

    /// Hands over the plants in the region, given the blades of a cell's batches.
    void emit(const shader::Cell& cell, std::span<const shader::Blade> blades, const PlantSink& sink);

private:
    const FieldDesc& field_;
    Region region_;
    CellRange range_;
    std::vector<shader::SwardSpecies> species_;
    std::uint64_t next_ = 0;
    std::vector<Plant> plants_;
};

}  // namespace sward
