// What follows from a field's species growing together.
#pragma once

#include <span>
#include <vector>

#include "core/atlas.hpp"

namespace sward {

class Community {
public:
    /// `world` must outlive this.
    explicit Community(const World& world);

    /// Takes in the world's species and layers as they are now.
    void refresh(float rangeScale = 1);
    /// Takes in an edit to a layer, and returns whether that changed the species.
    bool resurvey();

    [[nodiscard]] const Atlas& atlas() const { return atlas_; }
    [[nodiscard]] std::span<const shader::SwardSpecies> species() const { return species_; }

    /// Row a, column b: how thickly species b grows where species a does, as a share of b's density.
    [[nodiscard]] std::span<const float> company() const { return company_; }

private:
    /// Returns whether the company has changed.
    bool survey();
    /// From the world's species and the last survey.
    void deriveSpecies();

    const World& world_;
    Atlas atlas_;
    float rangeScale_ = 1;
    std::vector<shader::SwardSpecies> species_;
    std::vector<float> growth_;  ///< Of each species in turn, at the same points.
    std::vector<float> company_;
};

}  // namespace sward
