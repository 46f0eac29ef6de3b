#include "core/patch_grid.hpp"

#include <bit>
#include <numbers>
#include <utility>

#include "core/heightfield.hpp"

namespace sward {
namespace {

using namespace shader;

/// Between the nine points, the ground is checked for bumps, holes and clearings at steps this long.
constexpr double kCheckStep = 0.25;
constexpr float kMostJitter = 0.04f;  ///< Of a grid square.
constexpr float kLargestScale = 1.12f;
/// Patches thin evenly, so they are left out where their species is sparse or changes fast.
constexpr float kLeastGrowth = 0.3f;
constexpr float kMostGrowthChange = 0.25f;
/// Of a site that has not been fitted. No grid point has it.
constexpr int kNoCoord = std::numeric_limits<int>::min();

/// Fits the plane, and returns its height at the middle. Nothing if the nine points do not suit a patch.
std::optional<double> fitPlane(const World& world, dvec2 middle, double radius, PatchSite& site) {
    const uint species = world.models().patchParams().species;
    const double step = radius / std::numbers::sqrt2;
    double height = 0;
    dvec2 rise(0);
    Interval growth{1, 0};
    for (int i = 0; i < 9; ++i) {
        const dvec2 side(i % 3 - 1, i / 3 - 1);
        const dvec2 at = middle + side * step;
        const std::optional<GroundPoint> ground = world.surface().pointAt({at.x, at.y});
        if (!ground) return std::nullopt;
        const float share = growthOn(world, species, world.rules().rules[species], *ground, at);
        growth = {min(growth.min, share), max(growth.max, share)};
        height += ground->height / 9;
        rise += side * ground->height;
    }
    if (growth.min < kLeastGrowth || growth.max - growth.min > kMostGrowthChange) return std::nullopt;
    site.gradient = rise / (6 * step);
    site.growth = growth.mean();
    return height;
}

/// How far the ground strays above the plane, least and greatest. Nothing if there is a gap in it.
std::optional<Interval> strayOf(const World& world, dvec2 middle, double radius, double height, dvec2 gradient) {
    const double reach = radius + kCheckStep;
    const int steps = static_cast<int>(reach / kCheckStep);
    const bool hasClearings = !world.desc().clearings.empty();
    Interval stray{HUGE_VALF, -HUGE_VALF};
    for (int z = -steps; z <= steps; ++z) {
        for (int x = -steps; x <= steps; ++x) {
            const dvec2 offset = dvec2(x, z) * kCheckStep;
            if (dot(offset, offset) > reach * reach) continue;
            const dvec2 at = middle + offset;
            const std::optional<GroundPoint> ground = world.surface().pointAt({at.x, at.y});
            if (!ground || (hasClearings && isCleared(world, at, ground->height))) return std::nullopt;
            const auto above = static_cast<float>(ground->height - height - dot(gradient, offset));
            stray = {min(stray.min, above), max(stray.max, above)};
        }
    }
    return stray;
}

}  // namespace

PatchSite fitPatch(const World& world, ivec2 coord) {
    const PatchParams& params = world.models().patchParams();
    const uint bits = swardHash(swardHash(~world.desc().seed, static_cast<uint>(coord.x)), static_cast<uint>(coord.y));
    PatchSite site{.coord = coord,
                   .offset = (vec2(swardFraction(bits, 0, 6), swardFraction(bits, 6, 6)) - 0.5f) *
                             (2 * kMostJitter * params.spacing),
                   .facing = turned(swardFraction(bits, 12, 12)),
                   .scale = mix(1.0f, kLargestScale, swardFraction(bits, 24, 8)),
                   .state = kSkippedPatch};
    if (world.species()[params.species].density == 0) return site;
    const dvec2 middle = dvec2(coord) * double{params.spacing} + dvec2(site.offset);
    const double radius = world.models().patch()->rootRadius * site.scale;
    const std::optional<double> height = fitPlane(world, middle, radius, site);
    if (!height) return site;
    const std::optional<Interval> stray = strayOf(world, middle, radius, *height, site.gradient);
    if (!stray || stray->max - stray->min > world.desc().patches->tolerance) return site;
    // A root that is a little sunk looks right, and one in the air does not.
    site.height = static_cast<int>((*height + stray->min) * kSwardUnitsPerMetre);
    site.state = kPlacedPatch;
    return site;
}

void PatchGrid::invalidate() {
    for (PatchSite& site : sites_) site.coord.x = kNoCoord;
    stale_ = true;
}

void PatchGrid::markStale(const Edit& edit) {
    if (((edit.species >> params_.species) & 1U) == 0) return;
    for (PatchSite& site : sites_) {
        if (site.coord.x == kNoCoord) continue;
        const dvec2 at = dvec2(site.coord) * double{params_.spacing};
        const double reach = kLargestScale * params_.reach + params_.spacing;
        if (CellRange::touching({{at.x, at.y}, {at.x, at.y}}, dvec2(reach)).within(edit.cells).count() == 0) continue;
        site.coord.x = kNoCoord;
        stale_ = true;
    }
}

bool PatchGrid::reaches(ivec2 centre, ivec2 coord) const {
    return length(vec2(dvec2(coord) - dvec2(centre))) <= radius_;
}

void PatchGrid::noteSpecies() {
    if (world_.models().patch() == nullptr) return;
    const uint species = world_.models().patchParams().species;
    const auto habitat =
        world_.species()[species].density > 0 ? std::optional(world_.desc().species[species].habitat) : std::nullopt;
    if (std::exchange(habitat_, habitat) != habitat) invalidate();
}

bool PatchGrid::plan(std::span<const RingViewer> viewers, float rangeScale) {
    if (world_.models().patch() == nullptr) return false;
    params_ = world_.models().patchParams();
    // Patches must have given way before their blades start to.
    params_.range = min(world_.desc().patches->range, 0.65f * world_.species()[params_.species].range) * rangeScale;
    // A viewer is within a square of its centre, and a tuft's four nearest patches within two of it.
    const float radius = params_.range / params_.spacing + 2.2f;
    params_.tableSide = std::bit_ceil(2 * static_cast<uint>(radius) + 1);
    params_.siteCount = params_.tableSide * params_.tableSide * static_cast<uint>(viewers.size());
    if (std::exchange(radius_, radius) != radius || sites_.size() != params_.siteCount) {
        sites_.resize(params_.siteCount);
        centres_.resize(viewers.size());
        invalidate();
    }
    for (std::size_t i = 0; i < viewers.size(); ++i) {
        const ivec2 centre = round(dvec2(viewers[i].position.x, viewers[i].position.z) / double{params_.spacing});
        stale_ |= std::exchange(centres_[i], centre) != centre;
    }
    if (!std::exchange(stale_, false)) return false;
    placed_ = skipped_ = 0;
    for (uint viewer = 0; viewer < centres_.size(); ++viewer) planTable(viewer);
    return true;
}

void PatchGrid::planTable(std::uint32_t viewer) {
    const int side = static_cast<int>(params_.tableSide);
    for (int i = 0; i < side * side; ++i) {
        const ivec2 coord = centres_[viewer] + ivec2(i % side, i / side) - side / 2;
        PatchSite& site = sites_[patchSiteIndex(params_.tableSide, viewer, coord)];
        if (!reaches(centres_[viewer], coord)) {
            site = {.coord = ivec2(kNoCoord)};
            continue;
        }
        if (site.coord != coord) site = fitPatch(world_, coord);
        const bool repeated = std::any_of(centres_.begin(), centres_.begin() + viewer,
                                          [&](ivec2 centre) { return reaches(centre, coord); });
        if (site.state != kSkippedPatch) site.state = repeated ? kRepeatedPatch : kPlacedPatch;
        if (!repeated) ++(site.state == kPlacedPatch ? placed_ : skipped_);
    }
}

std::uint32_t PatchGrid::mostInRange() const {
    return static_cast<uint>(cellsInCircle(radius_ + 1) * static_cast<double>(centres_.size()));
}

PatchParams PatchGrid::params(dvec2 origin) const {
    PatchParams params = params_;
    if (params.siteCount == 0) return params;
    params.originCoord = floor(origin / double{params.spacing});
    params.originOffset = dvec2(params.originCoord) * double{params.spacing} - origin;
    return params;
}

}  // namespace sward
