// Models, the description of a field, and the field.
#include "c/boundary.hpp"

using namespace sward;
using namespace sward::c;

namespace {

Layer layerOf(const SwardLayer& from) {
    Layer layer{textOf(from.name), rasterOf<std::uint16_t>(from.mask), optionalOf<Region>(from.region)};
    if (from.classes.samples != nullptr) layer.texels = ClassMap{rasterOf<std::uint16_t>(from.classes)};
    if (from.colors.samples != nullptr) layer.texels = rasterOf<Color>(from.colors);
    return layer;
}

TriangleMesh meshOf(const SwardTriangleMesh& mesh) {
    return {vectorOf<Point3>(mesh.positions, mesh.positionCount, "positions"),
            vectorOf<std::uint32_t>(mesh.indices, mesh.indexCount, "indices")};
}

std::shared_ptr<const Tile> tileOf(const SwardTiledTerrain& terrain, GridIndex index) {
    SwardTile from{};
    if (!terrain.supply(terrain.user, twin(index), &from)) return nullptr;
    Tile tile{rasterOf<float>(from.heights), rasterOf<std::uint16_t>(from.holes)};
    for (const SwardLayer& layer : spanOf<SwardLayer>(from.layers, from.layerCount, "layers"))
        tile.layers.push_back(layerOf(layer));
    return std::make_shared<const Tile>(std::move(tile));
}

decltype(Clearing::shape) shapeOf(const SwardClearing& from) {
    switch (from.shape) {
        case kSwardCircle:
            return Circle{std::bit_cast<Point2>(from.centre), from.radius};
        case kSwardBox:
            return Box{std::bit_cast<Point2>(from.centre), std::bit_cast<Point2>(from.size), from.yaw};
        case kSwardPolygon:
            return Polygon{vectorOf<Point2>(from.points, from.pointCount, "points")};
        case kSwardPath:
            return Path{vectorOf<Point2>(from.points, from.pointCount, "points"), from.width};
    }
    Check().refuse("shape", "is not a SwardShape");
}

/// The item at an index, which may be one past the last.
template <class Item>
Item& itemAt(std::vector<Item>& items, std::size_t index, const char* name) {
    Check().within(name, static_cast<double>(index), 0, static_cast<double>(items.size()));
    return index < items.size() ? items[index] : items.emplace_back();
}

}  // namespace

Clearing c::clearingOf(const SwardClearing& from) {
    return {shapeOf(from), from.edge, twin(from.heights)};
}

PlantSink c::sinkOf(SwardPlantSink sink, void* user) {
    SWARD_GIVEN(sink);
    return [=](std::span<const Plant> plants) {
        sink(user, spanOf<SwardPlant>(plants.data(), plants.size(), "plants").data(), plants.size());
    };
}

SwardClearing swardDefaultClearing(SwardShape shape) {
    const Clearing usual;
    return {.shape = shape,
            .size = twin(Box{}.size),
            .radius = Circle{}.radius,
            .width = Path{}.width,
            .edge = usual.edge,
            .heights = twin(usual.heights)};
}

SwardModelVertex swardDefaultModelVertex() {
    return twin(ModelVertex{});
}

SwardPlacedKind swardDefaultPlacedKind() {
    const PlacedKind usual;
    return {nullptr, nullptr, usual.range, usual.stiffness, usual.translucency, twin(usual.color)};
}

SwardPlaced swardDefaultPlaced() {
    return twin(Placed{});
}

SwardNearPatches swardDefaultNearPatches() {
    static constexpr std::uint32_t kFirst = 0;
    const NearPatches usual{.species = {}};
    return {nullptr, &kFirst, 1, usual.range, usual.tolerance};
}

SwardStatus swardModelCreate(SwardModel** model) {
    return create(model, [] { return Model{.materials = {}}; });
}

void swardModelDestroy(SwardModel* model) {
    destroy(model);
}

SwardStatus swardModelAddMaterial(SwardModel* model, const SwardMaterial* material) {
    return guarded([&] {
        const SwardMaterial& from = SWARD_GIVEN(material);
        const struct {
            std::uint32_t columns, rows;
            const Texel* samples;
        } texture{from.columns, from.rows, reinterpret_cast<const Texel*>(from.texels)};
        SWARD_OBJECT(model).materials.push_back(
            {optionalOf<Color>(from.color),
             from.texels == nullptr ? nullptr : std::make_shared<const Raster<Texel>>(rasterOf<Texel>(texture)),
             from.cutoff});
    });
}

