#include "sward/scene.hpp"

#include <algorithm>
#include <array>

#include "core/check.hpp"
#include "core/weather.hpp"
#include "core/world.hpp"
#include "io/scene_cameras.hpp"
#include "io/scene_clearings.hpp"
#include "io/scene_document.hpp"
#include "io/scene_ground.hpp"
#include "io/scene_models.hpp"
#include "io/scene_script.hpp"
#include "io/scene_species.hpp"
#include "sward/scene_text.hpp"

namespace sward {
namespace {

constexpr std::uint32_t kSceneFormat = 1;

/// A scene that has only its field.
Scene readField(SceneTable& root, const std::filesystem::path& folder) {
    FieldDesc field;
    root.read("seed", field.seed);
    SceneTable terrain = root.table("terrain");
    field.ground = readGround(terrain, folder, field.seed);
    const LayerUses uses = readLayerUses(root);
    const std::vector<SceneTable> layers = root.tables("layer");
    Check().within("the number of layers", static_cast<double>(layers.size()), 0, 128);
    for (const SceneTable& table : layers) field.layers.push_back(readLayer(table, folder, uses));
    field.species =
        readSpecies(root, folder, field.layers, [&](SceneTable& table) { return readModel(table, folder, field); });
    field.clearings = readClearings(root);
    readPatches(root.table("patches"), folder, field);
    const ScenePlaced placed(root.table("placed"), folder, field);
    const SceneMarks marks(root.table("marks"), folder);
    field.marks = marks.budget;
    Scene scene{Field(std::move(field))};
    scene.placedEdits = placed.place(scene.field);
    marks.load(scene.field);
    return scene;
}

void readSun(SceneTable table, Sky& sky, bool& shadows) {
    const glm::dvec3 usual = normalize(shader::toVec(sky.sunDirection));
    double azimuth = glm::degrees(std::atan2(usual.z, usual.x));
    double elevation = glm::degrees(std::asin(usual.y));
    table.read("azimuth", azimuth);
    table.read("elevation", elevation);
    table.read("color", sky.sunColor);
    table.read("shadows", shadows);
    table.finish();
    Check(table.path()).within("elevation", elevation, -90, 90);
    const glm::dvec2 angles = radians(glm::dvec2(azimuth, elevation));
    sky.sunDirection = {std::cos(angles.x) * std::cos(angles.y), std::sin(angles.y),
                        std::sin(angles.x) * std::cos(angles.y)};
}

void readWeather(SceneTable& root, Sky& sky) {
    SceneTable air = root.table("sky");
    air.read("ambient_color", sky.ambientColor);
    air.read("haze_color", sky.hazeColor);
    air.read("haze_distance", sky.hazeDistance);
    air.read("haze_glow", sky.hazeGlow);
    air.finish();
    SceneTable clouds = root.table("clouds");
    clouds.read("cover", sky.clouds.cover);
    clouds.read("size", sky.clouds.size);
    clouds.read("shadow", sky.clouds.shadow);
    clouds.finish();
    SceneTable wind = root.table("wind");
    wind.read("direction", sky.wind.direction);
    wind.read("strength", sky.wind.strength);
    wind.read("speed", sky.wind.speed);
    wind.read("gust_size", sky.wind.gustSize);
    wind.read("turbulence", sky.wind.turbulence);
    wind.finish();
    checkSky(sky);
}

Quality readQuality(SceneTable& root) {
    struct Named {
        std::string_view name;
        Quality quality;
    };
    constexpr std::array<Named, 4> kLevels{
        {{"low", Quality::kLow}, {"medium", Quality::kMedium}, {"high", Quality::kHigh}, {"ultra", Quality::kUltra}}};
    std::string name = "high";
    root.read("quality", name);
    return root.pick("quality", name, kLevels, "levels").quality;
}

void readLook(SceneTable& root, Scene& scene) {
    const Quality quality = readQuality(root);
    Sky sky;
    readSun(root.table("sun"), sky, scene.shadows);
    readWeather(root, sky);
    scene.sky = sky;
    scene.quality = quality;
}

House readHouse(SceneTable table, const Field& field) {
    House house;
    Point2 at;
    table.read("position", at);
    table.read("size", house.size);
    table.read("yaw", house.yaw);
    table.finish();
    house.position = {at.x, groundNear(field, at), at.z};
    const Check check(table.path());
    check.inWorld("position", house.position);
    for (const double side : {house.size.x, house.size.y, house.size.z}) check.within("size", side, 0.1, 200);
    return house;
}

std::vector<std::string> notesOn(const World& world) {
    std::vector<std::string> notes;
    if (std::holds_alternative<MeshGround>(world.desc().ground) && world.surface().facets().empty())
        notes.emplace_back(
            "nothing grows: no triangle of terrain.mesh faces up. Its faces may be flipped, or it may need z_up");
    for (std::size_t i = 0; i < world.species().size(); ++i) {
        const Layer* cover = world.layersOf(i).cover;
        if (cover == nullptr) continue;
        const std::vector<std::uint16_t>& numbers = wholeTexelsOf(*cover)->samples;
        if (std::ranges::find_first_of(numbers, world.desc().species[i].habitat.classes) == numbers.end())
            notes.push_back("species." + std::to_string(i) + " grows nowhere: layer \"" + cover->name +
                            "\" has none of its classes");
    }
    return notes;
}

Scene readScene(const toml::table& document, const std::filesystem::path& folder) {
    SceneTable root(&document, "");
    std::uint32_t format = kSceneFormat;
    root.read("format", format);
    if (format != kSceneFormat)
        root.refuse("format",
                    "is " + std::to_string(format) + ", and this version reads format " + std::to_string(kSceneFormat));

    Scene scene = readField(root, folder);
    readLook(root, scene);
    for (const SceneTable& table : root.tables("house")) scene.houses.push_back(readHouse(table, scene.field));
    SceneTable soil = root.table("soil");
    soil.read("color", scene.soilColor);
    soil.finish();
    Check(soil.path()).within("color", scene.soilColor, 1);
    scene.cameras = readCameras(root, scene.field);
    scene.script = readScript(root, scene.field);
    root.finish();
    scene.playTo(0);
    scene.notes = notesOn(scene.field.world());
    return scene;
}

toml::table documentOf(const SceneText& text, std::span<const std::string> overrides) {
    toml::table document = parseScene(text.str());
    for (const std::string& setting : overrides) applyOverride(document, setting);
    return document;
}

bool retune(Scene& scene, const toml::table& document, const std::filesystem::path& folder) {
    SceneTable root(&document, "");
    const FieldDesc& field = scene.field.desc();
    const std::vector<Species> species =
        readSpecies(root, folder, field.layers, [&](SceneTable& table) { return recallModel(table, folder, field); });
    if (species.size() != field.species.size()) return false;
    for (std::size_t i = 0; i < species.size(); ++i) {
        if (species[i] != field.species[i]) scene.field.setSpecies(i, species[i]);
    }
    const std::map<ClearingId, Clearing> clearings = readClearings(root);
    while (field.clearings.size() > clearings.size()) scene.field.removeClearing(field.clearings.rbegin()->first);
    for (const auto& [id, clearing] : clearings) {
        const auto old = field.clearings.find(id);
        if (old == field.clearings.end() || old->second != clearing) scene.field.setClearing(id, clearing);
    }
    readLook(root, scene);
    return true;
}

}  // namespace

Scene loadScene(const std::filesystem::path& file, std::span<const std::string> overrides) {
    return aboutFile(file, [&] { return readScene(readDocument(file, overrides), file.parent_path()); });
}

Scene loadScene(const SceneText& text, const std::filesystem::path& file, std::span<const std::string> overrides) {
    return aboutFile(file, [&] { return readScene(documentOf(text, overrides), file.parent_path()); });
}

bool retuneScene(Scene& scene, const SceneText& text, const std::filesystem::path& file,
                 std::span<const std::string> overrides) {
    return aboutFile(file, [&] { return retune(scene, documentOf(text, overrides), file.parent_path()); });
}

}  // namespace sward
