#include "core/region_walk.hpp"

#include <array>

#include "core/facets.hpp"
#include "core/probe.hpp"

namespace sward {

namespace {

using namespace shader;

/// Some plants, laid out so that the compiler can work on several at once.
struct Batch {
    std::array<uint, kBatchSize> bits{}, placeX{}, placeZ{};
    std::array<float, kBatchSize> height{}, width{}, yaw{};
};

SWARD_HOT void findTraits(const SwardSpecies& original, Batch& batch) {
    SwardSpecies species = original;
    // This takes the one branch out of rollDice(). The clump counts for nothing where it would have been skipped.
    species.headRibbons = 1;
    for (uint i = 0; i < kBatchSize; ++i) {
        const Traits traits =
            plantTraits(species, rollDice(species, batch.bits[i], {batch.placeX[i], batch.placeZ[i]}));
        batch.height[i] = traits.height;
        batch.width[i] = traits.width;
        batch.yaw[i] = degreesOf(traits.facing);
    }
}

void pickVariants(const ModelSurvey& model, std::span<Plant> plants) {
    for (Plant& plant : plants) {
        plant.variant = pickedVariant(static_cast<uint>(model.extents.size()), plant.bits);
        const vec2 extent = model.extents[plant.variant] * (plant.height / model.size);
        plant.width = extent.x;
        plant.height = extent.y;
    }
}

float shornHeight(const World& world, const Plant& plant, float tallest) {
    return swardShornHeight(wearAt(world, plant.species, toVec(plant.root), tallest), plant.height, tallest,
                            rollDice(world.species()[plant.species], plant.bits, {}).width);
}

}  // namespace

RegionWalk::RegionWalk(const World& world, const Region& region) : world_(world), region_(region) {
    Check().ordered("the region", region);
    world.requireHeights();
    range_ = CellRange::touching(region).within(world.surface().cells());
    if (!world.species().empty()) nextColumn();
}

void RegionWalk::nextColumn() {
    const auto columns = static_cast<std::uint64_t>(range_.end.x - range_.first.x);
    next_ = 0;
    for (patches_ = {}; patches_.empty() && columnsSeen_ < range_.count(); ++columnsSeen_) {
        coord_ = range_.first + ivec2(columnsSeen_ % columns, columnsSeen_ / columns);
        patches_ = world_.surface().patchesAt(coord_);
    }
}

Cell RegionWalk::nextCell(std::span<std::uint32_t> words) {
    const CellKey key{coord_, patches_[next_ % patches_.size()], static_cast<uint>(next_ / patches_.size())};
    if (++next_ == patches_.size() * world_.species().size()) nextColumn();
    return buildCell(world_, key, words);
}

std::uint32_t RegionWalk::batchCount(const Cell& cell) const {
    const std::uint64_t batchRanks = kBatchSize << kRankBits;
    return static_cast<uint>((rankLimit(cell, world_.species()[cell.species].ranks, cell.maxWeight) + batchRanks - 1) /
                             batchRanks);
}

SWARD_HOT void RegionWalk::emit(const Cell& cell, std::span<const std::uint32_t> words, std::span<const Blade> blades,
                                const PlantSink& sink) {
    const SwardSpecies& species = world_.species()[cell.species];
    const GroundWords ground = world_.groundWords(words);
    const dvec4 up = upOf(world_.desc().ground);
    const dvec3 corner = dvec3(cell.coord.x, 0, cell.coord.y) * double{kSwardCellUnits} + dvec3(0, cell.base, 0);
    const bool scaled = world_.layersOf(cell.species).height != nullptr;
    const bool marked = !world_.marks().lasting.empty();
    if (plants_.size() < blades.size()) plants_.resize(blades.size());
    Batch batch;
    std::size_t count = 0;
    for (uint first = 0; first < blades.size(); first += kBatchSize) {
        const std::span<Plant> plants = std::span(plants_).subspan(count);
        uint kept = 0;
        for (uint rank = first; rank < first + kBatchSize; ++rank) {
            const uint bits = plantBits(cell, rank);
            if (fineRank(rank, bits) >= rankLimit(cell, species.ranks, bladeWeight(blades[rank]))) continue;
            const uvec3 units = bladeRoot(cell, ground, blades[rank]);
            const dvec3 root = (corner + dvec3(units)) / double{kSwardUnitsPerMetre};
            if (!region_.contains({root.x, root.z})) continue;
            dvec3 axis = up.w == 0 ? dvec3(up) : upAt(up, root);
            if (species.align > 0) axis = growthAxis(species, axis, surfaceNormal(cell, ground, blades[rank]));
            const float scale = scaled ? heightScaleAt(world_, cell.species, {root.x, root.z}) : 1;
            plants[kept] = {cell.species, {root.x, root.y, root.z}, {axis.x, axis.y, axis.z}, scale, 0, 0, bits};
            batch.bits[kept] = bits;
            const uvec2 place = rootPlace(cell, units);
            batch.placeX[kept] = place.x;
            batch.placeZ[kept++] = place.y;
        }
        if (kept > 0) findTraits(species, batch);
        for (uint i = 0; i < kept; ++i) {
            const float tallest = plants[i].height * species.height.y;
            plants[i].height *= batch.height[i];
            if (marked) plants[i].height = shornHeight(world_, plants[i], tallest);
            plants[i].width = batch.width[i];
            plants[i].yaw = batch.yaw[i];
        }
        count += kept;
    }
    if (const auto model = world_.modelOf(world_.desc().species[cell.species], cell.species))
        pickVariants(world_.models().survey(*model), std::span(plants_).first(count));
    if (count > 0) sink(std::span(plants_).first(count));
}

}  // namespace sward