SwardStatus swardModelAddPart(SwardModel* model, const SwardModelPart* part) {
    return guarded([&] {
        const SwardModelPart& from = SWARD_GIVEN(part);
        ModelPart added{from.material, vectorOf<ModelVertex>(from.vertices, from.vertexCount, "vertices"),
                        vectorOf<std::uint32_t>(from.indices, from.indexCount, "indices")};
        std::vector<ModelVariant>& variants = SWARD_OBJECT(model).variants;
        if (from.variant >= variants.size()) Check().within("level of a new variant", from.level, 0, 0);
        ModelLevel& level = itemAt(itemAt(variants, from.variant, "variant").levels, from.level, "level");
        level.error = from.error;
        level.parts.push_back(std::move(added));
    });
}

SwardStatus swardFieldDescCreate(uint32_t seed, SwardFieldDesc** desc) {
    return create(desc, [&] { return FieldDesc{.seed = seed, .species = {}}; });
}

void swardFieldDescDestroy(SwardFieldDesc* desc) {
    destroy(desc);
}

SwardStatus swardFieldDescSetTerrain(SwardFieldDesc* desc, const SwardTerrain* terrain) {
    return guarded([&] {
        const SwardTerrain& from = SWARD_GIVEN(terrain);
        SWARD_OBJECT(desc).ground = Terrain{rasterOf<float>(from.heights), twin(from.origin), twin(from.size),
                                            twin(from.diagonal), rasterOf<std::uint16_t>(from.holes)};
    });
}

SwardStatus swardFieldDescSetTiledTerrain(SwardFieldDesc* desc, const SwardTiledTerrain* terrain) {
    return guarded([&] {
        const SwardTiledTerrain from = SWARD_GIVEN(terrain);
        SWARD_GIVEN(terrain->supply);
        SWARD_OBJECT(desc).ground =
            TiledTerrain{twin(from.origin),   from.columns,
                         from.rows,           from.tileSize,
                         from.heightSamples,  from.maskTexels,
                         twin(from.diagonal), [from](GridIndex index) { return tileOf(from, index); }};
    });
}

SwardStatus swardFieldDescSetMeshGround(SwardFieldDesc* desc, const SwardTriangleMesh* mesh, SwardPoint3 up,
                                        const SwardPoint3* centre) {
    return guarded([&] {
        SWARD_OBJECT(desc).ground = MeshGround{meshOf(SWARD_GIVEN(mesh)), twin(up), optionalOf<Point3>(centre)};
    });
}

SwardStatus swardFieldDescAddLayer(SwardFieldDesc* desc, const SwardLayer* layer) {
    return guarded([&] { SWARD_OBJECT(desc).layers.push_back(layerOf(SWARD_GIVEN(layer))); });
}

SwardStatus swardFieldDescAddSpecies(SwardFieldDesc* desc, const SwardSpecies* species, size_t count) {
    return guarded([&] {
        for (const SwardSpecies& one : spanOf<SwardSpecies>(species, count, "species"))
            SWARD_OBJECT(desc).species.push_back(speciesOf(one));
    });
}

SwardStatus swardFieldDescAddModel(SwardFieldDesc* desc, const char* name, const SwardModel* model) {
    return guarded([&] { SWARD_OBJECT(desc).models.emplace_back(SWARD_OBJECT(model)).name = textOf(name); });
}

SwardStatus swardFieldDescAddPlacedKind(SwardFieldDesc* desc, const SwardPlacedKind* kind) {
    return guarded([&] {
        const SwardPlacedKind& from = SWARD_GIVEN(kind);
        SWARD_OBJECT(desc).placedKinds.push_back(
            {textOf(from.name), textOf(from.model), from.range, from.stiffness, from.translucency, twin(from.color)});
    });
}

SwardStatus swardFieldDescSetPatches(SwardFieldDesc* desc, const SwardNearPatches* patches) {
    return guarded([&] {
        const SwardNearPatches& from = SWARD_GIVEN(patches);
        SWARD_OBJECT(desc).patches =
            NearPatches{textOf(from.model), vectorOf<std::uint32_t>(from.species, from.speciesCount, "species"),
                        from.range, from.tolerance};
    });
}

SwardStatus swardFieldCreate(const SwardFieldDesc* desc, SwardField** field) {
    return create(field, [&] { return Field(SWARD_OBJECT(desc)); });
}

void swardFieldDestroy(SwardField* field) {
    destroy(field);
}

