#include "core/species_params.hpp"

#include <algorithm>

#include "core/habitat.hpp"
#include "core/weather.hpp"

namespace sward {
namespace {

using namespace shader;

/// Ranks times the greatest weight must fit 32 bits.
constexpr double kMaxDensity = 16000;

/// A taller model is a tree.
constexpr float kTallestYielding = 2.5f;

/// See tiltedUp().
float tiltOf(float degrees) {
    return std::tan(radians(degrees) / 2);
}

void checkHead(const Check& check, const Head& head) {
    check.within("head.ribbons", head.ribbons, 0, 16);
    check.within("head.length", head.length, 0.001, 2);
    check.within("head.width", head.width, 0.0001, 1);
    check.within("head.spread", head.spread, 0, 90);
    check.within("head.colors' length", static_cast<double>(head.colors.size()), 1, 4);
    for (const Color& color : head.colors) check.within("head.colors", color, 1);
    check.within("head.base_color", head.baseColor, 1);
}

void checkSurface(const Check& check, const Species& species) {
    check.within("root_color", species.rootColor, 1);
    check.within("tip_color", species.tipColor, 1);
    check.within("dry_color", species.dryColor, 1);
    check.within("dryness", species.dryness, 0, 1);
    check.within("tint", species.tint, 0, 0.5);
    check.within("roundness", species.roundness, 0, 2);
    check.within("translucency", species.translucency, 0, 1);
    check.within("sheen", species.sheen, 0, 1);
    check.within("self_shadow", species.selfShadow, 0, 1);
    if (species.texture.samples.size() != std::size_t{species.texture.columns} * species.texture.rows) {
        check.refuse("texture", "must hold columns times rows values");
    }
    for (const Color& texel : species.texture.samples) check.within("texture", texel, 1);
}

SwardLook bladeLook(const Species& species) {
    const float narrowing = 1 - species.tipWidth;
    const bool stalk = species.head.ribbons > 0;
    const vec3 root = toVec(species.rootColor);
    const vec3 dry = toVec(species.dryColor);
    return {.profile = {1, -narrowing * (1 - species.fullness), 0, -narrowing * species.fullness},
            // Grass dries from the tip down.
            .colors = {vec4(root, 0), vec4(toVec(species.tipColor), 0), vec4(mix(root, dry, 0.3f), 0), vec4(dry, 0)},
            .ramp = {1, 0},
            .longest = species.height.max,
            .meanWidth = species.width.mean(),
            .roundness = stalk ? 1.2f : species.roundness,
            .translucency = species.translucency,
            .sheen = species.sheen,
            .fold = stalk ? 1 : species.fold};
}

SwardLook headLook(const Species& species) {
    const Head& head = species.head;
    const bool ear = head.ribbons == 1;
    SwardLook look{.profile = {0.3f, 2.9f, -2.6f, -0.5f},
                   .headBase = toVec(head.baseColor),
                   .palette = static_cast<uint>(head.colors.size()),
                   .ramp = ear ? vec2(1.5f, 0) : vec2(8, -1.6f),
                   .longest = head.length,
                   .meanWidth = head.width,
                   .roundness = ear ? 1.2f : 0.4f,
                   .translucency = species.translucency,
                   .sheen = 0.4f * species.sheen,
                   .fold = ear ? 1 : species.fold};
    for (std::size_t i = 0; i < head.colors.size(); ++i) look.colors[i] = vec4(toVec(head.colors[i]), 0);
    return look;
}

/// The highest point of one of the taller, straighter plants.
float standingHeight(const SwardSpecies& params) {
    const Ribbon ribbon = bendBlade(params, {.height = canopyTop(params), .facing = {1, 0}, .curl = 0.8f}, {}, {}, 0);
    return std::max({ribbonOffset(ribbon, 0.6f).y, ribbonOffset(ribbon, 0.8f).y, ribbon.tip.y});
}

}  // namespace

void checkSpecies(const Species& species, std::size_t index) {
    const std::string owner = "species." + std::to_string(index) + ".";
    const Check check(owner);
    check.within("tufts", species.tufts, 0.01, 1);
    check.within("density", species.density, 0, kMaxDensity);
    check.within("density divided by tufts", species.density / species.tufts, 0, kMaxDensity);
    checkHabitat(check, species.habitat);
    check.within("align", species.align, 0, 1);
    check.within("range", species.range, 1, 2000);
    check.within("height", species.height, 0.001, kMaxPlantHeight);
    check.within("width", species.width, 0.0001, 2);
    check.within("tip_width", species.tipWidth, 0, 1);
    check.within("fullness", species.fullness, 0, 1);
    check.within("lean", species.lean, 0, 45);
    check.within("droop", species.droop, 0, 90);
    check.within("stiffness", species.stiffness, 0.1, kRigid);
    check.within("recovery", species.recovery, 0.1, 3600);
    check.within("fold", species.fold, 0, 0.9);
    check.within("clump_size", species.clumpSize, 0.05, 50);
    check.within("clumping", species.clumping, 0, 1);
    checkSurface(check, species);
    checkHead(check, species.head);
}

SwardSpecies speciesParams(const Species& species, std::uint32_t seed) {
    const Head& head = species.head;
    const vec2 headSize = head.ribbons > 0 ? vec2(head.length, head.width) : vec2(0);
    const uint tuftShare = static_cast<uint>(std::lround(species.tufts * kSwardAllClumps));
    const double sites = double{species.density} * kSwardCellSize * kSwardCellSize * kSwardAllClumps / tuftShare;
    SwardSpecies params{
        .looks = {bladeLook(species), headLook(species)},

        .height = {species.height.min, species.height.max},
        .width = {species.width.min, species.width.max},
        .clumpWave = waveOf(species.clumpSize),
        .clumpSalt = swardHash(seed),
        .tuftShare = tuftShare,
        .clumping = species.clumping,
        .tint = species.tint,
        .dryness = species.dryness,
        .density = species.density,
        .ranks = static_cast<uint>(std::llround(sites * (1U << kRankBits))),
        .range = species.range,
        .lean = tiltOf(species.lean),
        .droop = tiltOf(species.lean + species.droop) - tiltOf(species.lean),
        .compliance = 1 / species.stiffness,
        .reach = 1.01f * species.height.max + 1.1f * headSize.x,
        .widest = max(species.width.max, headSize.y),
        .headRibbons = head.ribbons,
        .groundShade = species.selfShadow,
        .crowding = smoothstep(10.0f, 300.0f, species.density),
        .headSize = headSize,
        .headSpread = head.ribbons > 1 ? turned(head.spread / 360) : vec2(1, 0),
        .align = species.align,
        .patchCover = species.habitat.patches.cover,
        .recovery = species.stiffness == kRigid ? 0 : species.recovery,
    };
    // Botanists' clumping index. The constants are fitted to pictures of every blade.
    const float unevenTops = max(species.clumping * (1 - species.height.min / species.height.max) - 0.24f, 0.0f);
    params.evenness = 1 - params.crowding * (0.24f * unevenTops + 0.105f * (1 - species.tufts));
    const float bladeArea =
        species.height.mean() * species.width.mean() * profileArea(params.looks[kSwardBladeLook].profile);
    const float headArea =
        static_cast<float>(head.ribbons) * headSize.x * headSize.y * profileArea(params.looks[kSwardHeadLook].profile);
    params.leafArea = species.density * (bladeArea + 0.77f * headArea);
    params.standing = standingHeight(params);
    // Blades that face every way show 2 / pi of their width. Too few plants with heads fit in a batch to survey a cell.
    const float rootWidth = min(species.width.mean(), 2 * bladeArea / species.height.max);
    if (head.ribbons <= 1 && species.heightLayer.empty()) params.extinction = 0.64f * species.density * rootWidth;
    setCanopy(params, params.leafArea, canopyTop(params));
    return params;
}

SwardSpecies modelSpeciesParams(const Species& species, const ModelSurvey& survey, std::uint32_t record,
                                std::uint32_t seed) {
    SwardSpecies params = speciesParams(standInFor(species, survey), seed);
    params.model = record;
    params.reach = max(params.reach, kMeshReach * species.height.max * survey.radius / survey.size);
    // A thinned mesh grows in every direction, by the square root of its widening.
    params.widest = params.reach / 2;
    params.looks[kSwardHeadLook] = bladeLook(species);
    setCanopy(params, params.leafArea, canopyTop(params));
    if (standsApart(species)) params.standing = 0;
    if (species.height.max > kTallestYielding) params.recovery = 0;
    return params;
}

float canopyTop(const SwardSpecies& params) {
    return mix(params.height.x, params.height.y, 0.85f) + params.headSize.x * params.headSpread.x;
}

void setCanopy(SwardSpecies& params, float leafArea, float top) {
    // Leaves that face every way show half of their area.
    for (SwardLook& look : params.looks) look.shade = 0.5f * leafArea * params.groundShade;
    params.looks[kSwardBladeLook].stature = {0, 1 / top};
    params.looks[kSwardHeadLook].stature = vec2(mix(params.height.x, params.height.y, 0.6f), params.headSpread.x) / top;
}

}  // namespace sward
