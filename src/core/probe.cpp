#include "core/probe.hpp"

#include <utility>

#include "core/cells.hpp"

namespace sward {

using namespace shader;

float heightScaleAt(const World& world, std::size_t species, dvec2 point) {
    const Layer* layer = world.layersOf(species).height;
    if (layer == nullptr) return 1;
    return max(static_cast<float>(bilinear(PlacedMask::of(world, *layer).squareAt(point))) / 65535, kSwardLeastScale);
}

SWARD_HOT Probe probeSpecies(const World& world, const Plumb& plumb, std::size_t first, std::size_t end) {
    world.requireHeights();
    const std::optional<GroundPoint> ground = world.surface().pointAt(plumb);
    if (!ground) return {};

    const dvec2 at(plumb.x, plumb.z);
    const Cell cell{.coord = cellAt({at.x, at.y}),
                    .upAxis = ground->upAxis,
                    .base = static_cast<int>(ground->height * kSwardUnitsPerMetre)};
    const uvec2 point =
        min((at - dvec2(cell.coord) * double{kSwardCellSize}) * double{kSwardUnitsPerMetre}, kSwardCellUnits - 1.0);
    const uvec2 place = rootPlace(cell, {point.x, 0, point.y});
    const SwardBook book = world.book();
    const uint uncleared = swardUncleared(book, cell.coord, point, cell.base);

    const bool marked = !world.marks().empty();
    Probe probe{ground->height};
    // A preset's species share a mask, which need be read only once.
    const Layer* lastLayer = nullptr;
    uint lastPaint = 0;
    for (std::size_t i = first; i < end && uncleared > 0; ++i) {
        const SwardSpecies& species = world.species()[i];
        const SwardRules& rules = book.rules[i];
        const SpeciesLayers& layers = world.layersOf(i);
        SwardGroundValues values{ground->altitude, ground->slopeSquared, 0xffffU, 0, swardInPatch(rules, place)};
        if (layers.paint != nullptr) {
            if (std::exchange(lastLayer, layers.paint) != layers.paint)
                lastPaint = bilinear(PlacedMask::of(world, *layers.paint, ground->tile).squareAt(at));
            values.paint = lastPaint;
        }
        if (layers.cover != nullptr)
            values.landClass = nearest(PlacedMask::of(world, *layers.cover, ground->tile).squareAt(at));
        const uint growth = swardBothShares(swardGrowth(book, rules, values), uncleared);
        if (growth == 0) continue;
        const SwardClump clump = swardClump(place, rules.clumpWave, rules.clumpSalt);
        if (!swardIsTuft(clump, rules.tuftShare)) continue;
        const float density = species.density * static_cast<float>(growth) / static_cast<float>(rules.tuftShare);
        probe.density += density;
        const float scale = heightScaleAt(world, i, at);
        const float tallest = species.height.y * scale;
        const SwardWear wear = marked ? wearAt(world, i, {at.x, ground->height, at.y}, tallest) : kSwardUnworn;
        const float height = plantHeight(species, 0.5f, swardClumpHeight(clump)) * scale;
        probe.height += density * swardShornHeight(wear, height, tallest, 0.5f);
        probe.pressed += density * wear.pressed;
        probe.scorch += density * wear.scorch;
    }
    for (float* mean : {&probe.height, &probe.pressed, &probe.scorch}) *mean /= max(probe.density, 1e-30f);
    return probe;
}

}  // namespace sward
