// Checks a model, and sums up how it looks from afar.
#pragma once

#include "core/model_pieces.hpp"
#include "sward/species.hpp"

namespace sward {

constexpr std::size_t kMaxLevels = 32;

/// The index of the model with a name. Throws, with the names, if there is none.
std::size_t findModel(std::span<const Model> models, const std::string& name, const std::string& key);

/// The height of a variant's first level, or its width if it lies flat.
float sizeOf(const ModelVariant& variant);

/// Of materials that have their own colours, and of those that take their plant's.
struct MeanColor {
    glm::vec3 painted{};
    glm::vec3 plain{};
    [[nodiscard]] glm::vec3 with(const Color& plant) const { return painted + plain * shader::toVec(plant); }
};

/// Areas and colours are means over the variants, and lengths the greatest.
struct ModelSurvey {
    explicit ModelSurvey(const Model& model);

    float size = 0;
    std::vector<glm::vec2> extents;     ///< The width of each variant, and its height above its origin.
    float radius = 0;                   ///< No vertex of any level is farther from the origin.
    float leafArea = 0;                 ///< Of flat leaves that would hide as much.
    std::array<MeanColor, 2> colors{};  ///< Of its lower and upper halves.
    float solidShare = 0;               ///< Of the leaf area.
    bool bulky = false;                 ///< Closed, full and low, as a stone is.
};

/// Throws if the model is empty or broken.
ModelSurvey checkedSurvey(const Model& model);

/// A species of blades that makes about the same canopy as this species of a model.
Species standInFor(const Species& species, const ModelSurvey& survey);

}  // namespace sward
