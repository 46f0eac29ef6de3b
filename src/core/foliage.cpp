#include "core/foliage.hpp"

#include <bit>

#include "core/check.hpp"

namespace sward {
namespace {

using namespace shader;

/// About this many cells span a kind's range.
constexpr float kCellsInRange = 12;

std::string nameOf(PlacedId id) {
    return "placed plant " + std::to_string(static_cast<std::uint64_t>(id)) + ": ";
}

}  // namespace

Foliage::Foliage(const std::vector<PlacedKind>& kinds, std::vector<Placed>& plants)
    : plants_(plants), seats_(plants.size()) {
    for (const PlacedKind& kind : kinds)
        cellSizes_.push_back(
            kSwardCellSize *
            static_cast<float>(std::bit_ceil(static_cast<uint>(kind.range / kCellsInRange / kSwardCellSize) | 2U)));
    indices_.reserve(plants.size());
    for (uint i = 0; i < plants.size(); ++i) {
        check(plants[i]);
        if (!indices_.emplace(plants[i].id, i).second) Check(nameOf(plants[i].id)).refuse("id", "is used twice");
        enter(i);
    }
}

void Foliage::check(const Placed& plant) const {
    try {
        const Check check;
        if (plant.kind >= cellSizes_.size()) check.refuse("kind", std::to_string(plant.kind) + " does not exist");
        check.inWorld("position", plant.position);
        check.direction("up", plant.up);
        check.within("yaw", plant.yaw, -1e6, 1e6);
        check.within("scale", plant.scale, 1e-4, 1e4);
        check.within("tint", plant.tint, kTintLimit);
    } catch (const Error& error) {
        throw Error(error.kind(), nameOf(plant.id) + error.what());
    }
}

FoliageKey Foliage::keyOf(const Placed& plant) const {
    const ivec2 coord = floor(dvec2(plant.position.x, plant.position.z) / cellSizes_[plant.kind]);
    return {plant.kind, coord.y, coord.x};
}

void Foliage::enter(std::uint32_t index) {
    FoliageCell& cell = cells_[keyOf(plants_[index])];
    seats_[index] = static_cast<uint>(cell.plants.size());
    cell.plants.push_back(index);
    cell.revision = ++revision_;
}

void Foliage::leave(std::uint32_t index) {
    const auto found = cells_.find(keyOf(plants_[index]));
    std::vector<uint>& list = found->second.plants;
    list[seats_[index]] = list.back();
    seats_[list.back()] = seats_[index];
    list.pop_back();
    found->second.revision = ++revision_;
    if (list.empty()) cells_.erase(found);
}

void Foliage::place(const Placed& plant) {
    check(plant);
    const auto [entry, isNew] = indices_.emplace(plant.id, static_cast<uint>(plants_.size()));
    if (isNew) {
        plants_.push_back(plant);
        seats_.push_back(0);
    } else {
        if (plants_[entry->second] == plant) return;
        leave(entry->second);
        plants_[entry->second] = plant;
    }
    enter(entry->second);
}

void Foliage::remove(PlacedId id) {
    const auto entry = indices_.find(id);
    if (entry == indices_.end()) return;
    const uint index = entry->second;
    leave(index);
    indices_.erase(entry);
    // The last plant takes its index, which changes nothing that can be seen.
    if (index + 1 < plants_.size()) {
        plants_[index] = plants_.back();
        seats_[index] = seats_.back();
        indices_[plants_[index].id] = cells_.at(keyOf(plants_[index])).plants[seats_[index]] = index;
    }
    plants_.pop_back();
    seats_.pop_back();
}

const Placed* Foliage::find(PlacedId id) const {
    const auto entry = indices_.find(id);
    return entry == indices_.end() ? nullptr : &plants_[entry->second];
}

const FoliageCell* Foliage::cellAt(const FoliageKey& key) const {
    const auto found = cells_.find(key);
    return found == cells_.end() ? nullptr : &found->second;
}

}  // namespace sward
