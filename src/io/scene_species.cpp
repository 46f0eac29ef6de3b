#include "io/scene_species.hpp"

#include <span>

#include "io/scene_ground.hpp"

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

void readLooks(SceneTable& table, Species& species, const std::filesystem::path& folder) {
    table.read("name", species.name);
    table.read("density", species.density);
    table.read("max_slope", species.maxSlope);
    table.read("range", species.range);
    table.read("height", species.height);
    table.read("width", species.width);
    table.read("tip_width", species.tipWidth);
    table.read("fullness", species.fullness);
    table.read("lean", species.lean);
    table.read("droop", species.droop);
    table.read("stiffness", species.stiffness);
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
    if (table.read("texture", texture)) species.texture = readColors(table, "texture", folder);
}

}  // namespace

std::vector<Species> readSpecies(SceneTable& root, const std::vector<Layer>& layers,
                                 const std::filesystem::path& folder) {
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
        readLooks(table, lead, folder);
        if (table.read("layer", lead.layer)) table.pick("layer", lead.layer, layers, "scene's layers");
        table.finish();
        // A preset's other species grow where its first does, and in the same proportion.
        for (Species& companion : std::span(group).subspan(1)) {
            companion.layer = lead.layer;
            companion.maxSlope = lead.maxSlope;
            companion.range = lead.range;
            companion.density *= lead.density / usual.density;
            companions.push_back(companion);
        }
    }
    listed.insert(listed.end(), companions.begin(), companions.end());
    return listed;
}

}  // namespace sward
