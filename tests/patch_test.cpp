// Near patches: where they lie, what they hide, and how they meet the other layers.
#include "core/patch_grid.hpp"
#include "support/models.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

const Sky kCalmSky{.wind = {.strength = 0}, .clouds = {.cover = 0}};

/// Blades that lie over and hide the ground as the leafy patch does.
const Species kLowLeaves{.density = 900,
                         .height = {0.1f, 0.1f},
                         .width = {0.12f, 0.12f},
                         .tipWidth = 1,
                         .lean = 45,
                         .droop = 60,
                         .clumping = 0,
                         .selfShadow = 0};

/// Level, then a bank 2 m high from x = 3 to 5, and level again, with a hole and a path.
FieldDesc bankedField() {
    Terrain terrain =
        shapedTerrain({{-14, -14}, {14, 14}}, [](double x, double z) { return std::clamp(x - 3, 0.0, 2.0) + 0.1 * z; });
    terrain.holes = {56, 56, std::vector<std::uint16_t>(56 * 56)};
    terrain.holes.samples[16 * 56 + 16] = 65535;
    return {.ground = terrain,
            .species = {kLowLeaves},
            .clearings = {{ClearingId{}, {Path{{{-14, 6}, {0, 7}}, 0.3}}}},
            .models = {leafyPatch({1, 0, 0})},
            .patches = NearPatches{.model = "patch"}};
}

class PatchTest : public GpuTest {
protected:
    /// From high above, as a viewer at `viewer` would have it drawn.
    struct Overhead {
        Overhead(const app::Context& context, const Scene& scene, Point3 at, double across, std::uint32_t pixels)
            : shot{{.position = {at.x, 400, at.z},
                    .lookAt = {at.x, 0, at.z},
                    .fov = static_cast<float>(glm::degrees(across / 400))},
                   {pixels, pixels}},
              viewer{at, 400},
              rig(context, scene, {.size = shot.size, .maxBlades = 1U << 21U}) {
            rig.stage.frame.viewers = {&viewer, 1};
            rig.stage.frame.detail.thinWidth = 0;
        }

        Picture show(Tier tiers) {
            rig.stage.frame.shown = tiers;
            return rig.render(shot.camera, shot.time);
        }

        /// Calls `visit(pixel's index, what it shows)`.
        template <class Visit>
        void forEachPoint(const Picture& picture, Visit visit) const {
            for (std::uint32_t i = 0; i < picture.samples.size(); ++i) {
                if (picture.samples[i].nearness == 0) continue;
                visit(i, positionAt(picture, shot, {i % picture.columns, i / picture.columns}) +
                             app::toGlm(shot.camera.position));
            }
        }

        Shot shot;
        Viewer viewer;
        Rig rig;
    };
};

TEST_F(PatchTest, APatchWhoseGrassIsOffItsPivotLeavesNoGroundBare) {
    const Scene scene = sceneOf({.ground = Terrain{.origin = {3e6, -5e6}},
                                 .species = {kLowLeaves},
                                 .models = {leafyPatch({1, 0, 0})},
                                 .patches = NearPatches{.model = "patch"}},
                                kCalmSky);
    Overhead above(context, scene, {3e6 + 100, 1.8, -5e6 + 100}, 37, 300);
    const Picture picture = above.show(Tier::kPatches);
    glm::dvec2 bareAndAll(0);
    above.forEachPoint(picture, [&](std::uint32_t i, glm::dvec3 at) {
        if (std::hypot(at.x - 3e6 - 100, at.z + 5e6 - 100) < 18)
            bareAndAll += glm::dvec2(1 - app::coverOf(picture.samples[i]), 1);
    });
    EXPECT_GT(bareAndAll.y, 60000);
    EXPECT_LT(bareAndAll.x / bareAndAll.y, 0.003);
    // One layer has a tuft for each 0.14 m square, over a range that fades from 19.5 m to 30.
    EXPECT_LT(static_cast<double>(above.rig.stats().tuftsDrawn), 37 * 37 / (0.14 * 0.14));
}

