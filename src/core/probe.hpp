// What grows at one point, by the same rules that place plants.
#pragma once

#include "core/world.hpp"

namespace sward {

/// What a species' height layer scales its plants by.
float heightScaleAt(const World& world, std::size_t species, glm::dvec2 point);

/// Of the species from `first` up to but not including `end`.
Probe probeSpecies(const World& world, const Plumb& plumb, std::size_t first, std::size_t end);

}  // namespace sward
