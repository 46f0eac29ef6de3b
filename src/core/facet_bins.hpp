#pragma once

#include <span>
#include <vector>

#include "core/shader.hpp"

namespace sward {

/// For each patch of a mesh, a grid over its cell that lists the facets near each square. Queries need it where the
/// triangles are small.
class FacetBins {
public:
    /// Patches are numbered in the order that they are added.
    void add(std::span<const shader::Facet> facets);

    /// Indices among a patch's facets. `point` is in units from the cell's corner.
    [[nodiscard]] std::span<const std::uint32_t> around(std::size_t patch, glm::dvec2 point) const;

private:
    struct Bins {
        std::uint32_t first;
        std::uint32_t side;
    };

    std::vector<Bins> patches_;
    std::vector<std::uint32_t> starts_{0};  ///< Where each bin's indices begin, and then where the last's end.
    std::vector<std::uint32_t> indices_;
};

}  // namespace sward
