#pragma once

#include <functional>

#include "core/facet_bins.hpp"
#include "core/facets.hpp"
#include "core/surface.hpp"

namespace sward {

/// A mesh as patches of facets, each within one cube. A patch's id is its cube's height and its place in the cube.
class MeshSurface final : public Surface {
public:
    /// Throws if the mesh is wrong or too large.
    MeshSurface(const TriangleMesh& mesh, const glm::dvec4& up);

    /// Takes on another mesh, and reports the cells whose patches differ. The others keep their facets where they
    /// are, until most facets are unused. Then it returns false, and all have moved.
    bool replace(const TriangleMesh& mesh, const std::function<void(glm::ivec2)>& changed);

    [[nodiscard]] Region bounds() const override { return bounds_; }
    [[nodiscard]] CellRange cells() const override { return cells_; }
    [[nodiscard]] std::span<const std::uint32_t> patchesAt(glm::ivec2 coord) const override;
    [[nodiscard]] double mostPatchesWithin(double cells) const override;
    [[nodiscard]] std::span<const shader::Facet> facets() const override { return facets_; }
    PlacedTile shape(shader::Cell& cell, std::uint32_t patch, CellWords& words,
                     const UnreadHeights& unread) const override;
    [[nodiscard]] std::optional<GroundPoint> pointAt(const Plumb& plumb) const override;

private:
    struct Patch {
        glm::ivec3 cube{};
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        float area = 0;
        glm::uvec2 heights{};  ///< Least and greatest, in units from the cube's floor.
    };

    void addPatch(std::span<const CutFacet> cuts);
    /// The first of a cell's patches, and the one after its last.
    [[nodiscard]] std::pair<std::size_t, std::size_t> column(glm::ivec2 coord) const;
    /// Null if there is none.
    [[nodiscard]] const Patch* find(glm::ivec2 coord, std::uint32_t id) const;
    [[nodiscard]] std::span<const shader::Facet> facetsOf(const Patch& patch) const {
        return facets().subspan(patch.first, patch.count);
    }
    /// Replaces `best` if the line meets higher ground in a cell.
    void findHigher(glm::ivec2 coord, const Plumb& plumb, std::optional<GroundPoint>& best) const;
    [[nodiscard]] std::uint32_t upAxisOf(const Patch& patch) const;

    glm::dvec4 up_;
    Region bounds_;
    CellRange cells_;
    std::vector<Patch> patches_;  ///< In order of z, x and id.
    std::vector<std::uint32_t> ids_;
    std::vector<shader::Facet> facets_;
    FacetBins bins_;
};

}  // namespace sward
