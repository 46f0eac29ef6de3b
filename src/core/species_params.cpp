#include "core/species_params.hpp"

#include "core/check.hpp"

namespace sward {
namespace {

/// Ranks times the greatest weight must fit 32 bits.
constexpr double kMaxDensity = 16000;

/// See tiltedUp().
float tiltOf(float degrees) {
    return std::tan(glm::radians(degrees) / 2);
}

}  // namespace

void checkSpecies(const Species& species, std::size_t index) {
    const std::string owner = "species." + std::to_string(index) + ".";
    const Check check(owner);
    check.within("density", species.density, 0, kMaxDensity);
    check.within("max_slope", species.maxSlope, 0, 90);
    check.within("range", species.range, 1, 2000);
    check.within("height", species.height, 0.001, 20);
    check.within("width", species.width, 0.0001, 2);
    check.within("tip_width", species.tipWidth, 0, 1);
    check.within("fullness", species.fullness, 0, 1);
    check.within("lean", species.lean, 0, 45);
    check.within("droop", species.droop, 0, 90);
    check.within("stiffness", species.stiffness, 0.1, 1000);
    check.within("root_color", species.rootColor, 1);
    check.within("tip_color", species.tipColor, 1);
    check.within("tint", species.tint, 0, 1);
}

shader::SpeciesParams speciesParams(const Species& species) {
    using namespace shader;
    const float narrowing = 1 - species.tipWidth;
    return {
        .look = {.profile = {1, -narrowing * (1 - species.fullness), 0, -narrowing * species.fullness},
                 .rootColor = toVec(species.rootColor),
                 .tint = species.tint,
                 .tipColor = toVec(species.tipColor),
                 .longest = species.height.max},
        .height = {species.height.min, species.height.max},
        .width = {species.width.min, species.width.max},
        .ranks = static_cast<uint>(std::llround(double{species.density} * kCellSize * kCellSize * (1U << kRankBits))),
        .range = species.range,
        .lean = tiltOf(species.lean),
        .droop = tiltOf(species.lean + species.droop) - tiltOf(species.lean),
        .compliance = 1 / species.stiffness,
        .reach = 1.01f * species.height.max,
        .unused = {},
    };
}

}  // namespace sward