TEST_F(PatchTest, BladesHideUnderPatchesAndOnlyThereAndNoPatchHangsOrSinks) {
    const Scene scene = sceneOf(bankedField(), kCalmSky);
    Overhead above(context, scene, {0, 2, 0}, 27, 200);
    const Picture patches = above.show(Tier::kPatches);
    const Picture blades = above.show(Tier::kBlades);
    glm::dvec4 counts(0);  // Grown ground with patches, blades, both and neither.
    above.forEachPoint(patches, [&](std::uint32_t i, glm::dvec3 at) {
        const bool patch = app::coverOf(patches.samples[i]) > 0;
        const bool blade = app::coverOf(blades.samples[i]) > 0;
        const Probe ground = scene.field.probe({at.x, at.z});
        if (patch) {
            ASSERT_TRUE(ground.ground);
            // Leaves rise 0.02 m, and their tips stay level on the slope.
            ASSERT_NEAR(at.y - *ground.ground, -0.005, 0.055) << at.x << " " << at.z;
            EXPECT_GT(ground.density, 0);
            EXPECT_TRUE(at.x < 3.3 || at.x > 4.7) << at.x;
        }
        if (ground.density >= kLowLeaves.density) counts += glm::dvec4(patch, blade, patch && blade, !patch && !blade);
    });
    EXPECT_GT(std::min(counts.x, counts.y), 10000);
    // Leaves of both reach about 0.1 m over each border.
    EXPECT_LT(counts.z, 0.12 * counts.x);
    EXPECT_LT(counts.w, 0.005 * (counts.x + counts.y));
    EXPECT_GT(above.rig.stage.renderer.stats().patchesSkipped, 20);
}

TEST_F(PatchTest, NothingPopsAsTheGridFollowsTheViewerAndEditsShowAtOnce) {
    FieldDesc field = bankedField();
    field.patches->range = 9;
    Scene scene = sceneOf(field, kCalmSky);
    Overhead above(context, scene, {-4, 2, -1}, 27, 128);
    const Picture start = above.show(Tier::kPatches);
    const double spacing = scene.field.world().models().patchParams().spacing;
    for (const double x : {-1.5 * spacing, -0.5 * spacing}) {
        above.viewer.position.x = x - 0.005;
        const Picture before = above.show(Tier::kPatches);
        above.viewer.position.x = x + 0.005;
        EXPECT_LT(visiblyDifferent(above.show(Tier::kPatches), before), 0.002);
        EXPECT_GT(above.rig.stage.renderer.stats().uploadBytes, 0);
    }
    above.viewer.position.x = -4;
    EXPECT_EQ(differingPixels(above.show(Tier::kPatches), start), 0);

    // A second viewer nearby adds no second layer.
    const std::uint64_t tufts = above.rig.stats().tuftsDrawn;
    const std::array pair{above.viewer, above.viewer};
    above.rig.stage.frame.viewers = pair;
    EXPECT_EQ(differingPixels(above.show(Tier::kPatches), start), 0);
    EXPECT_EQ(above.rig.stats().tuftsDrawn, tufts);

    scene.field.setClearing(ClearingId{1}, {Circle{{-2, 0}, 0.5}});
    EXPECT_LT(meanCover(above.show(Tier::kPatches)), meanCover(start) - 0.01);
    scene.field.removeClearing(ClearingId{1});
    EXPECT_EQ(differingPixels(above.show(Tier::kPatches), start), 0);
}

/// Upright ribbons 0.5 m long as blades, tufts, a scattered species and placed plants, which the wind alone lays over.
FieldDesc ribbonsOfEveryTier() {
    const Species blade{.density = 100,
                        .range = 40,
                        .height = {0.5f, 0.5f},
                        .width = {0.02f, 0.02f},
                        .tipWidth = 1,
                        .lean = 0,
                        .droop = 0,
                        .fold = 0,
                        .clumping = 0,
                        .selfShadow = 0};
    Chance chance(1);
    const auto addRibbon = [](ModelPart& part, glm::vec3 root, glm::vec2 side) {
        addQuad(part, root - glm::vec3(side.x, 0, side.y) * 0.01f, glm::vec3(side.x, 0, side.y) * 0.02f, {0, 0.5f, 0},
                5);
    };
    ModelPart one;
    addRibbon(one, {}, {1, 0});
    ModelPart many;
    forEachInDisc(0.1f, [&](glm::vec3 root) { addRibbon(many, root, chance.heading()); });
    FieldDesc field{.ground = Terrain{.origin = {-60, -60}, .size = {120, 120}},
                    .species = {blade, blade, blade},
                    .models = {modelOf("one", one), modelOf("many", many)},
                    .patches = NearPatches{.model = "many", .range = 24},
                    .placedKinds = {{.model = "one", .stiffness = 1}}};
    field.species[2].model = "one";
    for (std::uint32_t i = 0; i < 40000; ++i)
        field.placed.push_back(
            {.id = PlacedId{i}, .position = {chance(-10, 10), 0, chance(-10, 10)}, .yaw = chance(0, 360)});
    return field;
}

