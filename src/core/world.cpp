#include "core/world.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/mesh_surface.hpp"
#include "core/species_params.hpp"
#include "core/tiles.hpp"

namespace sward {
namespace {

using namespace shader;

std::unique_ptr<Surface> surfaceOf(const Ground& ground) {
    const Check check("terrain.");
    if (const auto* tiled = std::get_if<TiledTerrain>(&ground)) return std::make_unique<Tiles>(*tiled);
    if (const auto* mesh = std::get_if<MeshGround>(&ground)) {
        check.direction("up", mesh->up);
        if (mesh->centre) check.inWorld("centre", *mesh->centre);
        return std::make_unique<MeshSurface>(mesh->mesh, upOf(ground));
    }
    const auto& terrain = std::get<Terrain>(ground);
    auto heightfield =
        std::make_unique<Heightfield>(terrain.heights, terrain.holes, terrain.region(), terrain.diagonal);
    heightfield->check(check);
    return heightfield;
}

/// Copies a block into a raster, and returns the part of the map that it affects.
template <class Sample>
Region paste(const char* call, const Raster<Sample>& block, GridIndex first, Raster<Sample>& raster,
             const Lattice& lattice) {
    const bool fits = std::uint64_t{first.column} + block.columns <= raster.columns &&
                      std::uint64_t{first.row} + block.rows <= raster.rows;
    if (!fits)
        Check().refuse(call, "was given a block that goes past the raster's " + std::to_string(raster.columns) +
                                 " by " + std::to_string(raster.rows) + " samples");
    if (block.samples.size() != std::size_t{block.columns} * block.rows)
        Check().refuse(call, "needs a block that holds columns times rows values");
    for (std::size_t row = 0; row < block.rows; ++row) {
        std::copy_n(block.samples.data() + row * block.columns, block.columns,
                    raster.samples.data() + (first.row + row) * raster.columns + first.column);
    }
    return lattice.reachOf({first.column, first.row}, countOf(block));
}

}  // namespace

World::World(FieldDesc desc)
    : desc_(std::move(desc)),
      surface_(surfaceOf(desc_.ground)),
      layerRegion_(surface_->bounds()),
      models_(desc_),
      foliage_(desc_.placedKinds, desc_.placed),
      marks_(desc_.marks) {
    checkLayers("layer.", desc_.layers, layerRegion_);
    for (const auto& [id, clearing] : desc_.clearings) checkClearing(id, clearing);
    Check().within("the number of species", static_cast<double>(desc_.species.size()), 0, kMaxSpecies);
    species_.resize(desc_.species.size());
    for (std::size_t i = 0; i < species_.size(); ++i) {
        checkSpecies(desc_.species[i], i);
        layers_.emplace_back(desc_.species[i], i, desc_.layers);
        derive(i);
    }
    holdFineMasksWhole();
    tree_.build(desc_.clearings);
}

void World::holdFineMasksWhole() {
    const auto consider = [&](const Mask& mask, const Lattice& lattice) {
        // Windows for the cells in a usual range would hold about this many texels.
        constexpr double kUsualCells = 4000;
        const double inWindow = lattice.mostInWindow(dvec2(kSwardCellSize));
        if (inWindow > 100 && kUsualCells * inWindow > static_cast<double>(mask.samples.size())) wholeMasks_.add(mask);
    };
    const auto* terrain = std::get_if<Terrain>(&desc_.ground);
    if (terrain != nullptr && !terrain->holes.samples.empty())
        consider(terrain->holes, Lattice::ofTexels(terrain->region(), countOf(terrain->holes)));
    for (const Layer& layer : desc_.layers) {
        if (const Mask* mask = wholeTexelsOf(layer)) consider(*mask, latticeOf(layer, layerRegion_));
    }
}

std::optional<std::size_t> World::modelOf(const Species& species, std::size_t index) const {
    if (species.model.empty()) return std::nullopt;
    return findModel(desc_.models, species.model, "species." + std::to_string(index) + ".model");
}

void World::requireSpecies(std::size_t index) const {
    if (index >= desc_.species.size()) Check().refuse("species." + std::to_string(index), "does not exist");
}

void World::derive(std::size_t index) {
    const Species& species = desc_.species[index];
    const uint seed = swardHash(desc_.seed, static_cast<uint>(index));
    const std::optional<std::size_t> model = modelOf(species, index);
    species_[index] = model ? modelSpeciesParams(species, models_.survey(*model), models_.recordOf(*model), seed)
                            : speciesParams(species, seed);
    if (!layers_[index].missing.empty()) {
        species_[index].density = species_[index].leafArea = 0;
        species_[index].ranks = 0;
    }
    yielding_ = Yielding(species_);
    rules_.set(index, species.habitat, species_[index], desc_.seed);
    if (auto* tiles = dynamic_cast<Tiles*>(surface_.get())) tiles->reserve(species.range);
}

std::span<const SwardClearingNode> World::clearings() const {
    if (treeIsCurrent_) return tree_.nodes();
    const std::scoped_lock building(treeMutex_);
    if (!treeIsCurrent_) tree_.build(desc_.clearings);
    treeIsCurrent_ = true;
    return tree_.nodes();
}

void World::requireHeights() const {
    const Terrain* terrain = std::get_if<Terrain>(&desc_.ground);
    if (terrain != nullptr && terrain->heights.samples.empty())
        Check("terrain.").refuse("heights", "has no samples, which only a renderer with a HeightImage can do without");
}

template <class Kind>
Kind& World::groundAs(const char* call) {
    Kind* kind = std::get_if<Kind>(&desc_.ground);
    if (kind == nullptr) Check().refuse(call, "is for another kind of ground");
    return *kind;
}

void World::setSpecies(std::size_t index, Species species) {
    requireSpecies(index);
    checkSpecies(species, index);
    if (modelOf(species, index) && ((models_.patchParams().hidden >> index) & 1U) != 0)
        Check().refuse("species." + std::to_string(index), "must stay one of blades: patches stand in for it");
    layers_[index] = SpeciesLayers(species, index, desc_.layers);
    desc_.species[index] = std::move(species);
    const RuleTable before = rules_;
    derive(index);
    ++revisions_.species;
    if (std::memcmp(&before, &rules_, sizeof(RuleTable)) != 0) ++revisions_.rulebook;
}

void World::setHeights(GridIndex first, const Raster<float>& heights) {
    Terrain& terrain = groundAs<Terrain>("Field::setHeights");
    requireHeights();
    checkHeights(Check("Field::setHeights' "), heights.samples);
    const auto& heightfield = static_cast<const Heightfield&>(*surface_);
    const Region region = paste("Field::setHeights", heights, first, terrain.heights, heightfield.lattice());
    journal_.add({CellRange::touching(region, heightfield.normalReach())});
}

void World::setHoles(GridIndex first, const Mask& holes) {
    Terrain& terrain = groundAs<Terrain>("Field::setHoles");
    const Lattice lattice = static_cast<const Heightfield&>(*surface_).holeLattice();
    const Region region = paste("Field::setHoles", holes, first, terrain.holes, lattice);
    journal_.add({.cells = CellRange::touching(region),
                  .wholeWords = wholeMasks_.update(terrain.holes, {first.row, first.row + holes.rows})});
}

void World::setLayer(std::string_view name, GridIndex first, const Mask& texels) {
    const auto layer = std::ranges::find(desc_.layers, name, &Layer::name);
    if (layer == desc_.layers.end() || wholeTexelsOf(*layer) == nullptr)
        Check().refuse("Field::setLayer", "found no mask or class map called \"" + std::string(name) + "\"");
    auto* classes = std::get_if<ClassMap>(&layer->texels);
    const Region region =
        paste("Field::setLayer", texels, first, classes != nullptr ? classes->numbers : std::get<Mask>(layer->texels),
              latticeOf(*layer, layerRegion_));
    uint users = 0;
    for (std::size_t i = 0; i < layers_.size(); ++i)
        users |= layers_[i].paint == &*layer || layers_[i].cover == &*layer ? 1U << i : 0;
    const uvec2 rows(first.row, first.row + texels.rows);
    journal_.add({CellRange::touching(region), users, static_cast<std::size_t>(layer - desc_.layers.begin()), rows,
                  wholeMasks_.update(*wholeTexelsOf(*layer), rows)});
}

void World::setMesh(TriangleMesh mesh) {
    auto& ground = groundAs<MeshGround>("Field::setMesh");
    if (!static_cast<MeshSurface&>(*surface_).replace(mesh, [&](ivec2 coord) { journal_.add({{coord, coord + 1}}); }))
        journal_.addUpheaval();
    ground.mesh = std::move(mesh);
    ++revisions_.mesh;
}

void World::reload(const Region& region) {
    Check().ordered("Field::reload's region", region);
    if (auto* tiles = dynamic_cast<Tiles*>(surface_.get())) {
        journal_.add({tiles->forget(region)});
        return;
    }
    groundAs<Terrain>("Field::reload");
    const auto& heightfield = static_cast<const Heightfield&>(*surface_);
    journal_.add({CellRange::touching(region, heightfield.lattice().spacing + heightfield.normalReach())});
}

void World::setClearing(ClearingId id, std::optional<Clearing> clearing) {
    if (clearing) checkClearing(id, *clearing);
    edges_.clear();
    if (const auto old = desc_.clearings.find(id); old != desc_.clearings.end()) appendEdges(old->second, edges_);
    if (clearing) {
        appendEdges(*clearing, edges_);
        desc_.clearings.insert_or_assign(id, std::move(*clearing));
    } else {
        desc_.clearings.erase(id);
    }
    for (const SwardClearingNode& edge : edges_) journal_.add({cellsOf(edge)});
    treeIsCurrent_ = false;
    ++revisions_.rulebook;
}

}  // namespace sward
