#include "io/scene_species.hpp"

#include <span>

#include "io/scene_ground.hpp"
#include "io/scene_models.hpp"

namespace sward {
namespace {

void readHead(SceneTable table, Head& head) {
    if (table.exists() && head.ribbons == 0) head.ribbons = 8;
    table.read("ribbons", head.ribbons);
    table.read("length", head.length);
    table.read("width", head.width);
    table.read("spread", head.spread);
    table.read("colors", head.colors);
    table.read("base_color", head.baseColor);
    table.finish();
}

void readLayerName(SceneTable& table, std::string_view key, const std::vector<Layer>& layers, std::string& name) {
    if (table.read(key, name)) table.pick(key, name, layers, "scene's layers");
}

void readHabitat(SceneTable& table, const std::vector<Layer>& layers, std::uint32_t index, Habitat& habitat) {
    readLayerName(table, "layer", layers, habitat.layer);
    table.read("curve", habitat.curve);
    readLayerName(table, "cover", layers, habitat.cover);
    table.read("classes", habitat.classes);
    table.read("min_slope", habitat.slope.min);
    table.read("max_slope", habitat.slope.max);
    table.read("altitude", habitat.altitude);
    table.read("altitude_fade", habitat.altitudeFade);
    SceneTable patches = table.table("patches");
    if (!patches.exists()) return;
    habitat.patches = {.cover = 0.5f, .seed = index};
    patches.read("size", habitat.patches.size);
    patches.read("cover", habitat.patches.cover);
    patches.read("softness", habitat.patches.softness);
    patches.read("seed", habitat.patches.seed);
    patches.finish();
}

void readLooks(SceneTable& table, Species& species, const std::filesystem::path& folder) {
    table.read("name", species.name);
    table.read("density", species.density);
    table.read("align", species.align);
    table.read("range", species.range);
    table.read("height", species.height);
    table.read("width", species.width);
    table.read("tip_width", species.tipWidth);
    table.read("fullness", species.fullness);
    table.read("lean", species.lean);
    table.read("droop", species.droop);
    table.read("stiffness", species.stiffness);
    table.read("recovery", species.recovery);
    table.read("fold", species.fold);
    table.read("clump_size", species.clumpSize);
    table.read("clumping", species.clumping);
    table.read("tufts", species.tufts);
    table.read("root_color", species.rootColor);
    table.read("tip_color", species.tipColor);
    table.read("dry_color", species.dryColor);
    table.read("dryness", species.dryness);
    table.read("tint", species.tint);
    table.read("roundness", species.roundness);
    table.read("translucency", species.translucency);
    table.read("sheen", species.sheen);
    table.read("self_shadow", species.selfShadow);
    readHead(table.table("head"), species.head);
    std::string texture;
    if (species.model.empty() && table.read("texture", texture)) species.texture = readColors(table, "texture", folder);
}

}  // namespace

LayerUses readLayerUses(SceneTable& root) {
    LayerUses uses;
    for (SceneTable& table : root.tables("species")) {
        if (std::string name; table.read("cover", name)) uses.classes.insert(name);
        if (std::string name; table.read("color_layer", name)) uses.colors.insert(name);
    }
    return uses;
}

std::vector<Species> readSpecies(SceneTable& root, const std::filesystem::path& folder,
                                 const std::vector<Layer>& layers, const ModelReader& modelOf) {
    const std::vector<Preset> known = presets();
    std::vector<SceneTable> tables = root.tables("species");
    if (tables.empty()) return root.pick("species", "meadow", known, "presets").species;

    std::vector<Species> listed;
    std::vector<Species> companions;
    for (SceneTable& table : tables) {
        std::string preset;
        std::vector<Species> group = table.read("preset", preset)
                                         ? table.pick("preset", preset, known, "presets").species
                                         : std::vector<Species>(1);
        const Species usual = group.front();
        Species& lead = listed.emplace_back(usual);
        if (const Model* model = modelOf(table)) readSpeciesModel(table, *model, lead);
        if (!lead.model.empty() && !preset.empty()) table.refuse("preset", "cannot go with a mesh or a shape");
        readLooks(table, lead, folder);
        readHabitat(table, layers, static_cast<std::uint32_t>(listed.size() - 1), lead.habitat);
        readLayerName(table, "height_layer", layers, lead.heightLayer);
        readLayerName(table, "color_layer", layers, lead.colorLayer);
        table.finish();
        // A preset's other species grow where its first does, and in the same proportion.
        for (Species& companion : std::span(group).subspan(1)) {
            companion.habitat = lead.habitat;
            companion.heightLayer = lead.heightLayer;
            companion.colorLayer = lead.colorLayer;
            companion.align = lead.align;
            companion.recovery = lead.recovery;
            companion.range = lead.range;
            companion.density *= lead.density / usual.density;
            companions.push_back(companion);
        }
    }
    listed.insert(listed.end(), companions.begin(), companions.end());
    return listed;
}

}  // namespace sward
