#include "sward/scene.hpp"

#include <algorithm>
#include <array>

#include "core/check.hpp"
#include "core/terrain.hpp"
#include "core/weather.hpp"
#include "io/scene_document.hpp"
#include "io/scene_ground.hpp"
#include "io/scene_species.hpp"

namespace sward {
namespace {

constexpr std::uint32_t kFormat = 1;
constexpr double kEyeHeight = 1.8;

FieldDesc readField(SceneTable& root, const std::filesystem::path& folder) {
    FieldDesc field;
    root.read("seed", field.seed);
    SceneTable terrain = root.table("terrain");
    field.terrain = readTerrain(terrain, folder, field.seed);
    terrain.finish();
    for (const SceneTable& table : root.tables("layer")) field.layers.push_back(readLayer(table, folder));
    field.species = readSpecies(root, field.layers, folder);
    return field;
}

void readSun(SceneTable table, Scene& scene) {
    Sky& sky = scene.sky;
    const glm::dvec3 usual = normalize(shader::toVec(sky.sunDirection));
    double azimuth = glm::degrees(std::atan2(usual.z, usual.x));
    double elevation = glm::degrees(std::asin(usual.y));
    table.read("azimuth", azimuth);
    table.read("elevation", elevation);
    table.read("color", sky.sunColor);
    table.read("shadows", scene.shadows);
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

double groundNear(const Field& field, double x, double z) {
    return surfaceHeight(field.desc().terrain, {x, z});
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

House readHouse(SceneTable table, const Field& field) {
    House house;
    Point2 at;
    table.read("position", at);
    table.read("size", house.size);
    table.read("yaw", house.yaw);
    table.finish();
    house.position = {at.x, groundNear(field, at.x, at.z), at.z};
    const Check check(table.path());
    check.inWorld("position", house.position);
    for (const double side : {house.size.x, house.size.y, house.size.z}) check.within("size", side, 0.1, 200);
    return house;
}

SceneCamera readCamera(SceneTable table, const Field& field, std::size_t index) {
    SceneCamera camera{.name = index == 0 ? "default" : "camera" + std::to_string(index)};
    table.read("name", camera.name);
    table.read("fov", camera.fov);
    const bool hasPosition = table.read("position", camera.position);
    const bool hasTarget = table.read("look_at", camera.lookAt);
    bool aboveGround = false;
    table.read("above_ground", aboveGround);
    table.finish();

    const Terrain& terrain = field.desc().terrain;
    if (!hasPosition)
        camera.position = {terrain.origin.x + terrain.size.x / 2, 0, terrain.origin.z + terrain.size.z / 2};
    const double ground = groundNear(field, camera.position.x, camera.position.z);
    if (!hasPosition) camera.position.y = ground + kEyeHeight;
    if (hasPosition && aboveGround) camera.position.y += ground;
    if (hasTarget && aboveGround) camera.lookAt.y += ground;
    if (!hasTarget) {
        const double ahead = camera.position.z - 20;
        camera.lookAt = {camera.position.x, groundNear(field, camera.position.x, ahead), ahead};
    }

    const Check check(table.path());
    check.within("fov", camera.fov, 0.1, 170);
    check.inWorld("position", camera.position);
    check.inWorld("look_at", camera.lookAt);
    if (camera.position == camera.lookAt) check.refuse("look_at", "must differ from the position");
    return camera;
}

std::vector<SceneCamera> readCameras(std::vector<SceneTable> tables, const Field& field) {
    if (tables.empty()) tables.emplace_back(nullptr, "camera.0.");
    std::vector<SceneCamera> cameras;
    for (const SceneTable& table : tables) {
        const SceneCamera camera = readCamera(table, field, cameras.size());
        if (std::ranges::find(cameras, camera.name, &SceneCamera::name) != cameras.end()) {
            table.refuse("name", "repeats \"" + camera.name + "\"");
        }
        cameras.push_back(camera);
    }
    return cameras;
}

Scene readScene(const toml::table& document, const std::filesystem::path& folder) {
    SceneTable root(&document, "");
    std::uint32_t format = kFormat;
    root.read("format", format);
    if (format != kFormat)
        root.refuse("format",
                    "is " + std::to_string(format) + ", and this version reads format " + std::to_string(kFormat));

    Scene scene{.field = Field(readField(root, folder)), .quality = readQuality(root)};
    readSun(root.table("sun"), scene);
    readWeather(root, scene.sky);
    for (const SceneTable& table : root.tables("house")) scene.houses.push_back(readHouse(table, scene.field));
    SceneTable soil = root.table("soil");
    soil.read("color", scene.soilColor);
    soil.finish();
    Check(soil.path()).within("color", scene.soilColor, 1);
    scene.cameras = readCameras(root.tables("camera"), scene.field);
    root.finish();
    return scene;
}

}  // namespace

Scene loadScene(const std::filesystem::path& file, std::span<const std::string> overrides) {
    try {
        return readScene(readDocument(file, overrides), file.parent_path());
    } catch (const Error& error) {
        throw Error(error.kind(), file.string() + ": " + error.what());
    }
}

}  // namespace sward
