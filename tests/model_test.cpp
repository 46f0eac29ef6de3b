// Meshes on the screen: both rasterisers, their textures, their levels and their budget.
#include <glm/gtc/matrix_transform.hpp>

#include "support/guarded_allocator.hpp"
#include "support/models.hpp"
#include "support/rig.hpp"
#include "sward/model_file.hpp"

namespace sward::test {
namespace {

using ModelTest = GpuTest;
const Sky kStill{.wind = {.strength = 0}, .clouds = {.cover = 0}};

/// Blades, patches, cards, stones and a placed card that crosses the near plane.
FieldDesc everything() {
    FieldDesc field = mixedField();
    field.species[0].habitat = {};
    field.species[1] = {.density = 2, .range = 20, .height = {0.5f, 0.9f}, .model = "card"};
    field.species.push_back(
        {.density = 0.2f, .height = {0.3f, 0.7f}, .align = 1, .stiffness = kRigid, .model = "cube"});
    field.models = {cardModel(), cubeModel(), leafyPatch()};
    field.patches = NearPatches{.model = "patch", .range = 8};
    field.placedKinds = {{.model = "card"}};
    field.placed = {{.position = {-5.7, -0.5, -5.1}, .yaw = 40, .scale = 2.2f}};
    return field;
}

class SamplingTest : public GpuTest, public testing::WithParamInterface<Sampling> {};
INSTANTIATE_TEST_SUITE_P(Meshes, SamplingTest,
                         testing::Values(Sampling::kSingle, Sampling::kCoverage, Sampling::kMsaa));

TEST_P(SamplingTest, BothRasterisersDrawTheSameMeshes) {
    const Scene scene = sceneOf(everything());
    Rig rig(context, scene, {.sampling = GetParam()});
    const Picture computed = rig.render(kAcrossMixed, 2);
    const ViewStats stats = rig.stats();
    EXPECT_GT(std::min(stats.tuftsDrawn, stats.scatteredDrawn), 100);
    EXPECT_EQ(stats.placedDrawn, 1);

    app::SwardGrass hardware(rig.stage.renderer, rig.stage.viewDesc(Rasteriser::kHardware));
    const Picture drawn = rig.stage.render({kAcrossMixed, {160, 96}, 2}, hardware);
    EXPECT_EQ(hardware.view.stats().trianglesDrawn, stats.trianglesDrawn);
    EXPECT_NEAR(meanCover(drawn), meanCover(computed), 0.003);
    // With MSAA the two shade an edge's pixel at different points.
    EXPECT_LT(visiblyDifferent(drawn, computed), GetParam() == Sampling::kMsaa ? 0.1 : 0.02);
}

TEST_F(ModelTest, NoCacheHistoryOrCullingChangesThePicture) {
    const Scene scene = sceneOf(everything(), {.wind = {.strength = 2}});
    Rig rig(context, scene);
    const Picture first = rig.render(kAcrossMixed, 3);
    const std::uint64_t triangles = rig.stats().trianglesDrawn;
    rig.grass.culling = Culling::kOff;
    EXPECT_EQ(differingPixels(rig.render(kAcrossMixed, 3), first), 0);
    EXPECT_GT(rig.stats().trianglesDrawn, 2 * triangles);

    GuardedAllocator garbage(context.device(), std::byte{0xff});
    RigDesc desc{.renderer = {.cacheBytes = 0}, .device = context.deviceDesc()};
    desc.device->allocator = &garbage;
    Rig other(context, scene, desc);
    other.render({.position = {900, 5, 40}, .lookAt = {0, 0, 0}});
    other.render({.position = {10, 2, 12}, .lookAt = {0, 0, 0}});
    EXPECT_EQ(differingPixels(other.render(kAcrossMixed, 3), first), 0);
    EXPECT_TRUE(garbage.guardsIntact());
}

TEST_F(ModelTest, ScatteredMeshesStandWhereTheCpuSaysAndStonesNeverBend) {
    FieldDesc field = flatField(12, {.density = 0.4f, .height = {0.3f, 0.6f}, .stiffness = kRigid, .model = "cube"});
    field.models = {cubeModel()};
    Scene scene = sceneOf(field, {.wind = {.strength = 2}});
    const std::vector<Plant> plants = plantsOnBoth(context, scene.field);
    const Shot shot{{.position = {6, 40, 6}, .lookAt = {6, 0, 6}, .fov = 20}, {160, 160}};
    Rig rig(context, scene, {.size = shot.size});
    const Picture picture = rig.render(shot.camera);
    EXPECT_EQ(rig.stats().scatteredDrawn, plants.size());
    double area = 0;
    for (const Plant& plant : plants) area += plant.width * plant.width;
    EXPECT_NEAR(meanCover(picture) * 14.1 * 14.1, area, 0.25 * area);
    for (std::uint32_t i = 0; i < picture.samples.size(); ++i) {
        if (app::coverOf(picture.samples[i]) == 0) continue;
        const glm::dvec3 at = positionAt(picture, shot, {i % 160, i / 160}) + app::toGlm(shot.camera.position);
        ASSERT_TRUE(std::ranges::any_of(
            plants,
            [&](const Plant& plant) {
                const glm::dvec3 p = rotate(glm::dmat4(1), glm::radians(double{plant.yaw}), {0, 1, 0}) *
                                     glm::dvec4(at - app::toGlm(plant.root), 0);
                return std::max({std::abs(p.x), std::abs(p.z), std::abs(p.y - plant.height / 2)}) <
                       plant.height / 2 + 0.002;
            }))
            << at.x << " " << at.y << " " << at.z;
    }

    rig.stage.frame.sky.clouds.cover = 0;
    EXPECT_EQ(differingPixels(rig.render(shot.camera, 0), rig.render(shot.camera, 0.4)), 0);
    field.species[0].stiffness = 1;
    scene.field.setSpecies(0, field.species[0]);
    EXPECT_GT(differingPixels(rig.render(shot.camera, 0), rig.render(shot.camera, 0.4)), 100);
}

TEST_F(ModelTest, CutLeavesKeepTheirCoverAndColourAtEveryDistance) {
    FieldDesc field{.species = {}, .models = {cardModel()}, .placedKinds = {{.model = "card", .range = 9000}}};
    for (std::uint32_t i = 0; i < 128 * 128; ++i)
        field.placed.push_back({.id = PlacedId{i}, .position = {i % 128 - 63.5, 500 + std::floor(i / 128.0), 0}});
    const Scene scene = sceneOf(
        field, {.sunDirection = {0, 0, 1}, .hazeDistance = 1e9, .wind = {.strength = 0}, .clouds = {.cover = 0}});
    for (const Sampling sampling : {Sampling::kSingle, Sampling::kCoverage}) {
        Rig rig(context, scene, {.size = {64, 64}, .sampling = sampling});
        for (const double metres : {0.25, 1.0, 3.0, 10.0, 40.0, 140.0}) {
            const Picture picture = rig.render({.position = {0.5, 564.5, metres}, .lookAt = {0.5, 564.5, 0}});
            EXPECT_NEAR(meanCover(picture), 0.25, 0.035) << metres << " " << static_cast<int>(sampling);
            // Holes are magenta.
            for (const app::Pixel& pixel : picture.samples) {
                if (app::coverOf(pixel) < 0.9f) continue;
                ASSERT_GT(linearOf(pixel).g, 1.3f * linearOf(pixel).r) << metres;
            }
        }
    }
}

TEST_F(ModelTest, CoarseLevelsHaveFewTrianglesAndTheSameCover) {
    FieldDesc field{.species = {}, .models = {growTrees()}, .placedKinds = {{.model = "trees", .range = 9000}}};
    for (std::uint32_t i = 0; i < 16; ++i)
        field.placed.push_back({.id = PlacedId{i},
                                .variant = i,
                                .position = {12.0 * (i % 4) - 18, 480.0 + 11 * std::floor(i / 4.0), 0},
                                .yaw = 50.0f * static_cast<float>(i)});
    const Scene scene = sceneOf(field, kStill);
    Rig rig(context, scene, {.size = {128, 128}, .sampling = Sampling::kCoverage});
    for (const double metres : {80, 300}) {
        const SceneCamera camera{.position = {0, 500, metres}, .lookAt = {0, 500, 0}};
        rig.stage.frame.detail = {.curveError = 1e-5f};
        const double full = meanCover(rig.render(camera));
        const std::uint64_t triangles = rig.stats().trianglesDrawn;
        rig.stage.frame.detail = {};
        EXPECT_NEAR(meanCover(rig.render(camera)) / full, 1, metres < 100 ? 0.1 : 0.2) << metres;
        EXPECT_LT(rig.stats().trianglesDrawn, triangles / 6) << metres;
    }
}

TEST_F(ModelTest, OverBudgetTheFarMeshesGoAndAreCounted) {
    FieldDesc field = flatField(60, {.density = 4, .range = 60, .height = {0.2f, 0.2f}, .model = "cube"});
    field.models = {cubeModel()};
    const Scene scene = sceneOf(field, kStill);
    GuardedAllocator guarded(context.device(), std::byte{0xa5});
    RigDesc desc{.device = context.deviceDesc()};
    desc.device->allocator = &guarded;
    Rig rig(context, scene, desc);
    rig.stage.frame.shown = Tier::kScattered;
    const Shot shot{{.position = {30, 1.5, 0}, .lookAt = {30, 0, 4}}, desc.size};
    const Picture all = rig.render(shot.camera);
    EXPECT_EQ(rig.stats().meshesRefused, 0);
    for (const auto& [meshes, triangles] : {std::pair{2000U, 1U << 20U}, {1U << 20U, 20000U}, {0U, 0U}}) {
        ViewDesc view = rig.stage.viewDesc(Rasteriser::kCompute);
        view.maxMeshes = meshes;
        view.maxTriangles = triangles;
        app::SwardGrass tight(rig.stage.renderer, view);
        const Picture thinned = rig.stage.render(shot, tight);
        const ViewStats stats = tight.view.stats();
        EXPECT_EQ(differingPixels(rig.stage.render(shot, tight), thinned), 0);
        EXPECT_LE(stats.scatteredDrawn, meshes);
        EXPECT_LE(stats.trianglesDrawn, triangles);
        EXPECT_EQ(stats.meshesConsidered + stats.meshesRefused, rig.stats().meshesConsidered);
        EXPECT_GT(stats.meshesRefused, 2000);
        EXPECT_EQ(meanColor(thinned, 48, 96) == meanColor(all, 48, 96), meshes > 0);
        EXPECT_TRUE(guarded.guardsIntact());
    }
}

TEST_F(ModelTest, APlacedMeshCastsItsShadowWithEitherRasteriser) {
    Scene scene =
        sceneOf({.species = {},
                 .models = {cardModel()},
                 .placedKinds = {{.model = "card"}},
                 .placed = {{.position = {100, 0, 100}, .scale = 8}}},
                {.sunDirection = {0, 1, 1}, .ambientColor = {}, .wind = {.strength = 0}, .clouds = {.cover = 0}});
    scene.shadows = true;
    const SceneCamera behind{.position = {100, 7, 96}, .lookAt = {100, 0, 96}};
    for (const bool atomics : {true, false}) {
        RigDesc desc{.size = {48, 48}, .rasteriser = Rasteriser::kAuto, .device = context.deviceDesc()};
        desc.device->enabled.int64Atomics = atomics;
        Rig rig(context, scene, desc);
        const double shaded = meanColor(rig.render(behind), 0, 48).r;
        rig.stage.frame.shown = Tier::kNone;
        EXPECT_NEAR(shaded / meanColor(rig.render(behind), 0, 48).r, 0.75, 0.05);
    }
}

TEST(ModelChecks, ABrokenOrEmptyModelIsRefusedByName) {
    const auto refusal = [](const std::function<void(Model&, ModelPart&)>& harm, const std::string& cause) {
        Model model = cardModel();
        harm(model, model.variants[0].levels[0].parts[0]);
        EXPECT_THAT([&] { Field({.models = {model}}); }, refusesWith("model \"card\": " + cause));
    };
    refusal([](Model& model, ModelPart&) { model.variants.clear(); }, "the number of variants");
    refusal([](Model&, ModelPart& part) { part.indices.clear(); }, "the number of triangles");
    refusal([](Model&, ModelPart& part) { part.indices[1] = 9; }, "has an index past the end");
    refusal([](Model&, ModelPart& part) { part.indices.pop_back(); }, "has a part whose indices");
    refusal([](Model&, ModelPart& part) { part.material = 1; }, "has a part whose material");
    refusal([](Model&, ModelPart& part) { part.vertices[0].position[1] = NAN; }, "positions");
    refusal([](Model&, ModelPart& part) { part.indices = {0, 1, 1}; }, "it is empty");
    refusal([](Model& model,
               ModelPart&) { model.materials[0].texture = std::make_shared<Raster<Texel>>(Raster<Texel>{1, 1, {{}}}); },
            "it is empty");
    EXPECT_THAT([] { Field({.species = {{.model = "oak"}}, .models = {cubeModel()}}); },
                refusesWith("species.0.model is \"oak\", but the models are: \"cube\""));
}

}  // namespace
}  // namespace sward::test
