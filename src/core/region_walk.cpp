#include "core/region_walk.hpp"

#include "core/facets.hpp"
#include "core/probe.hpp"

namespace sward {

using namespace shader;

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

void RegionWalk::emit(const Cell& cell, std::span<const std::uint32_t> words, std::span<const Blade> blades,
                      const PlantSink& sink) {
    const SwardSpecies& species = world_.species()[cell.species];
    const GroundWords ground{words.data(), world_.surface().facets().data()};
    const dvec4 up = upOf(world_.desc().ground);
    const dvec3 corner = dvec3(cell.coord.x, 0, cell.coord.y) * double{kSwardCellUnits} + dvec3(0, cell.base, 0);
    plants_.clear();
    for (uint rank = 0; rank < blades.size(); ++rank) {
        const uint bits = plantBits(cell, rank);
        if (fineRank(rank, bits) >= rankLimit(cell, species.ranks, bladeWeight(blades[rank]))) continue;
        const uvec3 units = bladeRoot(cell, ground, blades[rank]);
        const dvec3 root = (corner + dvec3(units)) / double{kSwardUnitsPerMetre};
        if (!region_.contains({root.x, root.z})) continue;
        const Traits traits = plantTraits(species, rollDice(species, bits, rootPlace(cell, units)));
        dvec3 axis = upAt(up, root);
        if (species.align > 0) axis = growthAxis(species, axis, surfaceNormal(cell, ground, blades[rank]));
        const float height = traits.height * heightScaleAt(world_, cell.species, {root.x, root.z});
        const float yaw = 180 - degrees(std::atan2(traits.facing.y, -traits.facing.x));
        plants_.push_back(
            {cell.species, {root.x, root.y, root.z}, {axis.x, axis.y, axis.z}, height, traits.width, yaw, bits});
    }
    if (!plants_.empty()) sink(plants_);
}

}  // namespace sward
