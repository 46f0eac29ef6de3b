// Turns where a species may grow into the rules that shared/rules.glsl reads.
#pragma once

#include <array>

#include "core/check.hpp"
#include "core/shader.hpp"
#include "sward/species.hpp"

namespace sward {

/// The part of the rulebook that comes before its clearings, laid out as on the GPU.
struct RuleTable {
    std::array<shader::SwardRules, kMaxSpecies> rules{};
    std::array<std::uint32_t, kMaxSpecies * shader::kSwardListWords> lists{};

    /// `params` is the same species, for its clumps.
    void set(std::size_t index, const Habitat& habitat, const shader::SwardSpecies& params, std::uint32_t seed);
};

/// Throws if a value is out of range.
void checkHabitat(const Check& check, const Habitat& habitat);

/// The greatest swardCurved() of any paint between two values.
std::uint32_t mostOnCurve(const shader::SwardBook& book, const shader::SwardRules& rules, glm::uvec2 paints);

/// No swardInPatch() on the map of a cell is greater.
std::uint32_t mostInPatch(const shader::SwardRules& rules, glm::ivec2 coord);

}  // namespace sward
