#include "io/scene_models.hpp"

#include <algorithm>

#include "core/cells.hpp"
#include "io/files.hpp"
#include "io/growing.hpp"
#include "io/placed_file.hpp"
#include "sward/model_file.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr Color kStoneColor{0.2f, 0.19f, 0.17f};
constexpr float kTallestGrass = 1.1f;
/// The ids of sown plants start here, clear of a file's.
constexpr std::uint64_t kFirstSownId = std::uint64_t{1} << 63U;

/// Makes a model whose keys have been read.
using ModelRecipe = std::function<Model()>;

template <class Value>
struct Named {
    std::string_view name;
    Value value;
};

template <class Value, std::size_t kCount>
bool readNamed(SceneTable& table, std::string_view key, const std::array<Named<Value>, kCount>& choices, Value& value) {
    std::string name;
    if (!table.read(key, name)) return false;
    value = table.pick(key, name, choices, "choices").value;
    return true;
}

ModelRecipe readMesh(SceneTable& table, const std::filesystem::path& folder, const std::string& name,
                     ModelOptions options) {
    constexpr std::array<Named<Variants>, 3> kVariants{
        {{"apart", Variants::kApart}, {"objects", Variants::kObjects}, {"one", Variants::kOne}}};
    constexpr std::array<Named<Pivot>, 2> kPivots{{{"base", Pivot::kBase}, {"file", Pivot::kFile}}};
    readNamed(table, "variants", kVariants, options.variants);
    readNamed(table, "pivot", kPivots, options.pivot);
    table.read("mesh_scale", options.scale);
    if (float sink = 0; table.read("sink", sink)) options.sink = sink;
    if (float brightness = 1; table.read("brightness", brightness)) options.brightness = brightness;
    if (bool zUp = false; table.read("z_up", zUp) && zUp) options.up = UpAxis::kZ;
    if (std::string texture; table.read("texture", texture)) options.texture = findFile(folder, texture);
    return [&table, file = findFile(folder, name), options] {
        try {
            return loadModel(file, options);
        } catch (const Error& error) {
            table.refuse("mesh", std::string("is no use: ") + error.what());
        }
    };
}

std::string modelPrefix(const SceneTable& table) {
    return table.path() + "mesh ";
}

/// Adds a model to the field, under a name that no other has.
const Model& adopt(Model model, const SceneTable& table, FieldDesc& field) {
    model.name = modelPrefix(table) + model.name;
    return field.models.emplace_back(std::move(model));
}

/// For the `mesh` or `shape` of a table. It is empty if there is neither.
ModelRecipe readRecipe(SceneTable& table, const std::filesystem::path& folder) {
    using Grow = Model (*)();
    constexpr std::array<Named<Grow>, 3> kShapes{{{"tree", growTrees}, {"bush", growBushes}, {"stone", growStones}}};
    std::string mesh;
    Grow grow = nullptr;
    const bool hasMesh = table.read("mesh", mesh);
    if (readNamed(table, "shape", kShapes, grow) && hasMesh) table.refuse("shape", "cannot go with a mesh");
    return hasMesh ? readMesh(table, folder, mesh, {}) : grow;
}

bool readIsStone(SceneTable& table, const ModelSurvey& survey) {
    bool stone = survey.bulky;
    table.read("stone", stone);
    return stone;
}

/// Tall plants are stiffer.
float usualStiffness(float height) {
    return max(1.5f, 2 * height);
}

}  // namespace

const Model* readModel(SceneTable& table, const std::filesystem::path& folder, FieldDesc& field) {
    const ModelRecipe recipe = readRecipe(table, folder);
    return recipe ? &adopt(recipe(), table, field) : nullptr;
}

const Model* recallModel(SceneTable& table, const std::filesystem::path& folder, const FieldDesc& field) {
    if (!readRecipe(table, folder)) return nullptr;
    for (const Model& model : field.models) {
        if (model.name.starts_with(modelPrefix(table))) return &model;
    }
    table.refuse("mesh", "is new, so the scene must be loaded again");
}

