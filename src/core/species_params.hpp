#pragma once

#include "core/shader.hpp"
#include "sward/species.hpp"

namespace sward {

static_assert(kMaxSpecies == shader::kSpeciesSlots);

/// Throws if a value is out of range. `index` is for the message.
void checkSpecies(const Species& species, std::size_t index);

shader::SpeciesParams speciesParams(const Species& species);

}  // namespace sward
