// A near patch that is made from a species. Its blades are the species' own, so that the two meet unseen.
#include "core/species_params.hpp"
#include "io/growing.hpp"
#include "sward/model_file.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr float kMostBlades = 10000;

struct Leaf {
    Ribbon ribbon;
    vec4 profile;
    vec3 color;
    uint segments;
};

void addLeaf(ModelPart& part, const Leaf& leaf, float roundness) {
    addSheet(part, 2, leaf.segments + 1, [&](uint column, uint row) {
        const float t = static_cast<float>(row) / static_cast<float>(leaf.segments);
        const float across = column == 0 ? -1 : 1;
        const vec3 normal = normalize(cross(leaf.ribbon.side, ribbonTangent(leaf.ribbon, t)));
        return ModelVertex{.position = toArray(ribbonPoint(leaf.ribbon, leaf.profile, t, across)),
                           .normal = toArray(normalize(normal + leaf.ribbon.side * (across * min(roundness, 0.8f)))),
                           .color = toColor(min(leaf.color, kTintLimit))};
    });
}

/// A round stalk, as two ribbons that cross, with a spike of seeds.
void addSeedStalk(ModelPart& part, Ribbon stalk, vec3 straw, Chance& chance) {
    for (int i = 0; i < 2; ++i) {
        addLeaf(part, {stalk, {1, -0.4f, 0, 0}, mix(vec3(1), straw, 0.4f), 4}, 0.8f);
        stalk.side = normalize(cross(stalk.side, stalk.tip));
    }
    const float size = 0.035f * length(stalk.tip);
    for (int i = 0; i < 12; ++i) {
        const float t = 1 - 0.014f * static_cast<float>(i);
        const vec3 axis = normalize(ribbonTangent(stalk, t));
        const vec3 outward = turnedWith(chance.heading(), axis);
        const Ribbon seed{stalk.root + ribbonOffset(stalk, t),
                          normalize(axis + outward * 0.45f) * size,
                          vec3(0),
                          cross(axis, outward),
                          0.14f * size,
                          1};
        addLeaf(part, {seed, {0.1f, 3.6f, -3.6f, 0}, straw * chance(0.8f, 1.2f), 2}, 0.8f);
    }
}

}  // namespace

Model growPatch(const Species& species) {
    checkSpecies(species, 0);
    const SwardSpecies params = speciesParams(species);
    const SwardLook& look = params.looks[kSwardBladeLook];
    const float radius = clamp(std::sqrt(kMostBlades / max(species.density, 1.0f) / (kSwardTau / 2)), 0.8f, 1.8f);
    const vec3 straw = toVec(species.dryColor) / max(toVec(species.tipColor), 0.01f);
    const auto count = static_cast<uint>(max(species.density, 20.0f) * 4 * radius * radius);
    Chance chance(3);
    ModelPart part;
    for (uint i = 0; i < count; ++i) {
        const vec2 at = (vec2(dvec2(rankPoint(7, i)) / 0x1p31) - 1.0f) * radius;
        if (length(at) > radius) continue;
        Dice dice = rollDice(params, chance.bits(), uvec2(ivec2(at * kSwardUnitsPerMetre)));
        // The ground that a tuft lands on decides how tall its clump is.
        dice.clumpHeight = 0.5f;
        Traits traits = plantTraits(params, dice);
        const auto bent = [&] { return bendBlade(params, traits, {at.x, 0, at.y}, {}, 0); };
        const vec3 color(1 + species.tint * (2 * dice.tint - 1));
        const float kind = chance();
        if (kind < 0.012f) {
            traits = {1.35f * traits.height, 0.25f * traits.width, traits.facing, 0.35f * traits.curl};
            addSeedStalk(part, bent(), straw, chance);
        } else if (kind < 0.03f) {
            traits = {0.55f * traits.height, 3.2f * traits.width, traits.facing, 1.5f};
            addLeaf(part, {bent(), {0.12f, 0.6f, 4.3f, -5}, color * vec3(0.75f, 0.95f, 0.9f), 7}, 0.7f);
        } else if (kind < 0.07f) {
            traits = {0.8f * traits.height, 0.7f * traits.width, traits.facing, 1.7f};
            addLeaf(part, {bent(), look.profile, color * straw, 4}, species.roundness);
        } else {
            addLeaf(part, {bent(), look.profile, color, 6}, species.roundness);
        }
    }
    Model model{.name = species.name + " patch", .variants = {{{{.parts = {std::move(part)}}}}}};
    addLevels(model);
    return model;
}

}  // namespace sward
