// Trails, lasting marks and local winds, as they are drawn.
#include "support/models.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

using app::toGlm;
using MarksPictureTest = GpuTest;

const Sky kCalm{.wind = {.strength = 0}, .clouds = {.cover = 0}};
const Species kUpright{
    .density = 300, .height = {0.5f, 0.5f}, .width = {0.02f, 0.02f}, .lean = 3, .droop = 10, .clumping = 0};

SceneCamera above(Point3 point, double metres = 3) {
    return {.position = {point.x, point.y + metres, point.z}, .lookAt = point};
}

/// The mean distance along `up` from a point to the plants that a picture shows within a radius of it.
double plantHeightNear(Rig& rig, const SceneCamera& camera, double radius, double time = 0) {
    const Picture picture = rig.render(camera, time);
    const glm::dvec3 back = toGlm(camera.position) - toGlm(camera.lookAt);
    double sum = 0;
    double count = 1e-9;
    for (std::uint32_t i = 0; i < picture.samples.size(); ++i) {
        if (app::coverOf(picture.samples[i]) == 0) continue;
        const glm::dvec3 point = back + positionAt(picture, {camera, {160, 96}}, {i % 160, i / 160});
        const double height = dot(point, normalize(back));
        if (length(point - normalize(back) * height) > radius) continue;
        sum += height;
        ++count;
    }
    return sum / count;
}

void lower(Field& field, const Cuboid& body, double time = 0) {
    const Collider collider{.body = body};
    field.advance(time, {&collider, 1});
}

TEST_F(MarksPictureTest, ASphereBendsBladesAlikeAtAnyDistanceFromTheOrigin) {
    Scene scene =
        sceneOf({.ground = Terrain{.origin = {-10, -10}, .size = {5100, 5100}}, .species = {kUpright}}, kCalm);
    Rig rig(context, scene);
    std::vector<double> heights;
    for (const double at : {0.0, 30.0, 5000.0}) {
        const SceneCamera camera = above({at, 0, at}, 2);
        EXPECT_GT(plantHeightNear(rig, camera, 0.3), 0.18);
        const Collider ball{ColliderId{heights.size()}, Sphere{{at, 0.4, at}, 0.4}};
        scene.field.advance(0, {&ball, 1});
        heights.push_back(plantHeightNear(rig, camera, 0.3));
    }
    EXPECT_LT(heights[0], 0.1);
    EXPECT_THAT(heights, testing::Each(testing::DoubleNear(heights[0], 0.012)));
}

TEST_F(MarksPictureTest, TheyNeverDependOnWhatARendererHasSeenAndLeaveNothingOnceGone) {
    FieldDesc desc = mixedField();
    desc.marks = {100'000, 200'000};
    Scene scene = sceneOf(desc);
    Rig rig(context, scene);
    const Picture untouched = rig.render(kAcrossMixed, 100);
    const std::uint64_t bytes = rig.stage.renderer.stats().deviceBytes;
    scene.field.advance(0);
    rig.render(kAcrossMixed);
    EXPECT_EQ(rig.stage.renderer.stats().uploadBytes, 0);
    EXPECT_EQ(rig.stage.renderer.stats().deviceBytes, bytes);

    // Some steps are drawn, some from far away, one is discarded, and more are missed than the journal holds.
    for (int step = 0; step < 120; ++step) {
        const double x = -5 + 0.08 * step;
        lower(scene.field, {{x, 0.3, 2 * std::sin(0.3 * step)}, {1, 1.5, 1}}, 0.05 * step);
        if (step % 10 == 0) scene.field.treat({Circle{{x, -3}}}, step % 20 == 0 ? Treatment(Cut{}) : Scorch{});
        if (step < 8 || step > 112) rig.render(step % 4 == 3 ? above({900, 0, 900}) : kAcrossMixed, 0.05 * step);
        if (step != 115) continue;
        lower(scene.field, {{-3, 0.3, -2}}, 0.05 * step);
        const Viewer viewer{};
        rig.stage.renderer.frameDiscarded(abandonedFrame(context, [&](const gpu::Commands& commands) {
            return rig.stage.renderer.update(commands.get(), {.viewers = {&viewer, 1}});
        }));
    }
    const Picture worn = rig.render(kAcrossMixed, 6);
    Scene copy = sceneOf(desc);
    copy.field.advance(0.05 * 119);
    copy.field.loadMarks(scene.field.saveMarks());
    EXPECT_EQ(differingPixels(worn, Rig(context, copy).render(kAcrossMixed, 6)), 0);
    EXPECT_GT(visiblyDifferent(rig.render(kAcrossMixed, 100), untouched), 0.03);

    scene.field.treat({Circle{{}, 100}}, Regrow{});
    scene.field.advance(100);
    rig.render(kAcrossMixed, 100);
    EXPECT_EQ(differingPixels(rig.render(kAcrossMixed, 100), untouched), 0);
}

TEST_F(MarksPictureTest, LastingMarksShowInTheCanopyAsTheBladesDo) {
    Scene scene = sceneOf(flatField(400, {.density = 500, .range = 40, .dryness = 0}), kCalm);
    Rig rig(context, scene, {.sampling = Sampling::kCoverage});
    const SceneCamera near{.position = {200, 12, 212}, .lookAt = {200, 0, 200}, .fov = 15};
    const SceneCamera far{.position = {200, 120, 320}, .lookAt = {200, 0, 200}, .fov = 1.5f};
    const auto green = [&](const SceneCamera& camera) { return meanColor(rig.render(camera), 0, 96).g; };
    const glm::dvec2 whole{green(near), green(far)};
    EXPECT_EQ(rig.stats().bladesDrawn(), 0);
    for (const Treatment& treatment : std::vector<Treatment>{Flatten{{0, -1}}, Cut{}, Scorch{}}) {
        scene.field.treat({Circle{{200, 200}, 12}}, Regrow{});
        scene.field.treat({Circle{{200, 200}, 10}}, treatment);
        const glm::dvec2 change = glm::dvec2(green(near), green(far)) / whole;
        EXPECT_GT(std::abs(change.y - 1), 0.05) << treatment.index();
        EXPECT_NEAR(change.x, change.y, 0.15) << treatment.index();
    }
}

