#include "core/cells.hpp"

#include "core/weather.hpp"

namespace sward {
namespace {

using namespace shader;

/// Copies a species' masks under a cell, and returns the most growth that they and its patches allow.
uint addMasks(const World& world, Cell& cell, const PlacedTile& tile, CellWords& words) {
    const SpeciesLayers& layers = world.layersOf(cell.species);
    const SwardBook book = world.book();
    const SwardRules& rules = book.rules[cell.species];
    uvec2 paints(0xffffU);
    if (layers.paint != nullptr) {
        const PlacedMask mask = PlacedMask::of(world, *layers.paint, tile);
        const Window window = words.addMask(cell, mask.texels, mask.lattice, cell.paint).distinct(mask.lattice.count);
        paints.y = 0;
        window.forEach(mask.texels,
                       [&](uint /*index*/, uint paint) { paints = {min(paints.x, paint), max(paints.y, paint)}; });
    }
    bool inClass = layers.cover == nullptr;
    if (layers.cover != nullptr) {
        const PlacedMask mask = PlacedMask::of(world, *layers.cover, tile);
        const Window window = words.addMask(cell, mask.texels, mask.lattice, cell.cover).distinct(mask.lattice.count);
        window.forEach(mask.texels, [&](uint /*index*/, uint number) {
            inClass = inClass || swardGrowsInClass(book, rules, number);
        });
    }
    return inClass ? swardBothShares(mostOnCurve(book, rules, paints),
                                     cell.upAxis == 1 ? mostInPatch(rules, cell.coord) : kSwardAll)
                   : 0;
}

}  // namespace

PlacedMask PlacedMask::of(const World& world, const Layer& layer, const PlacedTile& tile) {
    const Layer* own = tile.tile ? findLayer(tile.tile->layers, layer.name) : nullptr;
    if (own != nullptr) return {*wholeTexelsOf(*own), latticeOf(*own, tile.region)};
    return {*wholeTexelsOf(layer), latticeOf(layer, world.layerRegion())};
}

float growthOn(const World& world, std::size_t species, const SwardRules& rules, const GroundPoint& ground,
               dvec2 point) {
    const SpeciesLayers& layers = world.layersOf(species);
    const auto squareOf = [&](const Layer* layer) {
        return PlacedMask::of(world, *layer, ground.tile).squareAt(point);
    };
    SwardGroundValues values{ground.altitude, ground.slopeSquared, 0xffffU, 0, swardInPatch(rules, placeOf(point))};
    if (layers.paint != nullptr) values.paint = bilinear(squareOf(layers.paint));
    if (layers.cover != nullptr) values.landClass = nearest(squareOf(layers.cover));
    return static_cast<float>(swardGrowth(world.book(), rules, values)) / kSwardAll;
}

bool isCleared(const World& world, dvec2 point, double height) {
    const ivec2 cell = cellAt({point.x, point.y});
    return swardUncleared(world.book(), cell, placeOf(point) % kSwardCellUnits,
                          static_cast<int>(height * kSwardUnitsPerMetre)) < kSwardAll;
}

std::uint32_t groundWordCount(const World& world) {
    // A mesh's cells reach a unit past its bounds on each side.
    const dvec2 extent = extentOf(world.surface().bounds()) + 3.0 / kSwardUnitsPerMetre;
    const auto wordsFor = [&](const PlacedMask& mask) {
        return mask.texels.samples.empty() || world.wholeMasks().startOf(mask.texels)
                   ? 0
                   : maskWords(mask.lattice.mostInWindow(extent));
    };
    const auto wordsOf = [&](const Layer* layer) {
        return layer == nullptr ? 0 : wordsFor(PlacedMask::of(world, *layer));
    };
    uint masks = 0;
    for (std::size_t i = 0; i < world.species().size(); ++i)
        masks = max(masks, wordsOf(world.layersOf(i).paint) + wordsOf(world.layersOf(i).cover));
    if (const auto* terrain = std::get_if<Terrain>(&world.desc().ground))
        masks += wordsFor({terrain->holes, Lattice::ofTexels(terrain->region(), countOf(terrain->holes))});
    return max(world.surface().wordCount() + masks, 1U);
}

Cell buildCell(const World& world, const CellKey& key, std::span<std::uint32_t> words, const UnreadHeights& unread) {
    Cell cell{};
    cell.coord = key.coord;
    cell.species = key.species;
    cell.seed = swardHash(swardHash(swardHash(world.desc().seed, key.species), static_cast<uint>(key.coord.x)),
                          static_cast<uint>(key.coord.y));
    CellWords filled(words, world.wholeMasks());
    const PlacedTile tile = world.surface().shape(cell, key.patch, filled, unread);
    if (cell.area == 0) return cell;

    cell.cleared = isNearClearing(world.clearings().data(), key.coord) ? 1 : 0;
    cell.mostGrowth = addMasks(world, cell, tile, filled);
    if (cell.kind == kHeightsCell) return surveyed(cell, world.rules().rules[key.species], filled.view());
    cell.maxWeight = growthWeight(cell.mostGrowth, 0);
    return cell;
}

}  // namespace sward
