// Fits near patches to the ground round the viewers. A site is a pure function of its grid point and the ground.
#pragma once

#include "core/ring.hpp"

namespace sward {

/// The patch of one grid point, placed or skipped. The world must have patches.
shader::PatchSite fitPatch(const World& world, glm::ivec2 coord);

/// A table of sites for each viewer. See shared/patch.glsl.
class PatchGrid {
public:
    explicit PatchGrid(const World& world) : world_(world) {}

    /// Returns whether the sites have changed. It allocates only for a longer range or more viewers.
    bool plan(std::span<const RingViewer> viewers, float rangeScale);
    /// Makes the next plan fit again the patches that an edit touched, or all of them.
    void markStale(const Edit& edit);
    void invalidate();
    /// The same if a change to the species has moved where patches grow.
    void noteSpecies();

    [[nodiscard]] std::span<const shader::PatchSite> sites() const { return sites_; }
    /// For a view whose local metres start at `origin`.
    [[nodiscard]] shader::PatchParams params(glm::dvec2 origin) const;
    [[nodiscard]] std::uint32_t placed() const { return placed_; }
    [[nodiscard]] std::uint32_t skipped() const { return skipped_; }
    /// No plan with this range and these viewers has more patches in range.
    [[nodiscard]] std::uint32_t mostInRange() const;

private:
    void planTable(std::uint32_t viewer);
    [[nodiscard]] bool reaches(glm::ivec2 centre, glm::ivec2 coord) const;

    const World& world_;
    shader::PatchParams params_{};
    float radius_ = 0;  ///< In grid squares.
    std::vector<glm::ivec2> centres_;
    std::vector<shader::PatchSite> sites_;
    std::optional<Habitat> habitat_;  ///< Unset while their species grows nowhere.
    bool stale_ = true;
    std::uint32_t placed_ = 0;
    std::uint32_t skipped_ = 0;
};

}  // namespace sward