TEST_F(MarksPictureTest, ScatteredMeshesTuftsAndBushesGiveWayAndTreesAndStonesDoNot) {
    ModelPart reed;
    addQuad(reed, {-0.1f, 0, 0}, {0.2f, 0, 0}, {0, 1, 0.1f}, 4);
    ModelPart tufts;
    forEachInDisc(0.1f, [&](glm::vec3 root) { addQuad(tufts, root, {0.05f, 0, 0}, {0, 0.5f, 0.05f}, 3); });
    FieldDesc desc = flatField(40, kUpright);
    desc.models = {modelOf("reed", reed), modelOf("tufts", tufts), cubeModel()};
    desc.species.push_back({.density = 30, .height = {0.5f, 0.5f}, .model = "reed"});
    desc.patches = NearPatches{"tufts"};
    desc.placedKinds = {{.model = "reed", .stiffness = 3}, {.model = "cube", .stiffness = kRigid}};
    desc.placed = {{PlacedId{1}, 0, 0, {10, 0, 10}},
                   {.id = PlacedId{2}, .position = {20, 0, 10}, .scale = 4},
                   {PlacedId{3}, 1, 0, {30, 0, 10}}};
    Scene scene = sceneOf(desc, kCalm);
    Rig rig(context, scene);
    const auto left = [&](Tier tier, Point3 at) {
        rig.stage.frame.shown = tier;
        const double before = plantHeightNear(rig, above(at, 5), 1);
        lower(scene.field, {{at.x, 0.5, at.z}, {4, 1, 4}});
        EXPECT_GT(before, 0.2);
        const double after = plantHeightNear(rig, above(at, 5), 1);
        scene.field.advance(-1);
        return after / before;
    };
    EXPECT_LT(left(Tier::kScattered, {20, 0, 20}), 0.4);
    EXPECT_LT(left(Tier::kPatches, {20, 0, 20}), 0.4);
    EXPECT_LT(left(Tier::kPlaced, {10, 0, 10}), 0.8);
    EXPECT_EQ(left(Tier::kPlaced, {20, 0, 10}), 1);
    EXPECT_EQ(left(Tier::kPlaced, {30, 0, 10}), 1);

    // Short blades stand in for mown tufts and meshes.
    scene.field.treat({Circle{{20, 20}, 3}}, Cut{0.1f});
    rig.stage.frame.shown = Tier::kAll;
    EXPECT_NEAR(plantHeightNear(rig, above({20, 0, 20}), 1), 0.06, 0.04);
}

TEST_F(MarksPictureTest, GroundThatFacesSidewaysOrDownTakesTrailsToo) {
    for (const glm::dvec3 up : {glm::dvec3(0, 0, 1), glm::dvec3(-1, 0, 0), glm::dvec3(0, -1, 0)}) {
        const glm::dvec3 along(up.y, up.z, up.x);
        const glm::dvec3 middle(7, 7, 7);
        TriangleMesh triangle{.indices = {0, 1, 2}};
        for (const glm::dvec2 corner : {glm::dvec2(-4, -3), glm::dvec2(4, -3), glm::dvec2(0, 4)})
            triangle.positions.push_back(app::toPoint(middle + along * corner.x + cross(up, along) * corner.y));
        Scene scene = sceneOf({.ground = MeshGround{triangle, app::toPoint(up)}, .species = {kUpright}}, kCalm);
        Rig rig(context, scene);
        const SceneCamera camera{.position = app::toPoint(middle + 3.0 * up), .lookAt = app::toPoint(middle)};
        EXPECT_GT(plantHeightNear(rig, camera, 0.5), 0.18);
        lower(scene.field, {app::toPoint(middle + up), {2, 2, 2}});
        EXPECT_LT(plantHeightNear(rig, camera, 0.5), 0.1);
    }
}

TEST_F(MarksPictureTest, BlastsAndWashBowGrassOnlyWhereAndWhileTheyBlow) {
    const Scene scene = sceneOf(flatField(40, kUpright), kCalm);
    Rig rig(context, scene);
    const double still = plantHeightNear(rig, above({23, 0, 20}), 0.5);
    const auto height = [&](const LocalWind& wind, double time) {
        rig.stage.frame.localWinds = {&wind, 1};
        return plantHeightNear(rig, above({23, 0, 20}), 0.5, time) / still;
    };
    const LocalWind blast{LocalWindKind::kBlast, {20, 0, 20}, 10, 1, 5};
    EXPECT_EQ(height(blast, 5.1), 1);
    EXPECT_LT(height(blast, 5.25), 0.7);
    EXPECT_EQ(height(blast, 8), 1);
    EXPECT_LT(height({.position = {20, 2, 20}, .strength = 2}, 0), 0.8);
    EXPECT_EQ(height({.position = {20, 12, 20}}, 0), 1);

    const std::vector<LocalWind> many(kMaxLocalWinds + 1);
    rig.stage.frame.localWinds = many;
    EXPECT_THAT([&] { rig.render(above({})); }, refusesWith("localWinds' number"));
}

}  // namespace
}  // namespace sward::test
