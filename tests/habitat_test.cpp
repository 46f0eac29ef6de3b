// The rules that say where each species grows, and the maps that shape it.
#include <set>

#include "support/rig.hpp"

namespace sward::test {
namespace {

using HabitatTest = GpuTest;

double countIn(const std::vector<Plant>& plants, const Region& region) {
    return static_cast<double>(std::ranges::count_if(
        plants, [&](const Plant& plant) { return region.contains({plant.root.x, plant.root.z}); }));
}

TEST_F(HabitatTest, DensityFollowsTheCurveOnGroundThatSteepensPastTheLimit) {
    // The strip from x to x + 1 slopes by x + 0.5 degrees, and the ramp runs along z from 5 m to 15 m.
    const auto slopeOf = [](int strip) { return glm::radians(strip + 0.5); };
    const Terrain steepening = shapedTerrain({{0, 0}, {60, 20}}, [&](double x, double /*z*/) {
        double height = 0;
        for (int strip = 0; strip < x; ++strip) height += std::tan(slopeOf(strip));
        return height;
    });
    const Habitat habitat{.layer = "ramp", .curve = {{0.1f, 0}, {0.5f, 1}, {0.9f, 0.25f}}, .slope = {0, 45}};
    const std::vector<Plant> plants = plantsOnBoth(context, Field({.ground = steepening,
                                                                   .layers = {{"ramp", Mask{1, 2, {0, 65535}}}},
                                                                   .species = {{.density = 600, .habitat = habitat}}}));
    const std::array curve{0.0, 0.125, 0.375, 0.625, 0.875, 0.90625, 0.71875, 0.53125, 0.34375, 0.25};
    for (int first = 0; first < 45; first += 15) {
        double area = 0;
        for (int strip = first; strip < first + 15; ++strip) area += 1 / std::cos(slopeOf(strip));
        for (std::size_t row = 0; row < curve.size(); ++row) {
            const double z = 5.0 + static_cast<double>(row);
            const double wanted = 600 * area * curve.at(row);
            EXPECT_NEAR(countIn(plants, {{first + 0.0, z}, {first + 15.0, z + 1}}), wanted, 0.03 * wanted)
                << first << ", " << z;
        }
    }
    EXPECT_EQ(countIn(plants, {{45, 0}, {60, 20}}), 0);
}

TEST_F(HabitatTest, ClassesAreNeverInterpolated) {
    FieldDesc desc = flatField(30, {.density = 100, .habitat = {.cover = "land", .classes = {4, 523}}});
    desc.layers = {{"land", ClassMap{{3, 2, {1, 8, 523, 4, 3, 5}}}}};
    const std::vector<Plant> plants = plantsOnBoth(context, Field(desc));
    EXPECT_NEAR(countIn(plants, {{20, 0}, {30, 15}}), 15000, 20);
    EXPECT_EQ(countIn(plants, {{20, 0}, {30, 15}}) + countIn(plants, {{0, 15}, {10, 30}}), plants.size());
    desc.species[0].habitat = {.layer = "land"};
    EXPECT_THAT([&] { Field{desc}; }, refusesWith("species.0.layer is \"land\", which is not a mask"));
}

TEST_F(HabitatTest, AltitudeAndTheLeastSlopeLimitASpecies) {
    const Terrain hill =
        shapedTerrain({{0, 0}, {40, 20}}, [](double x, double) { return 0.5 * std::min(x, 30.0) - 5; });
    const auto plantsWith = [&](const Habitat& habitat) {
        return plantsOnBoth(context, Field({.ground = hill, .species = {{.density = 100, .habitat = habitat}}}));
    };
    const double strip = 2000 * std::hypot(1, 0.5);
    const std::vector<Plant> band = plantsWith({.altitude = {-3, 6}, .altitudeFade = 2});
    EXPECT_EQ(countIn(band, {{4, 0}, {22, 20}}), band.size());
    EXPECT_NEAR(countIn(band, {{4, 0}, {6, 20}}), 0.5 * strip, 30);
    EXPECT_NEAR(countIn(band, {{8, 0}, {18, 20}}), 10 * strip, 40);
    EXPECT_NEAR(static_cast<double>(plantsWith({.slope = {20, 60}}).size()), 30 * strip, 100);
}

TEST_F(HabitatTest, PatchesKeepTheShareAskedForAndLeaveGaps) {
    for (const Patches& patches : {Patches{3, 0.1f, 0}, Patches{3, 0.5f}, Patches{2, 0.8f, 1, 9}}) {
        const Field field(flatField(200, {.density = 5, .habitat = {.patches = patches}}));
        EXPECT_NEAR(static_cast<double>(plantsOnBoth(context, field).size()) / 200000, patches.cover, 0.025);
        std::set<float> densities;
        for (int i = 0; i < 2000; ++i) densities.insert(field.probe({i * 0.1, i * 0.07}).density);
        EXPECT_EQ(*densities.begin(), 0);
        EXPECT_EQ(*densities.rbegin(), 5);
    }
}

TEST_F(HabitatTest, AMapScalesPlantsOnTheCpuAndTheGpu) {
    const Species upright{.density = 300,
                          .height = {1, 1},
                          .width = {0.05f, 0.05f},
                          .heightLayer = "mown",
                          .tipWidth = 1,
                          .lean = 0,
                          .droop = 0};
    FieldDesc desc = flatField(8, upright);
    desc.layers = {{"mown", Mask{4, 1, {16384, 16384, 65535, 65535}}}};
    const Scene scene = sceneOf(desc, {.wind = {.strength = 0}});
    EXPECT_NEAR(plantsIn(scene.field, {{0, 0}, {3, 8}}).at(0).height, 0.25, 1e-3);
    EXPECT_NEAR(scene.field.probe({4, 4}).height, 0.625, 1e-3);

    const Shot shot{{.position = {4, 2, -6}, .lookAt = {4, 0, 4}}, {320, 200}};
    const Picture picture = Rig(context, scene, {.size = shot.size}).render(shot.camera);
    glm::dvec2 tallest(0);
    for (std::uint32_t i = 0; i < picture.samples.size(); ++i) {
        const glm::dvec3 at = positionAt(picture, shot, {i % 320, i / 320}) + app::toGlm(shot.camera.position);
        if (coverOf(picture.samples[i]) > 0 && std::abs(at.x - 4) > 1.1)
            tallest[at.x < 4 ? 0 : 1] = std::max(tallest[at.x < 4 ? 0 : 1], at.y);
    }
    EXPECT_NEAR(tallest.x, 0.25, 0.01);
    EXPECT_NEAR(tallest.y, 1, 0.01);
}

TEST_F(HabitatTest, AlignedPlantsGrowSquareToTheGround) {
    const Terrain slope = shapedTerrain({{0, 0}, {4, 4}}, [](double x, double z) { return 0.75 * x + 0 * z; });
    for (const float align : {0.0f, 1.0f}) {
        const Species upright{.density = 50,
                              .height = {1, 1},
                              .width = {0.05f, 0.05f},
                              .tipWidth = 1,
                              .lean = 0,
                              .droop = 0,
                              .align = align};
        const Scene scene = sceneOf({.ground = slope, .species = {upright}}, {.wind = {.strength = 0}});
        EXPECT_NEAR(plantsIn(scene.field).at(0).axis.x, -0.6 * align, 1e-4);
        const Shot shot{{.position = {2, 2, -6}, .lookAt = {2, 2, 0}}, {200, 200}};
        const Picture picture = Rig(context, scene, {.size = shot.size}).render(shot.camera);
        double farthest = 0;
        for (std::uint32_t i = 0; i < picture.samples.size(); ++i) {
            const glm::dvec3 at = positionAt(picture, shot, {i % 200, i / 200}) + app::toGlm(shot.camera.position);
            if (coverOf(picture.samples[i]) > 0) farthest = std::max(farthest, 0.8 * at.y - 0.6 * at.x);
        }
        EXPECT_NEAR(farthest, 0.8 + 0.2 * align, 0.02);
    }
}

TEST_F(HabitatTest, TheCanopyFollowsTheSameRulesAsTheBlades) {
    // Each takes away, or for the last turns red, the eastern half.
    const Species plain{.density = 40, .range = 200, .width = {0.2f, 0.2f}, .lean = 45, .dryness = 0};
    const std::vector<std::function<void(FieldDesc&, Species&)>> rules{
        [](FieldDesc&, Species& s) { s.habitat = {.layer = "ramp", .curve = {{0.49f, 1}, {0.5f, 0}}}; },
        [](FieldDesc&, Species& s) { s.habitat = {.cover = "land", .classes = {7}}; },
        [](FieldDesc&, Species& s) { s.habitat.altitude = {-9, 1}; },
        [](FieldDesc& field, Species&) { field.clearings[ClearingId{3}] = {Box{{30, 20}, {20, 50}}}; },
        [](FieldDesc&, Species& s) { s.colorLayer = "tint"; }};
    for (std::size_t i = 0; i < rules.size(); ++i) {
        FieldDesc desc{.ground = shapedTerrain({{0, 0}, {40, 40}}, [](double x, double) { return x / 20; }),
                       .layers = {{"ramp", Mask{2, 1, {0, 65535}}},
                                  {"land", ClassMap{{2, 1, {7, 9}}}},
                                  {"tint", Raster<Color>{4, 1, {{1, 1, 1}, {1, 1, 1}, {1, 0.2f, 1}, {1, 0.2f, 1}}}}},
                       .species = {plain}};
        rules[i](desc, desc.species[0]);
        const Scene scene = sceneOf(desc, {.clouds = {.cover = 0}});
        Rig rig(context, scene, {.size = {64, 64}, .sampling = Sampling::kCoverage});
        for (const float rangeScale : {1.0f, 0.01f}) {
            rig.stage.frame.detail.rangeScale = rangeScale;
            const Picture picture = rig.render({.position = {20, 40, 20}, .lookAt = {20, 0, 20}});
            EXPECT_EQ(meanCover(picture) > 0.2, rangeScale == 1);
            for (const std::uint32_t column : {6U, 20U, 44U, 58U}) {
                const glm::vec3 color = linearOf(picture.at(column, 32));
                EXPECT_EQ(color.g > color.r, column < 32)
                    << "rule " << i << ", range " << rangeScale << ", column " << column;
            }
        }
    }
}

TEST_F(HabitatTest, ThirtyTwoSpeciesMixInOneField) {
    FieldDesc desc{.ground = Terrain{.size = {32, 8}}, .species = {}};
    ClassMap stripes{{kMaxSpecies, 1, {}}};
    for (std::uint16_t i = 0; i < kMaxSpecies; ++i) {
        stripes.numbers.samples.push_back(i);
        const Color color{static_cast<float>(i % 2), static_cast<float>(1 - i % 2), 0};
        desc.species.push_back({.density = 200,
                                .habitat = {.cover = "stripes", .classes = {i}},
                                .height = {0.1f, 0.1f},
                                .width = {0.3f, 0.3f},
                                .lean = 45,
                                .rootColor = color,
                                .tipColor = color,
                                .dryness = 0});
    }
    desc.layers = {{"stripes", stripes}};
    const Scene scene = sceneOf(desc);
    for (const Plant& plant : plantsOnBoth(context, scene.field)) ASSERT_EQ(plant.species, std::floor(plant.root.x));
    const Picture picture =
        Rig(context, scene, {.size = {320, 40}}).render({.position = {16, 40, 4}, .lookAt = {16, 0, 4}, .fov = 5.725f});
    for (std::uint32_t i = 0; i < kMaxSpecies; ++i) {
        const glm::vec3 color = linearOf(picture.at(10 * i + 5, 20));
        EXPECT_EQ(color.r > color.g, i % 2 == 1) << i;
    }
}

TEST_F(HabitatTest, ASpeciesWithAMissingLayerGrowsNowhereAndIsReported) {
    for (const Species& species :
         {Species{.habitat = {.layer = "absent"}}, Species{.habitat = {.cover = "absent", .classes = {0}}},
          Species{.heightLayer = "absent"}}) {
        const Scene scene = sceneOf(flatField(400, species));
        ASSERT_EQ(scene.field.missingLayers().size(), 1);
        EXPECT_EQ(scene.field.missingLayers()[0].name, "absent");
        EXPECT_TRUE(plantsIn(scene.field).empty());
        EXPECT_EQ(scene.field.probe({1, 1}).density, 0);
        const Picture picture =
            Rig(context, scene).render({.position = {200, 30, 20}, .lookAt = {200, 0, 80}, .fov = 30});
        const glm::dvec3 color = meanColor(picture, 0, picture.rows);
        EXPECT_GT(color.r, color.g);
    }
}

}  // namespace
}  // namespace sward::test
