#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "commands/commands.hpp"
#include "commands/json.hpp"

namespace sward::app {
namespace {

/// The decimal that a float was written as, and not the digits of its rounding.
double shortest(float value) {
    return std::stod(fmt::format("{}", value));
}

Json pairOf(Interval interval) {
    return Json::array({shortest(interval.min), shortest(interval.max)});
}

template <class Sample>
std::size_t bytesOf(const Raster<Sample>& raster) {
    return raster.samples.size() * sizeof(Sample);
}

Json terrainJson(const Terrain& terrain) {
    const auto [lowest, highest] = std::ranges::minmax(terrain.heights.samples);
    return {{"samples", {terrain.heights.columns, terrain.heights.rows}},
            {"size", {terrain.size.x, terrain.size.z}},
            {"height", pairOf({lowest, highest})},
            {"origin", {terrain.origin.x, terrain.origin.z}}};
}

Json layerJson(const Layer& layer) {
    const std::vector<std::uint16_t>& samples = layer.mask.samples;
    const double mean =
        std::accumulate(samples.begin(), samples.end(), 0.0) / 65535 / static_cast<double>(samples.size());
    return {{"name", layer.name}, {"samples", {layer.mask.columns, layer.mask.rows}}, {"mean", mean}};
}

Json speciesJson(const Species& species) {
    return {{"name", species.name},
            {"density", shortest(species.density)},
            {"height", pairOf(species.height)},
            {"width", pairOf(species.width)},
            {"layer", species.layer.empty() ? Json() : Json(species.layer)},
            {"max_slope", shortest(species.maxSlope)},
            {"range", shortest(species.range)}};
}

}  // namespace

void info(const SceneOptions& options) {
    const Scene scene = options.load();
    const FieldDesc& field = scene.field.desc();
    Json json{{"seed", field.seed}, {"terrain", terrainJson(field.terrain)}, {"layers", Json::array()}};
    std::size_t layerBytes = 0;
    for (const Layer& layer : field.layers) {
        json["layers"].push_back(layerJson(layer));
        layerBytes += bytesOf(layer.mask);
    }
    for (const Species& species : field.species) json["species"].push_back(speciesJson(species));
    for (const SceneCamera& camera : scene.cameras) json["cameras"].push_back(camera.name);
    json["memory"] = {{"terrain_bytes", bytesOf(field.terrain.heights)},
                      {"layer_bytes", layerBytes},
                      {"cache_bytes", cacheBytesFor(scene.field)}};
    fmt::print("{}", textOf(json));
}

}  // namespace sward::app