TEST_F(PatchTest, OneGustAndOneCloudCrossEveryLayer) {
    Sky sky{.sunDirection = {0.2, 1, 0},
            .ambientColor = {},
            .hazeDistance = 1e9,
            .wind = {.strength = 0.6f, .gustSize = 7, .turbulence = 0},
            .clouds = {.cover = 0}};
    const Scene scene = sceneOf(ribbonsOfEveryTier(), sky);
    Overhead above(context, scene, {0, 1, 0}, 18, 216);
    above.shot.time = 7;
    above.rig.stage.frame.detail.curveError = 0.01f;
    // From above, the ribbons show as much as the wind lays them over.
    std::vector<std::array<double, 36>> shown;
    for (const Tier tier : {Tier::kBlades, Tier::kPatches, Tier::kScatteredApart, Tier::kPlaced}) {
        above.rig.stage.frame.sky.clouds.cover = 0;
        const Picture lit = above.show(tier);
        above.rig.stage.frame.sky.clouds = {.cover = 0.5f, .size = 20, .shadow = 0.9f};
        const Picture shaded = above.show(tier);
        std::array<double, 36>& blocks = shown.emplace_back();
        const double mean = meanCover(lit);
        EXPECT_NEAR(mean, 0.25, 0.06);
        Interval shades{1, 0};
        double worst = 0;
        above.forEachPoint(lit, [&](std::uint32_t i, glm::dvec3 at) {
            if (app::coverOf(lit.samples[i]) == 0) return;
            blocks[i / 216 / 36 * 6 + i % 216 / 36] += 1 / (36 * 36 * mean);
            if (linearOf(lit.samples[i]).g < 0.02f) return;
            const float shade = linearOf(shaded.samples[i]).g / linearOf(lit.samples[i]).g;
            shades = {std::min(shades.min, shade), std::max(shades.max, shade)};
            worst = std::max<double>(worst,
                                     std::abs(shade - above.rig.stage.renderer.weather().cloudLightAt({at.x, at.z})));
        });
        // A blade takes the cloud at its root.
        EXPECT_LT(worst, tier == Tier::kBlades ? 0.25 : 0.02);
        EXPECT_GT(shades.max - shades.min, 0.8f);
    }
    for (const auto& tier : shown) EXPECT_THAT(tier, testing::Pointwise(testing::DoubleNear(0.17), shown.front()));
    EXPECT_GT(std::ranges::max(shown.front()) - std::ranges::min(shown.front()), 0.6);
}

TEST(PatchGridTest, ItsSizeDependsOnTheRangeAndNotOnTheField) {
    const auto sitesOf = [](double side) {
        const Field field({.ground = Terrain{.origin = {-side / 2, -side / 2}, .size = {side, side}},
                           .models = {leafyPatch()},
                           .patches = NearPatches{.model = "patch"}});
        PatchGrid grid(field.world());
        const std::array viewers{RingViewer{{3, 2, 1}, 1000}};
        EXPECT_TRUE(grid.plan(viewers, 1));
        EXPECT_FALSE(grid.plan(viewers, 1));
        EXPECT_EQ(grid.skipped(), 0);
        return std::pair(grid.sites().size(), grid.placed());
    };
    EXPECT_EQ(sitesOf(100), sitesOf(100000));
}

TEST(PatchGridTest, WhatCannotBeAPatchIsRefused) {
    const auto fieldWith = [](const NearPatches& patches, const Ground& ground = {}) {
        return [=] { Field({.ground = ground, .models = {leafyPatch(), cardModel()}, .patches = patches}); };
    };
    EXPECT_THAT(fieldWith({.model = "card"}), refusesWith("model \"card\": the metres across its roots"));
    EXPECT_THAT(fieldWith({.model = "patch", .species = {1}}), refusesWith("patches.species has 1"));
    EXPECT_THAT(fieldWith({.model = "patch", .range = NAN}), refusesWith("patches.range"));
    EXPECT_THAT(fieldWith({.model = "patch"}, Terrain{.heights = {2, 2, {}}}), refusesWith("height samples"));
}

}  // namespace
}  // namespace sward::test
