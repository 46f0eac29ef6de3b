#include "core/habitat.hpp"

#include <algorithm>
#include <numbers>

#include "core/weather.hpp"

namespace sward {
namespace {

using namespace shader;

uint slopeLimit(float degrees) {
    const double gradient = std::tan(radians(double{degrees})) * kFullWeight;
    return static_cast<uint>(std::min(std::round(gradient * gradient), 4e9));
}

uint halfWord(float share) {
    return static_cast<uint>(std::lround(share * 65535));
}

/// Puts the patches' edge where they hold the share of plants that was asked for.
void setPatches(SwardRules& rules, const Patches& patches, std::uint32_t seed) {
    if (patches.cover == 1) return;
    rules.patchWave = waveOf(patches.size);
    rules.patchSalt = swardHash(seed, ~patches.seed);
    rules.patchEdge = 1 + static_cast<uint>(patches.softness * 24000);
    std::array<int, 2048> noise{};
    for (uint i = 0; i < noise.size(); ++i)
        noise[i] = static_cast<int>(swardPatchNoise({swardHash(i), swardHash(i, 1)}, rules.patchWave, rules.patchSalt));
    const auto edge = static_cast<int>(rules.patchEdge);
    ivec2 starts(-edge, kSwardAll);
    while (starts.y - starts.x > 1) {
        const int middle = (starts.x + starts.y) / 2;
        float sum = 0;
        for (const int value : noise) sum += static_cast<float>(std::clamp(value - middle, 0, edge));
        starts[sum >= patches.cover * static_cast<float>(edge) * noise.size() ? 0 : 1] = middle;
    }
    rules.patchStart = starts.y;
}

}  // namespace

void checkHabitat(const Check& check, const Habitat& habitat) {
    check.within("curve's length", static_cast<double>(habitat.curve.size()), 0, kSwardCurvePoints);
    for (const CurvePoint& point : habitat.curve) {
        check.within("curve", point.value, 0, 1);
        check.within("curve", point.density, 0, 1);
    }
    if (!std::ranges::is_sorted(habitat.curve, {}, &CurvePoint::value))
        check.refuse("curve", "must have its points in rising order of value");
    if (habitat.layer.empty() && !habitat.curve.empty()) check.refuse("curve", "needs a layer");
    check.within("classes' length", static_cast<double>(habitat.classes.size()), 0, kSwardClasses);
    if (habitat.cover.empty() != habitat.classes.empty()) check.refuse("cover", "and classes go together");
    check.within("max_slope", habitat.slope.max, 0, 90);
    check.within("min_slope", habitat.slope.min, 0, 90);
    check.within("min_slope to max_slope", habitat.slope, 0, 90);
    check.within("altitude", habitat.altitude, -kHeightLimit, kHeightLimit);
    check.within("altitude_fade", habitat.altitudeFade, 0, 10000);
    check.within("patches.size", habitat.patches.size, 0.1, 500);
    check.within("patches.cover", habitat.patches.cover, 0.001, 1);
    check.within("patches.softness", habitat.patches.softness, 0, 1);
}

void RuleTable::set(std::size_t index, const Habitat& habitat, const SwardSpecies& params, std::uint32_t seed) {
    // An end with no limit lies beyond all ground, where its fade cannot reach any.
    const auto limit = [](float metres) {
        return static_cast<int>(std::abs(metres) < kSwardHeightLimit ? std::floor(metres * kSwardUnitsPerMetre)
                                                                     : std::copysign(2e9f, metres));
    };
    SwardRules& own =
        rules[index] = {.clumpWave = params.clumpWave,
                        .clumpSalt = params.clumpSalt,
                        .tuftShare = params.tuftShare,
                        .altitudeFade = heightWord(habitat.altitudeFade),
                        .altitude = {limit(habitat.altitude.min), limit(habitat.altitude.max)},
                        .slopeSquared = {std::min(slopeLimit(habitat.slope.min), kSwardSteepest * kSwardSteepest),
                                         slopeLimit(habitat.slope.max)},
                        .list = static_cast<uint>(index) * kSwardListWords,
                        .curvePoints = static_cast<uint>(habitat.curve.size()),
                        .classCount = static_cast<uint>(habitat.classes.size())};
    setPatches(own, habitat.patches, seed);
    std::ranges::transform(habitat.curve, &lists[own.list], [](const CurvePoint& point) {
        return halfWord(point.value) | (halfWord(point.density) << 16U);
    });
    std::ranges::copy(habitat.classes, &lists[own.list + kSwardCurvePoints]);
}

std::uint32_t mostOnCurve(const SwardBook& book, const SwardRules& rules, uvec2 paints) {
    uint most = max(swardCurved(book, rules, paints.x), swardCurved(book, rules, paints.y));
    for (uint i = 0; i < rules.curvePoints; ++i) {
        const uvec2 point = halvesOf(book.lists[rules.list + i]);
        if (point.x >= paints.x && point.x <= paints.y) most = max(most, point.y + (point.y >> 15U));
    }
    return most;
}

std::uint32_t mostInPatch(const SwardRules& rules, ivec2 coord) {
    if (rules.patchEdge == 0) return kSwardAll;
    // No point is over 0.71 m from one of 4 by 4, and the noise's two octaves together are never steeper than this.
    const float slope =
        1.5f * std::numbers::sqrt2_v<float> * 1.39f * kSwardAll * length(vec2(rules.patchWave)) / kSwardWaveSpan;
    uint most = 0;
    for (uint i = 0; i < 16; ++i) {
        const uvec2 place = uvec2(coord) * kSwardCellUnits + (2U * uvec2(i % 4, i / 4) + 1U) * (kSwardCellUnits / 8);
        most = max(most, swardPatchNoise(place, rules.patchWave, rules.patchSalt));
    }
    const float above = static_cast<float>(static_cast<int>(most) - rules.patchStart) + 0.71f * slope + 256;
    return swardShareOf(static_cast<uint>(std::max(above, 0.0f)), rules.patchEdge);
}

}  // namespace sward
