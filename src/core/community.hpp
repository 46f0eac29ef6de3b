// What follows from a field's species growing together, and the atlas that shaders read paint and textures from.
#pragma once

#include <span>
#include <vector>

#include "core/shader.hpp"
#include "sward/field.hpp"

namespace sward {

/// One species by itself, as placement needs it. Each has its own clumps.
shader::SwardSpecies speciesParams(const FieldDesc& field, std::size_t index);

class Community {
public:
    /// `field` must outlive this, and its terrain and layers must not change.
    explicit Community(const FieldDesc& field);

    /// Takes in the field's species as they are now.
    void refresh(float rangeScale = 1);

    [[nodiscard]] std::span<const shader::SwardSpecies> species() const { return species_; }

    /// Row a, column b: how thickly species b grows where species a does, as a share of b's density.
    [[nodiscard]] std::span<const float> company() const { return company_; }

    /// The atlas is one unused word, a slot for each species' texture, and then the paint.
    [[nodiscard]] std::uint32_t paintStart() const;
    [[nodiscard]] std::uint32_t atlasWords() const { return atlasWords_; }
    /// Writes the atlas from `paintStart()` on.
    void writePaint(std::span<std::uint32_t> words) const;

private:
    struct Paint {
        glm::uvec2 size;
        std::uint32_t start;
        std::vector<float> survey;  ///< Its values at the same points of the terrain as every other layer's.
    };

    void setPaint(shader::SwardSpecies& params, const Species& species) const;
    [[nodiscard]] const Paint* paintOf(const Species& species) const;
    [[nodiscard]] float companyOf(const Species& a, const Species& b) const;

    const FieldDesc& field_;
    std::vector<Paint> paints_;
    std::uint32_t atlasWords_;
    std::vector<shader::SwardSpecies> species_;
    std::vector<float> company_;
};

/// A species' texture as it is laid out in the atlas: see kSwardTextureSize.
std::vector<std::uint32_t> textureWords(const Raster<Color>& texture);

}  // namespace sward
