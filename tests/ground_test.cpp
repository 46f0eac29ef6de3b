// Heightfields: their triangles, their holes, and those that come as tiles or in the host's image.
#include <set>

#include "host/upload.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

using GroundTest = GpuTest;

double bumps(double x, double z) {
    return 0.3 * std::sin(1.7 * x) * std::cos(1.3 * z) + 0.02 * x;
}

TEST_F(GroundTest, RootsSitOnTheDrawnTrianglesOfEachDiagonal) {
    // One raised sample in the middle of four squares. A square's middle is half as high if its diagonal meets it.
    const std::vector<std::pair<Diagonal, std::array<double, 4>>> cases{
        {Diagonal::kMain, {1, 0, 0, 1}}, {Diagonal::kAnti, {0, 1, 1, 0}}, {Diagonal::kAlternating, {1, 1, 1, 1}}};
    for (const auto& [diagonal, middles] : cases) {
        Scene scene = sceneOf({.ground = Terrain{{3, 3, {0, 0, 0, 0, 2, 0, 0, 0, 0}}, {-3, 1}, {10, 10}, diagonal},
                               .species = {{.density = 200}}});
        for (int i = 0; i < 4; ++i)
            EXPECT_EQ(scene.field.groundHeight({i % 2 == 0 ? -0.5 : 4.5, i < 2 ? 3.5 : 8.5}),
                      middles.at(static_cast<std::size_t>(i)));
        for (const Plant& plant : plantsOnBoth(context, scene.field))
            ASSERT_NEAR(scene.field.groundHeight({plant.root.x, plant.root.z}).value_or(9), plant.root.y, 3e-4);

        Rig rig(context, scene);
        rig.stage.frame.densityScale = 0;
        const Shot shot{{.position = {2, 7, 6}, .lookAt = {2, 0, 6}}, RigDesc{}.size};
        const Picture picture = rig.render(shot.camera);
        for (std::uint32_t i = 0; i < picture.samples.size(); i += 7) {
            const glm::dvec3 at = positionAt(picture, shot, {i % picture.columns, i / picture.columns}) +
                                  app::toGlm(shot.camera.position);
            ASSERT_NEAR(scene.field.groundHeight({at.x, at.z}).value_or(9), at.y, 1e-3);
        }
    }
}

TEST_F(GroundTest, NothingGrowsOrIsDrawnInAHoleAcrossACellBorder) {
    Terrain terrain{.size = {8, 8}, .holes = {16, 16, std::vector<std::uint16_t>(256)}};
    for (const std::size_t texel : {7U * 16 + 7, 7U * 16 + 8, 8U * 16 + 7, 8U * 16 + 8})
        terrain.holes.samples[texel] = 65535;
    const Scene scene = sceneOf({.ground = terrain, .species = {{.density = 1000, .height = {0.02f, 0.02f}}}});
    const std::vector<Plant> plants = plantsOnBoth(context, scene.field);
    EXPECT_NEAR(static_cast<double>(plants.size()), 63000, 20);
    for (const Plant& plant : plants)
        ASSERT_FALSE((Region{{3.5, 3.5}, {4.5, 4.5}}.contains({plant.root.x, plant.root.z})));
    EXPECT_EQ(scene.field.probe({3.51, 4.49}).ground, std::nullopt);
    EXPECT_EQ(scene.field.probe({3.49, 4.49}).density, 1000);

    const Picture picture = Rig(context, scene).render({.position = {4, 3, 4}, .lookAt = {4, 0, 4}});
    EXPECT_EQ(picture.at(80, 48).nearness, 0);
    EXPECT_GT(picture.at(40, 48).nearness, 0);
}

TEST_F(GroundTest, NothingGrowsOrIsDrawnRoundASampleWithNoData) {
    Terrain terrain =
        shapedTerrain({{0, 0}, {9, 9}}, [](double x, double z) { return x == 4 && z == 5 ? NAN : 0.1 * x; });
    const Scene scene = sceneOf({.ground = terrain, .species = {{.density = 500, .height = {0.02f, 0.02f}}}});
    const std::vector<Plant> plants = plantsOnBoth(context, scene.field);
    EXPECT_NEAR(static_cast<double>(plants.size()), 77 * 500 * std::hypot(1, 0.1), 60);
    for (const Plant& plant : plants) {
        ASSERT_FALSE((Region{{3, 4}, {5, 6}}.contains({plant.root.x, plant.root.z})));
        ASSERT_NEAR(plant.root.y, 0.1 * plant.root.x, 3e-4);
    }
    EXPECT_EQ(scene.field.groundHeight({3.1, 5.9}), std::nullopt);
    const Picture picture = Rig(context, scene).render({.position = {4, 6, 5}, .lookAt = {4, 0, 5}});
    EXPECT_EQ(picture.at(80, 48).nearness, 0);
    EXPECT_GT(meanColor(picture, 0, 20).r, 0.01);
}

