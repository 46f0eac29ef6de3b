// Small fields for tests, and ways to look at what grows on them.
#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "sward/error.hpp"
#include "sward/field.hpp"

namespace sward::test {

/// Level ground from 0 to `side` on both axes.
inline FieldDesc flatField(double side, const Species& species = {}) {
    return {.ground = Terrain{.size = {side, side}}, .species = {species}};
}

/// Samples `height` over a region, about once a metre.
inline Terrain shapedTerrain(const Region& region, const std::function<double(double x, double z)>& height) {
    Terrain terrain{.origin = region.min, .size = {region.max.x - region.min.x, region.max.z - region.min.z}};
    terrain.heights = {
        static_cast<std::uint32_t>(terrain.size.x) + 1, static_cast<std::uint32_t>(terrain.size.z) + 1, {}};
    for (std::uint32_t row = 0; row < terrain.heights.rows; ++row) {
        for (std::uint32_t column = 0; column < terrain.heights.columns; ++column) {
            const Point2 at{region.min.x + column * terrain.spacing().x, region.min.z + row * terrain.spacing().z};
            terrain.heights.samples.push_back(static_cast<float>(height(at.x, at.z)));
        }
    }
    return terrain;
}

/// Uneven, painted ground off the cell grid and across the origin, with two species.
inline FieldDesc mixedField() {
    return {.seed = 11,
            .ground = shapedTerrain({{-13.3, -9.7}, {19.9, 21.1}},
                                    [](double x, double z) { return 0.06 * x + 0.004 * x * z - 0.003 * z * z; }),
            .layers = {{"paint", Mask{3, 2, {65535, 20000, 0, 40000, 65535, 30000}}}},
            .species = {{.name = "fine", .density = 150, .habitat = {.layer = "paint"}, .width = {0.012f, 0.02f}},
                        {.name = "tall", .density = 4, .range = 14, .height = {0.7f, 1.1f}, .width = {0.03f, 0.05f}}}};
}

inline const Terrain& terrainOf(const Field& field) {
    return std::get<Terrain>(field.desc().ground);
}

inline std::vector<Plant> plantsIn(const Field& field, const Region& region = {{-1e9, -1e9}, {1e9, 1e9}}) {
    std::vector<Plant> all;
    field.scatter(region, [&](std::span<const Plant> plants) { all.insert(all.end(), plants.begin(), plants.end()); });
    return all;
}

/// Matches a function that throws an `Error` whose message holds `text`.
inline auto refusesWith(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

}  // namespace sward::test
