// Properties of where plants grow that agreement between CPU and GPU cannot show.
#include <rapidcheck.h>

#include <algorithm>
#include <set>

#include "core/shader.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"
#include "sward/scene.hpp"

namespace sward::test {
namespace {

double countOf(const std::vector<Plant>& plants) {
    return static_cast<double>(plants.size());
}

TEST(Placement, ReachesTheDensityAskedFor) {
    for (const float density : {0.02f, 0.7f, 33.3f, 2500.0f}) {
        const double side = std::sqrt(200000 / density);
        EXPECT_NEAR(countOf(plantsIn(Field(flatField(side, {.density = density})))), 200000, 1000) << density;
    }
    EXPECT_TRUE(plantsIn(Field(flatField(50, {.density = 0}))).empty());
}

TEST(Placement, DensityIsPerSquareMetreOfSurfaceUpToTheSlopeLimit) {
    const auto onSlope = [](double degrees) {
        const Terrain slope = shapedTerrain({{0, 0}, {20, 20}}, [&](double x, double z) {
            return (0.6 * x - 0.8 * z) * std::tan(glm::radians(degrees));
        });
        return countOf(
            plantsIn(Field({.ground = slope, .species = {{.density = 100, .habitat = {.slope = {0, 50}}}}})));
    };
    EXPECT_NEAR(onSlope(30), 40000 / std::cos(glm::radians(30.0)), 100);
    EXPECT_NEAR(onSlope(49.5), 40000 / std::cos(glm::radians(49.5)), 100);
    EXPECT_EQ(onSlope(50.5), 0);
}

TEST(Placement, DensityFollowsThePaintBetweenTexelCentres) {
    FieldDesc desc = flatField(40, {.density = 300, .habitat = {.layer = "ramp"}});
    desc.layers = {{"ramp", Mask{2, 1, {0, 65535}}}};
    const Field field(desc);
    for (int x = 0; x < 40; x += 2) {
        const double paint = std::clamp((x + 1 - 10) / 20.0, 0.0, 1.0);
        EXPECT_NEAR(countOf(plantsIn(field, {{x + 0.0, 0}, {x + 2.0, 40}})), 24000 * paint, paint == 0 ? 0 : 60) << x;
    }
}

TEST(Placement, CellsLeaveNoSeam) {
    const Field field(flatField(64, {.density = 100}));
    // Strips 10 cm wide hold as many plants on a border between cells as anywhere else.
    std::array<double, 40> strips{};
    for (const Plant& plant : plantsIn(field)) {
        for (const double at : {plant.root.x, plant.root.z})
            ++strips[static_cast<std::size_t>((at + 0.05) * 10) % strips.size()];
    }
    for (const double count : strips) EXPECT_NEAR(count, 2 * 409600.0 / strips.size(), 60);

    // And neighbouring cells share no pattern.
    std::set<std::pair<double, double>> spots;
    const std::vector<Plant> plants = plantsIn(field, {{0, 0}, {16, 16}});
    for (const Plant& plant : plants) spots.emplace(std::fmod(plant.root.x, 4), std::fmod(plant.root.z, 4));
    EXPECT_GE(spots.size(), plants.size() - 2);
}

TEST(Placement, EveryPrefixIsEvenlySpread) {
    for (const std::uint32_t seed : {0U, 1U, 0xdeadbeefU}) {
        std::array<int, 256> squares{};
        for (std::uint32_t rank = 0; rank < 20000; ++rank) {
            const glm::uvec2 square = shader::rankPoint(seed, rank) >> 28U;
            ++squares[square.y * 16 + square.x];
            // Random points would differ by about 50 at the end.
            const auto [least, most] = std::ranges::minmax(squares);
            ASSERT_LE(most - least, 1) << rank;
        }
    }
}

TEST(Placement, AHigherDensityAddsPlantsAndMovesNone) {
    const std::vector<Plant> few = plantsIn(Field(flatField(4, {.density = 90})));
    const std::vector<Plant> many = plantsIn(Field(flatField(4, {.density = 700})));
    ASSERT_EQ(few.size(), 1440);
    EXPECT_TRUE(std::equal(few.begin(), few.end(), many.begin()));
}

TEST(Placement, RegionsThatTileGiveEachPlantOnce) {
    const Field field(mixedField());
    std::size_t sum = 0;
    for (const Region& region : {Region{{-20, -20}, {1.5, 0}}, Region{{1.5, -20}, {30, 0}}, Region{{-20, 0}, {30, 30}}})
        sum += plantsIn(field, region).size();
    EXPECT_EQ(sum, plantsIn(field).size());
}

/// Saved scenes depend on this: a change here moves every user's plants.
TEST(Placement, OneFieldHasAFixedHash) {
    std::uint32_t hash = 0;
    for (const Plant& plant : plantsIn(Field(mixedField()))) {
        for (const double metres : {plant.root.x, plant.root.y, plant.root.z}) {
            hash =
                shader::swardHash(hash, static_cast<std::uint32_t>(std::lround(metres * shader::kSwardUnitsPerMetre)));
        }
        hash = shader::swardHash(hash, plant.bits + plant.species);
    }
    EXPECT_EQ(hash, 3524346600U);
}

TEST(Placement, NoRootIsOutsideATerrainOf33By17Metres) {
    const Field field({.ground = Terrain{.origin = {-1.25, 2.5}, .size = {33, 17}}, .species = {{.density = 200}}});
    const std::vector<Plant> plants = plantsIn(field);
    EXPECT_NEAR(countOf(plants), 33 * 17 * 200, 60);
    for (const Plant& plant : plants) ASSERT_TRUE(field.bounds().contains({plant.root.x, plant.root.z}));
}

TEST(Placement, RootsSitOnTheTrianglesOfAnyTerrain) {
    EXPECT_TRUE(rc::check([] {
        const auto within = [](int least, int most, double unit) {
            return *rc::gen::resize(100, rc::gen::inRange(least, most)) * unit;
        };
        Terrain terrain{
            .heights = {static_cast<std::uint32_t>(within(2, 40, 1)), static_cast<std::uint32_t>(within(2, 40, 1)), {}},
            .origin = {within(-600000, 600000, 10.01), within(-999, 999, 0.013)},
            .size = {within(20, 3000, 0.01), within(20, 3000, 0.01)}};
        const double base = within(-400, 4000, 1);
        const double relief = std::min(terrain.spacing().x, terrain.spacing().z);
        while (terrain.heights.samples.size() < std::size_t{terrain.heights.columns} * terrain.heights.rows) {
            terrain.heights.samples.push_back(static_cast<float>(base + within(0, 100, 0.01) * relief));
        }
        const Field field({.ground = terrain, .species = {{.density = 20, .habitat = {.slope = {0, 90}}}}});
        for (const Plant& plant : plantsIn(field)) {
            RC_ASSERT(std::abs(field.groundHeight({plant.root.x, plant.root.z}).value_or(1e9) - plant.root.y) < 0.0004);
        }
    }));
}

TEST(Placement, ItsOwnSinesAndAnglesMatchTheLibrarys) {
    for (int i = -2000; i < 2000; ++i) {
        const float turns = (static_cast<float>(i) + 0.5f) / 1000;
        const double angle = glm::radians(360.0 * turns);
        ASSERT_LT(distance(glm::dvec2(shader::turned(turns)), glm::dvec2(std::cos(angle), std::sin(angle))), 2e-6);
        ASSERT_NEAR(shader::degreesOf(shader::turned(turns)), 360 * glm::fract(turns), 0.001);
    }
}

TEST(Placement, TheMeadowHas3660000Blades) {
    double count = 0;
    loadScene(sourceFile("scenes/meadow.toml"))
        .field.scatter({{-80, -80}, {80, 80}},
                       [&](std::span<const Plant> plants) { count += static_cast<double>(plants.size()); });
    EXPECT_NEAR(count, 3.66e6, 36600);
}

}  // namespace
}  // namespace sward::test