TEST_F(GroundTest, AFieldIsAsFineAndAsSteady6000KilometresOut) {
    std::vector<glm::dvec3> colors;
    std::vector<double> changes;
    // Patterns repeat every 2^18 m, so these have the same clumps and gusts.
    for (const double at : {0.0, 23.0 * 262144, -23.0 * 262144}) {
        const Scene scene =
            sceneOf({.ground = shapedTerrain({{at - 20, at - 20}, {at + 20, at + 20}},
                                             [&](double x, double z) { return bumps(x - at, z - at); })});
        Rig rig(context, scene, {.size = {320, 200}, .sampling = Sampling::kCoverage});
        const Shot shot{{.position = {at, 1.5, at}, .lookAt = {at + 3, 0, at + 1}}};
        const Picture picture = rig.render(shot.camera);
        colors.push_back(meanColor(picture, 0, picture.rows));
        changes.push_back(visiblyDifferent(rig.render(shot.moved({0, 0, 0.001}).camera), picture));
    }
    for (const std::size_t far : {1U, 2U}) {
        EXPECT_NEAR(colors[far].g / colors[0].g, 1, 0.02);
        EXPECT_NEAR(changes[far] / changes[0], 1, 0.2);
    }
}

class TileTest : public GpuTest {
protected:
    /// Tiles of 10 m, which cut through cells.
    TiledTerrain tiled{.origin = {-13, -7},
                       .columns = 3,
                       .rows = 2,
                       .tileSize = 10,
                       .heightSamples = 11,
                       .maskTexels = 2,
                       .supply = [this](GridIndex index) { return supply(index); }};
    std::vector<GridIndex> asked;
    std::function<void(GridIndex, std::shared_ptr<Tile>&)> alter = [](GridIndex, auto&) {};

private:
    std::shared_ptr<const Tile> supply(GridIndex index) {
        asked.push_back(index);
        const Point2 corner{-13.0 + 10 * index.column, -7.0 + 10 * index.row};
        auto tile =
            std::make_shared<Tile>(Tile{shapedTerrain({corner, {corner.x + 10, corner.z + 10}}, bumps).heights});
        alter(index, tile);
        return tile;
    }
};

TEST_F(TileTest, TilesGrowTheSamePlantsAsOneTerrain) {
    const auto rootsOf = [](const std::vector<Plant>& plants) {
        std::set<std::array<double, 3>> roots;
        for (const Plant& plant : plants) roots.insert({plant.root.x, plant.root.y, plant.root.z});
        return roots;
    };
    const std::vector<Species> species{{.density = 40}};
    const Field field({.ground = tiled, .species = species});
    const Field whole({.ground = shapedTerrain(tiled.region(), bumps), .species = species});
    EXPECT_EQ(rootsOf(plantsOnBoth(context, field)), rootsOf(plantsIn(whole)));
    EXPECT_EQ(field.groundHeight({-3, 3.25}), whole.groundHeight({-3, 3.25}));
    EXPECT_EQ(field.groundHeight({17.01, 0}), std::nullopt);
    EXPECT_EQ(asked.size(), 6);
}

TEST_F(TileTest, AVastWorldIsAskedOnlyForTheTilesInRange) {
    tiled.columns = tiled.rows = 100000;
    const Field field({.ground = tiled, .species = {{.density = 5, .range = 20}}});
    Renderer renderer(context.deviceDesc(), field, kDraft);
    std::vector<std::uint64_t> bytes;
    for (int step = 0; step < 100; ++step) {
        const Viewer viewer{{500000 + 2.0 * step, 10000, 300000}};
        FrameId id{};
        context.run(
            [&](const gpu::Commands& commands) { id = renderer.update(commands.get(), {.viewers = {&viewer, 1}}); });
        renderer.frameCompleted(id);
        bytes.push_back(renderer.stats().deviceBytes);
    }
    // A strip 250 m by 50 m, each tile once.
    EXPECT_THAT(asked.size(), testing::AllOf(testing::Gt(100), testing::Lt(160)));
    EXPECT_THAT(bytes, testing::Each(bytes.front()));
}

TEST_F(TileTest, ALateTileGrowsOnceItIsReported) {
    bool arrived = false;
    alter = [&](GridIndex index, auto& tile) { tile = arrived || index.column > 0 ? tile : nullptr; };
    Scene scene = sceneOf({.ground = tiled, .species = {{.density = 60}}});
    Rig rig(context, scene);
    const double before = meanCover(rig.render(kAcrossMixed));
    EXPECT_EQ(scene.field.groundHeight({-5, 0}), std::nullopt);
    arrived = true;
    scene.field.reload({{-13, -7}, {-3, 13}});
    rig.stage.reloadGround();
    const Picture after = rig.render(kAcrossMixed);
    EXPECT_GT(meanCover(after), before + 0.03);
    EXPECT_EQ(differingPixels(after, Rig(context, scene).render(kAcrossMixed)), 0);
}