SwardStatus swardFieldInfo(const SwardField* field, SwardFieldInfo* info) {
    return guarded([&] {
        const Field& from = SWARD_OBJECT(field);
        SWARD_GIVEN(info) = {twin(from.bounds()), from.range(), from.desc().species.size(), from.desc().placed.size()};
    });
}

SwardStatus swardFieldMissingLayers(const SwardField* field, SwardMissingLayerSink sink, void* user) {
    return guarded([&] {
        for (const MissingLayer& layer : SWARD_OBJECT(field).missingLayers())
            SWARD_GIVEN(sink)(user, layer.species, layer.name.c_str());
    });
}

SwardStatus swardFieldProbe(const SwardField* field, SwardPlumb at, size_t species, SwardProbe* probe) {
    return guarded([&] {
        const Field& from = SWARD_OBJECT(field);
        const Probe found = species == SWARD_ALL_SPECIES ? from.probe(twin(at)) : from.probe(twin(at), species);
        SWARD_GIVEN(probe) = {found.ground.has_value(),
                              found.ground.value_or(0),
                              found.density,
                              found.height,
                              found.pressed,
                              found.scorch};
    });
}

SwardStatus swardFieldScatter(const SwardField* field, SwardRegion region, SwardPlantSink sink, void* user) {
    return guarded([&] { SWARD_OBJECT(field).scatter(twin(region), sinkOf(sink, user)); });
}

SwardStatus swardFieldSpecies(const SwardField* field, size_t index, SwardSpecies* species) {
    return guarded([&] {
        const std::vector<Species>& all = SWARD_OBJECT(field).desc().species;
        Check().within("index", static_cast<double>(index), 0, static_cast<double>(all.size()) - 1);
        SWARD_GIVEN(species) = twinOf(all[index]);
    });
}

SwardStatus swardFieldFindPlaced(const SwardField* field, uint64_t id, SwardPlaced* plant, bool* found) {
    return guarded([&] {
        const std::optional<Placed> placed = SWARD_OBJECT(field).findPlaced(PlacedId{id});
        if (placed) SWARD_GIVEN(plant) = twin(*placed);
        SWARD_GIVEN(found) = placed.has_value();
    });
}

SwardStatus swardFieldSetSpecies(SwardField* field, size_t index, const SwardSpecies* species) {
    return guarded([&] { SWARD_OBJECT(field).setSpecies(index, speciesOf(SWARD_GIVEN(species))); });
}

SwardStatus swardFieldSetHeights(SwardField* field, SwardGridIndex first, SwardHeights heights) {
    return guarded([&] { SWARD_OBJECT(field).setHeights(twin(first), rasterOf<float>(heights)); });
}

SwardStatus swardFieldSetHoles(SwardField* field, SwardGridIndex first, SwardMask holes) {
    return guarded([&] { SWARD_OBJECT(field).setHoles(twin(first), rasterOf<std::uint16_t>(holes)); });
}

SwardStatus swardFieldSetLayer(SwardField* field, const char* name, SwardGridIndex first, SwardMask texels) {
    return guarded([&] { SWARD_OBJECT(field).setLayer(textOf(name), twin(first), rasterOf<std::uint16_t>(texels)); });
}

SwardStatus swardFieldSetMesh(SwardField* field, const SwardTriangleMesh* mesh) {
    return guarded([&] { SWARD_OBJECT(field).setMesh(meshOf(SWARD_GIVEN(mesh))); });
}

SwardStatus swardFieldReload(SwardField* field, SwardRegion region) {
    return guarded([&] { SWARD_OBJECT(field).reload(twin(region)); });
}

SwardStatus swardFieldSetClearing(SwardField* field, uint64_t id, const SwardClearing* clearing) {
    return guarded([&] { SWARD_OBJECT(field).setClearing(ClearingId{id}, clearingOf(SWARD_GIVEN(clearing))); });
}

SwardStatus swardFieldRemoveClearing(SwardField* field, uint64_t id) {
    return guarded([&] { SWARD_OBJECT(field).removeClearing(ClearingId{id}); });
}

SwardStatus swardFieldPlace(SwardField* field, const SwardPlaced* plant) {
    return guarded([&] { SWARD_OBJECT(field).place(twin(SWARD_GIVEN(plant))); });
}

SwardStatus swardFieldRemovePlaced(SwardField* field, uint64_t id) {
    return guarded([&] { SWARD_OBJECT(field).removePlaced(PlacedId{id}); });
}
