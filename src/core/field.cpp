#include "sward/field.hpp"

#include <algorithm>
#include <utility>

#include "core/check.hpp"
#include "core/region_walk.hpp"
#include "core/species_params.hpp"
#include "core/terrain.hpp"

namespace sward {
namespace {

constexpr std::uint32_t kMaxRasterSide = 1U << 16U;

/// `outerSamples` is how many more samples there are than steps between them.
template <class Sample>
void checkRaster(const Check& check, const Raster<Sample>& raster, Point2 size, std::uint32_t outerSamples) {
    check.within("columns", raster.columns, 1 + outerSamples, kMaxRasterSide);
    check.within("rows", raster.rows, 1 + outerSamples, kMaxRasterSide);
    if (raster.samples.size() != std::size_t{raster.columns} * raster.rows) {
        check.refuse("samples", "must hold columns times rows values");
    }
    const double spacing = std::min(size.x / (raster.columns - outerSamples), size.z / (raster.rows - outerSamples));
    check.within("sample spacing", spacing, kLeastSpacing, kWorldLimit);
}

void checkTerrain(const Terrain& terrain) {
    const Check check("terrain.");
    check.within("size", terrain.size.x, kLeastSpacing, kWorldLimit);
    check.within("size", terrain.size.z, kLeastSpacing, kWorldLimit);
    check.inWorld("origin", {terrain.origin.x, 0, terrain.origin.z});
    checkRaster(check, terrain.heights, terrain.size, 1);
    const auto& heights = terrain.heights.samples;
    const auto wild = std::ranges::find_if_not(heights, [](float height) { return std::abs(height) <= kHeightLimit; });
    if (wild != heights.end()) check.within("height", *wild, -kHeightLimit, kHeightLimit);
}

void checkLayers(const FieldDesc& desc) {
    for (std::size_t i = 0; i < desc.layers.size(); ++i) {
        const Layer& layer = desc.layers[i];
        const std::string owner = "layer." + std::to_string(i) + ".";
        const Check check(owner);
        if (layer.name.empty()) check.refuse("name", "must not be empty");
        if (&*std::ranges::find(desc.layers, layer.name, &Layer::name) != &layer) {
            check.refuse("name", "repeats \"" + layer.name + "\"");
        }
        const Region region = regionOf(layer, desc.terrain);
        check.inWorld("origin", {region.min.x, 0, region.min.z});
        checkRaster(check, layer.mask, {region.max.x - region.min.x, region.max.z - region.min.z}, 0);
    }
}

}  // namespace

Field::Field(FieldDesc desc) : desc_(std::move(desc)) {
    checkTerrain(desc_.terrain);
    checkLayers(desc_);
    Check().within("the number of species", static_cast<double>(desc_.species.size()), 0, kMaxSpecies);
    for (std::size_t i = 0; i < desc_.species.size(); ++i) checkSpecies(desc_.species[i], i);
}

void Field::setSpecies(std::size_t index, Species species) {
    if (index >= desc_.species.size()) Check().refuse("species." + std::to_string(index), "does not exist");
    checkSpecies(species, index);
    desc_.species[index] = std::move(species);
    ++revision_;
}

float Field::range() const {
    return desc_.species.empty() ? 0 : std::ranges::max_element(desc_.species, {}, &Species::range)->range;
}

std::optional<double> Field::groundHeight(Point2 point) const {
    const Terrain& terrain = desc_.terrain;
    const Region region = terrain.region();
    const bool inside =
        point.x >= region.min.x && point.x <= region.max.x && point.z >= region.min.z && point.z <= region.max.z;
    if (!inside) return std::nullopt;
    return surfaceHeight(terrain, shader::toVec(point));
}

void Field::scatter(const Region& region, const PlantSink& sink) const {
    RegionWalk walk(desc_, region);
    std::vector<std::uint32_t> words(groundWordCount(desc_));
    std::vector<shader::Blade> blades;
    while (!walk.done()) {
        const shader::Cell cell = walk.nextCell(words);
        blades.resize(std::size_t{walk.batchCount(cell)} * shader::kBatchSize);
        for (std::uint32_t rank = 0; rank < blades.size(); ++rank) {
            blades[rank] = shader::scatterBlade(cell, words.data(), rank);
        }
        walk.emit(cell, blades, sink);
    }
}

}  // namespace sward