TEST_F(TileTest, ATilesOwnMasksStandInForTheFields) {
    alter = [](GridIndex index, auto& tile) {
        if (index == GridIndex{0, 0}) tile->layers = {{"paint", Mask{1, 1, {0}}}};
        if (index == GridIndex{1, 0}) tile->holes = {2, 1, {65535, 0}};
    };
    const Field field({.ground = tiled,
                       .layers = {{"paint", Mask{1, 1, {65535}}}},
                       .species = {{.density = 20, .habitat = {.layer = "paint"}}}});
    for (const Plant& plant : plantsOnBoth(context, field)) ASSERT_TRUE(plant.root.x >= 2 || plant.root.z >= 3);
    EXPECT_EQ(field.probe({-5, 0}).density, 0);
    EXPECT_EQ(field.probe({2.1, 0}).density, 20);
}

TEST_F(TileTest, AWrongTileIsRefusedAndTheRendererGoesOn) {
    alter = [](GridIndex index, auto& tile) { tile->heights.rows -= index.column; };
    const Field field({.ground = tiled});
    Renderer renderer(context.deviceDesc(), field, kDraft);
    const Viewer viewer{};
    context.run([&](const gpu::Commands& commands) {
        const auto update = [&] { return renderer.update(commands.get(), {.viewers = {&viewer, 1}}); };
        EXPECT_THAT(update, refusesWith("tile 1, 0: heights must have"));
        alter = [](GridIndex, auto&) {};
        EXPECT_EQ(update(), FrameId{1});
    });
}

class HeightImageTest : public GpuTest {
protected:
    /// The image holds (height - 1) / 2.
    [[nodiscard]] HeightImage upload(const Raster<float>& heights) {
        std::vector<float> texels = heights.samples;
        for (float& texel : texels) texel = (texel - 1) / 2;
        image = app::uploadImage(context, {heights.columns, heights.rows}, VK_FORMAT_R32_SFLOAT,
                                 std::as_bytes(std::span(texels)));
        return {{image.view()}, 2, 1, {-5, 5}};
    }

    gpu::Image image;
};

TEST_F(HeightImageTest, GivesTheSamePictureAsTheSamples) {
    FieldDesc desc = mixedField();
    auto& terrain = std::get<Terrain>(desc.ground);
    terrain.diagonal = Diagonal::kAlternating;
    terrain.heights.samples[8 * terrain.heights.columns + 12] = NAN;
    for (float& height : terrain.heights.samples) height = std::round(height * 1024) / 1024;
    const Scene scene = sceneOf(desc);
    const Picture picture = Rig(context, scene).render(kAcrossMixed);
    for (const std::uint64_t cacheBytes : {0U, 1U << 24U}) {
        Rig rig(context, scene, {.renderer = {.cacheBytes = cacheBytes, .heights = upload(terrain.heights)}});
        EXPECT_LT(visiblyDifferent(rig.render(kAcrossMixed), picture), 0.01);
    }
    // It is the image that is read: sunk, its plants are under the host's ground.
    HeightImage sunk = upload(terrain.heights);
    sunk.offset = -1;
    EXPECT_LT(meanCover(Rig(context, scene, {.renderer = {.heights = sunk}}).render(kAcrossMixed)), 0.05);
}

TEST_F(HeightImageTest, NeedsNoSamplesExceptForQueries) {
    Terrain terrain = shapedTerrain({{0, 0}, {40, 40}}, bumps);
    const HeightImage heights = upload(terrain.heights);
    terrain.heights.samples.clear();
    Field field({.ground = terrain, .species = {{.density = 100}}});
    EXPECT_THAT([&] { return field.probe({1, 1}); }, refusesWith("has no samples"));
    EXPECT_THAT([&] { Renderer(context.deviceDesc(), field); }, refusesWith("has no samples"));

    Renderer renderer(context.deviceDesc(), field, {.heights = heights, .finesse = Finesse::kDraft});
    const Viewer viewer{{20, 2, 20}};
    const auto cellsScattered = [&] {
        FrameId frame{};
        context.run(
            [&](const gpu::Commands& commands) { frame = renderer.update(commands.get(), {.viewers = {&viewer, 1}}); });
        renderer.frameCompleted(frame);
        return renderer.stats().cellsScattered;
    };
    EXPECT_EQ(cellsScattered(), 100);
    field.reload({{18, 18}, {18, 18}});
    EXPECT_EQ(cellsScattered(), 1);
}

}  // namespace
}  // namespace sward::test
