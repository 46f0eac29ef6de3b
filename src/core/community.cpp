#include "core/community.hpp"

#include <algorithm>
#include <utility>

#include "core/cells.hpp"
#include "core/species_params.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr std::size_t kSurveyPoints = 512;
/// Company is rounded to these, so that most strokes of a brush leave the canopy's table alone.
constexpr float kCompanySteps = 16;

/// By a species' maps and patches. The ground is left out, because it may be in tiles or on the GPU.
float growthOnMap(const World& world, std::size_t species, dvec2 point) {
    SwardRules rules = world.rules().rules[species];
    rules.altitudeFade = 0;
    return growthOn(world, species, rules, {.altitude = rules.altitude.x, .slopeSquared = rules.slopeSquared.x}, point);
}

bool canMeet(const Habitat& a, const Habitat& b) {
    const auto overlap = [](Interval p, Interval q) {
        return std::max(p.min, q.min) < std::min(p.max, q.max) || p == q;
    };
    return overlap(a.altitude, b.altitude) && overlap(a.slope, b.slope);
}

}  // namespace

Community::Community(const World& world)
    : world_(world),
      atlas_(world),
      growth_(world.species().size() * kSurveyPoints),
      company_(kMaxSpecies * kMaxSpecies) {
    refresh();
}

bool Community::survey() {
    const std::vector<Species>& species = world_.desc().species;
    for (std::size_t i = 0; i < growth_.size(); ++i) {
        const dvec2 share = dvec2(rankPoint(0, static_cast<uint>(i % kSurveyPoints))) / 0x1p32;
        growth_[i] = growthOnMap(world_, i / kSurveyPoints,
                                 toVec(world_.layerRegion().min) + extentOf(world_.layerRegion()) * share);
    }
    bool changed = false;
    for (std::size_t a = 0; a < species.size(); ++a) {
        for (std::size_t b = 0; b < species.size(); ++b) {
            // Paths are measured in the thicker of the two, so this is too.
            float together = 0;
            float whole = 1e-9f;
            for (std::size_t i = 0; i < kSurveyPoints; ++i) {
                const float own = growth_[a * kSurveyPoints + i];
                together += own * growth_[b * kSurveyPoints + i];
                whole += own * std::max(own, growth_[b * kSurveyPoints + i]);
            }
            float share = canMeet(species[a].habitat, species[b].habitat)
                              ? std::round(together / whole * kCompanySteps) / kCompanySteps
                              : 0;
            if (species[a].habitat == species[b].habitat) share = 1;
            changed |= std::exchange(company_[a * kMaxSpecies + b], share) != share;
        }
    }
    return changed;
}

bool Community::resurvey() {
    const bool changed = survey();
    if (changed) deriveSpecies();
    return changed;
}

void Community::refresh(float rangeScale) {
    rangeScale_ = rangeScale;
    survey();
    deriveSpecies();
}

void Community::deriveSpecies() {
    species_.assign(world_.species().begin(), world_.species().end());
    for (std::size_t a = 0; a < species_.size(); ++a) {
        SwardSpecies& own = species_[a];
        const SpeciesLayers& layers = world_.layersOf(a);
        own.range *= rangeScale_;
        own.looks[kSwardBladeLook].texture = atlas_.textureStart(a);
        own.paintMap = atlas_.mapStart(layers.paint);
        own.coverMap = atlas_.mapStart(layers.cover);
        own.heightMap = atlas_.mapStart(layers.height);
        own.colorMap = atlas_.mapStart(layers.color);
        float leafArea = 0;
        float top = 0;
        for (std::size_t b = 0; b < species_.size(); ++b) {
            if (swardStandsApart(species_[b])) continue;
            const float area = company_[a * kMaxSpecies + b] * species_[b].leafArea;
            leafArea += area;
            top += area * canopyTop(species_[b]);
        }
        if (leafArea > 0) setCanopy(own, leafArea, top / leafArea);
    }
}

}  // namespace sward
