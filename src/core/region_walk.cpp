#include "core/region_walk.hpp"

#include <algorithm>

#include "core/check.hpp"
#include "core/community.hpp"

namespace sward {

using namespace shader;

RegionWalk::RegionWalk(const FieldDesc& field, const Region& region) : field_(field), region_(region) {
    Check().ordered("the region", region);
    const Region ground = field.terrain.region();
    const auto onGround = [&](Point2 p) {
        return Point2{std::clamp(p.x, ground.min.x, ground.max.x), std::clamp(p.z, ground.min.z, ground.max.z)};
    };
    range_ = CellRange::touching({onGround(region.min), onGround(region.max)});
    for (std::size_t i = 0; i < field.species.size(); ++i) species_.push_back(speciesParams(field, i));
}

Cell RegionWalk::nextCell(std::span<std::uint32_t> words) {
    const std::uint64_t cell = next_ / species_.size();
    const auto columns = static_cast<std::uint64_t>(range_.end.x - range_.first.x);
    const CellKey key{range_.first + ivec2(cell % columns, cell / columns), static_cast<uint>(next_ % species_.size())};
    ++next_;
    return buildCell(field_, species_[key.species], key, words);
}

std::uint32_t RegionWalk::batchCount(const Cell& cell) const {
    const std::uint64_t batchRanks = kBatchSize << kRankBits;
    return static_cast<uint>((rankLimit(species_[cell.species].ranks, cell.maxWeight) + batchRanks - 1) / batchRanks);
}

void RegionWalk::emit(const Cell& cell, std::span<const Blade> blades, const PlantSink& sink) {
    const SwardSpecies& species = species_[cell.species];
    const dvec3 corner = dvec3(cell.coord.x, 0, cell.coord.y) * double{kCellUnits} + dvec3(0, cell.base, 0);
    plants_.clear();
    for (uint rank = 0; rank < blades.size(); ++rank) {
        const uint bits = plantBits(cell, rank);
        if (fineRank(rank, bits) >= rankLimit(species.ranks, bladeWeight(blades[rank]))) continue;
        const dvec3 root = (corner + dvec3(bladeRoot(cell, blades[rank]))) / double{kSwardUnitsPerMetre};
        if (!region_.contains({root.x, root.z})) continue;
        const Traits traits = plantTraits(species, rollDice(species, bits, bladePlace(cell, blades[rank])));
        const float yaw = 180 - degrees(std::atan2(traits.facing.y, -traits.facing.x));
        plants_.push_back({cell.species, {root.x, root.y, root.z}, traits.height, traits.width, yaw, bits});
    }
    if (!plants_.empty()) sink(plants_);
}

}  // namespace sward
