#include <algorithm>
#include <cmath>
#include <numeric>

#include "commands/commands.hpp"
#include "commands/json.hpp"

namespace sward::app {
namespace {

Json pairOf(Interval interval) {
    return Json::array({shortest(interval.min), shortest(interval.max)});
}

template <class Item>
std::size_t bytesOf(const std::vector<Item>& items) {
    return items.size() * sizeof(Item);
}

Json groundJson(const Terrain& terrain) {
    return {{"samples", {terrain.heights.columns, terrain.heights.rows}},
            {"size", {terrain.size.x, terrain.size.z}},
            {"height", pairOf(rangeOf(terrain.heights))},
            {"voids", std::ranges::count_if(terrain.heights.samples, [](float height) { return std::isnan(height); })},
            {"bytes", bytesOf(terrain.heights.samples) + bytesOf(terrain.holes.samples)}};
}

Json groundJson(const TiledTerrain& terrain) {
    const std::uint64_t squares = terrain.heightSamples - 1;
    return {{"samples", {terrain.columns * squares + 1, terrain.rows * squares + 1}},
            {"size", nullptr},
            {"height", nullptr},
            {"tiles", {terrain.columns, terrain.rows}},
            {"bytes", 0}};
}

Json groundJson(const MeshGround& ground) {
    const TriangleMesh& mesh = ground.mesh;
    const auto [lowest, highest] = std::ranges::minmax(mesh.positions, {}, &Point3::y);
    return {{"samples", nullptr},
            {"size", nullptr},
            {"height", {lowest.y, highest.y}},
            {"triangles", mesh.indices.size() / 3},
            {"bytes", bytesOf(mesh.positions) + bytesOf(mesh.indices)}};
}

Json terrainJson(const Field& field) {
    Json json = std::visit([](const auto& ground) { return groundJson(ground); }, field.desc().ground);
    const Region bounds = field.bounds();
    if (json["size"].is_null()) json["size"] = {bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z};
    json["origin"] = {bounds.min.x, bounds.min.z};
    return json;
}

template <class Sample>
Json rasterJson(const char* kind, const Raster<Sample>& raster) {
    return {{"kind", kind}, {"samples", {raster.columns, raster.rows}}, {"bytes", bytesOf(raster.samples)}};
}

Json texelsJson(const Mask& mask) {
    Json json = rasterJson("mask", mask);
    json["mean"] = std::accumulate(mask.samples.begin(), mask.samples.end(), 0.0) / 65535 /
                   static_cast<double>(mask.samples.size());
    return json;
}

Json texelsJson(const ClassMap& classes) {
    Json json = rasterJson("classes", classes.numbers);
    std::vector<bool> seen(65536);
    for (const std::uint16_t number : classes.numbers.samples) seen[number] = true;
    for (std::size_t number = 0; number < seen.size(); ++number) {
        if (seen[number]) json["classes"].push_back(number);
    }
    return json;
}

Json texelsJson(const Raster<Color>& colors) {
    return rasterJson("colors", colors);
}

Json speciesJson(const Species& species) {
    const Habitat& habitat = species.habitat;
    return {{"name", species.name},
            {"density", shortest(species.density)},
            {"height", pairOf(species.height)},
            {"width", pairOf(species.width)},
            {"layer", habitat.layer.empty() ? Json() : Json(habitat.layer)},
            {"max_slope", shortest(habitat.slope.max)},
            {"range", shortest(species.range)},
            {"model", species.model.empty() ? Json() : Json(species.model)}};
}

Json modelJson(const Model& model) {
    Json json{{"name", model.name}, {"materials", model.materials.size()}, {"variants", Json::array()}};
    for (const ModelVariant& variant : model.variants) {
        Json& triangles = json["variants"].emplace_back()["triangles"];
        for (const ModelLevel& level : variant.levels) triangles.push_back(triangleCount(level));
    }
    return json;
}

}  // namespace

void info(const SceneOptions& options) {
    const Scene scene = options.load();
    const FieldDesc& field = scene.field.desc();
    Json json{{"seed", field.seed}, {"terrain", terrainJson(scene.field)}, {"layers", Json::array()}};
    std::size_t layerBytes = 0;
    for (const Layer& layer : field.layers) {
        Json& entry = json["layers"].emplace_back(Json{{"name", layer.name}});
        entry.update(std::visit([](const auto& texels) { return texelsJson(texels); }, layer.texels));
        layerBytes += entry["bytes"].get<std::size_t>();
    }
    for (const Species& species : field.species) json["species"].push_back(speciesJson(species));
    json["models"] = Json::array();
    for (const Model& model : field.models) json["models"].push_back(modelJson(model));
    json["placed"] = field.placed.size();
    json["clearings"] = field.clearings.size();
    for (const SceneCamera& camera : scene.cameras) json["cameras"].push_back(camera.name);
    json["memory"] = {{"terrain_bytes", json["terrain"]["bytes"]},
                      {"layer_bytes", layerBytes},
                      {"cache_bytes", cacheBytesFor(scene.field)}};
    fmt::print("{}", textOf(json));
}

}  // namespace sward::app