void readSpeciesModel(SceneTable& table, const Model& model, Species& species) {
    const ModelSurvey survey(model);
    const bool stone = readIsStone(table, survey);
    species = {.name = stone ? "stone" : "plant",
               .clumping = 0.2f,
               .dryness = 0.3f,
               .tint = 0.15f,
               .sheen = 0.2f,
               .model = model.name};
    Interval scale = stone ? Interval{0.4f, 1.1f} : Interval{0.8f, 1.2f};
    if (table.read("scale", scale) && table.has("height")) table.refuse("scale", "cannot go with a height");
    species.height = {survey.size * scale.min, survey.size * scale.max};
    if (!table.read("height", species.height) && species.height.max > kMaxPlantHeight) {
        table.refuse("mesh", "would be " + textOf(species.height.max) + " m tall, and a species may be " +
                                 textOf(kMaxPlantHeight) + ": give its height or mesh_scale, or place it");
    }

    const float size = species.height.mean();
    float footprint = 0;
    for (const vec2& extent : survey.extents)
        footprint += extent.x * extent.x / static_cast<float>(survey.extents.size());
    const bool liesFlat = std::ranges::max(survey.extents, {}, [](vec2 extent) { return extent.y; }).y < survey.size;
    const float cover = stone                              ? 0.04f
                        : size > kTallestGrass || liesFlat ? 0.15f
                                                           : min(0.2f * footprint / survey.leafArea, 0.6f);
    species.density = min(cover * survey.size * survey.size / max(footprint * size * size, 1e-9f), 60.0f);
    species.range = clamp(60 * size, 90.0f, 240.0f);
    species.stiffness = stone || liesFlat ? kRigid : usualStiffness(size);
    species.align = stone || liesFlat ? 1 : 0;
    if (size > kTallestGrass) species.selfShadow = 0;
    if (stone) species.rootColor = species.tipColor = species.dryColor = kStoneColor;
}

void readPatches(SceneTable table, const std::filesystem::path& folder, FieldDesc& field) {
    if (!table.exists()) return;
    NearPatches patches{.species = {}};
    table.read("range", patches.range);
    table.read("tolerance", patches.tolerance);
    if (!table.read("species", patches.species)) {
        for (uint i = 0; i < field.species.size(); ++i) {
            if (field.species[i].model.empty() && field.species[i].head.ribbons == 0) patches.species.push_back(i);
        }
    }
    if (patches.species.empty() || patches.species.front() >= field.species.size())
        table.refuse("species", "must start with the number of a species of blades");
    std::string mesh;
    Model model = table.read("mesh", mesh) ? readMesh(table, folder, mesh, {.variants = Variants::kOne})()
                                           : growPatch(field.species[patches.species.front()]);
    table.finish();
    patches.model = adopt(std::move(model), table, field).name;
    field.patches = std::move(patches);
}

ScenePlaced::ScenePlaced(SceneTable table, const std::filesystem::path& folder, FieldDesc& field) {
    if (std::string name; table.read("file", name)) file_ = findFile(folder, name);
    if (std::string name; table.read("edits", name)) edits_ = findFile(folder, name);
    for (SceneTable& entry : table.tables("kind")) {
        const Model* model = readModel(entry, folder, field);
        if (model == nullptr) entry.refuse("mesh", "or a shape is needed");
        const ModelSurvey survey(*model);
        PlacedKind kind{.model = model->name,
                        .range = clamp(120 * survey.size, 100.0f, 3000.0f),
                        .stiffness = usualStiffness(survey.size)};
        if (readIsStone(entry, survey)) {
            kind.stiffness = kRigid;
            kind.color = kStoneColor;
        }
        entry.read("name", kind.name);
        if (std::ranges::count(field.placedKinds, kind.name, &PlacedKind::name) > 0 && !file_.empty())
            entry.refuse("name", "repeats \"" + kind.name + "\"");
        entry.read("range", kind.range);
        entry.read("stiffness", kind.stiffness);
        entry.read("translucency", kind.translucency);
        entry.read("color", kind.color);
        field.placedKinds.push_back(std::move(kind));
        Sowing& sowing = sowings_.emplace_back();
        entry.read("count", sowing.count);
        entry.read("scale", sowing.scale);
        entry.finish();
        Check(entry.path()).within("count", sowing.count, 0, 10e6);
        Check(entry.path()).within("scale", sowing.scale, 1e-4, 1e4);
    }
    table.finish();
}

PlacedEdits ScenePlaced::place(Field& field) const {
    if (!file_.empty()) readPlacedFile(file_, field);
    const Region bounds = field.bounds();
    for (uint kind = 0; kind < sowings_.size(); ++kind) {
        Chance chance(swardHash(field.desc().seed, kind));
        const uint seed = chance.bits();
        for (uint i = 0; i < sowings_[kind].count; ++i) {
            const dvec2 at = toVec(bounds.min) + extentOf(bounds) * dvec2(rankPoint(seed, i)) / 0x1p32;
            const float brightness = chance(0.85f, 1.15f);
            Placed plant{.id = PlacedId{kFirstSownId | (std::uint64_t{kind} << 32U) | i},
                         .kind = kind,
                         .variant = chance.bits(),
                         .yaw = chance(0, 360),
                         .scale = chance(sowings_[kind].scale.min, sowings_[kind].scale.max),
                         .tint = {brightness * chance(0.85f, 1.2f), brightness, brightness}};
            const std::optional<double> ground = field.groundHeight({at.x, at.y});
            if (!ground || isCleared(field.world(), at, *ground)) continue;
            plant.position = {at.x, *ground, at.y};
            field.place(plant);
        }
    }
    PlacedEdits edits;
    if (!edits_.empty()) readPlacedFile(edits_, field, &edits);
    return edits;
}

}  // namespace sward
