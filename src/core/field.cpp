#include "sward/field.hpp"

#include <algorithm>
#include <utility>

#include "core/probe.hpp"
#include "core/region_walk.hpp"
#include "core/treatments.hpp"

namespace sward {

Field::Field(FieldDesc desc) : world_(std::make_unique<World>(std::move(desc))) {}
Field::Field(const Field& other) : Field(other.desc()) {
    world_->marks() = other.world_->marks();
}
Field::Field(Field&&) noexcept = default;
Field::~Field() = default;

Field& Field::operator=(Field other) noexcept {
    world_.swap(other.world_);
    return *this;
}

const FieldDesc& Field::desc() const {
    return world_->desc();
}

Region Field::bounds() const {
    return world_->surface().bounds();
}

float Field::range() const {
    return desc().species.empty() ? 0 : std::ranges::max_element(desc().species, {}, &Species::range)->range;
}

std::vector<MissingLayer> Field::missingLayers() const {
    std::vector<MissingLayer> missing;
    for (std::size_t i = 0; i < desc().species.size(); ++i) {
        for (const std::string& name : world_->layersOf(i).missing) missing.push_back({i, name});
    }
    return missing;
}

std::optional<double> Field::groundHeight(const Plumb& at) const {
    world_->requireHeights();
    const std::optional<GroundPoint> point = world_->surface().pointAt(at);
    return point ? std::optional(point->height) : std::nullopt;
}

Probe Field::probe(const Plumb& at) const {
    return probeSpecies(*world_, at, 0, desc().species.size());
}

Probe Field::probe(const Plumb& at, std::size_t species) const {
    world_->requireSpecies(species);
    return probeSpecies(*world_, at, species, species + 1);
}

SWARD_HOT void Field::scatter(const Region& region, const PlantSink& sink) const {
    RegionWalk walk(*world_, region);
    std::vector<std::uint32_t> words(groundWordCount(*world_));
    const shader::GroundWords ground = world_->groundWords(words);
    const shader::SwardBook book = world_->book();
    std::vector<shader::Blade> blades;
    while (!walk.done()) {
        const shader::Cell cell = walk.nextCell(words);
        blades.resize(std::size_t{walk.batchCount(cell)} * shader::kBatchSize);
        for (std::uint32_t rank = 0; rank < blades.size(); ++rank)
            blades[rank] = shader::scatterBlade(cell, ground, book, rank);
        walk.emit(cell, words, blades, sink);
    }
}

void Field::setSpecies(std::size_t index, Species species) {
    world_->setSpecies(index, std::move(species));
}

void Field::setHeights(GridIndex first, const Raster<float>& heights) {
    world_->setHeights(first, heights);
}

void Field::setHoles(GridIndex first, const Mask& holes) {
    world_->setHoles(first, holes);
}

void Field::setLayer(std::string_view name, GridIndex first, const Raster<std::uint16_t>& texels) {
    world_->setLayer(name, first, texels);
}

void Field::setMesh(TriangleMesh mesh) {
    world_->setMesh(std::move(mesh));
}

void Field::reload(const Region& region) {
    world_->reload(region);
}

void Field::setClearing(ClearingId id, Clearing clearing) {
    world_->setClearing(id, std::move(clearing));
}

void Field::removeClearing(ClearingId id) {
    world_->setClearing(id, std::nullopt);
}

void Field::place(const Placed& plant) {
    world_->foliage().place(plant);
}

void Field::removePlaced(PlacedId id) {
    world_->foliage().remove(id);
}

void Field::advance(double time, std::span<const Collider> colliders) {
    world_->marks().trails.advance(*world_, time, colliders);
}

void Field::treat(const Area& area, const Treatment& treatment) {
    applyTreatment(world_->marks().lasting, *world_, area, treatment);
}

MarkUsage Field::markUsage() const {
    return world_->marks().usage();
}

std::vector<std::byte> Field::saveMarks() const {
    return world_->marks().save();
}

void Field::loadMarks(std::span<const std::byte> blob) {
    world_->marks().load(blob);
}

std::optional<Placed> Field::findPlaced(PlacedId id) const {
    const Placed* plant = world_->foliage().find(id);
    return plant == nullptr ? std::nullopt : std::optional(*plant);
}

}  // namespace sward
