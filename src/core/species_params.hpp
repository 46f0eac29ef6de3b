#pragma once

#include "core/model_survey.hpp"
#include "sward/detail.hpp"
#include "sward/species.hpp"

namespace sward {

static_assert(kMaxSpecies == shader::kSwardSpeciesSlots);

/// Throws if a value is out of range. `index` is for the message.
void checkSpecies(const Species& species, std::size_t index);

/// A species as if it grew alone and had no paint or texture. See `Community` for the rest.
shader::SwardSpecies speciesParams(const Species& species, std::uint32_t seed = 0);

/// The same for a species of a model, whose MeshModel is `record`.
shader::SwardSpecies modelSpeciesParams(const Species& species, const ModelSurvey& survey, std::uint32_t record,
                                        std::uint32_t seed);

/// Makes a species' plants shade each other as part of a canopy with this leaf area and height.
void setCanopy(shader::SwardSpecies& params, float leafArea, float top);

/// How high a species' canopy stands, measured along its plants.
float canopyTop(const shader::SwardSpecies& params);

inline shader::SwardDetail detailParams(const Detail& detail) {
    return {detail.thinWidth, detail.curveError, detail.fade, detail.filtering};
}

}  // namespace sward
