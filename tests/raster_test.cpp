// The two rasterisers, the cache and the ways of sampling must all show the same field.
#include "support/rig.hpp"

namespace sward::test {
namespace {

using RasterTest = GpuTest;

TEST_F(RasterTest, TheGpuScattersTheSamePlantsAsTheCpu) {
    FieldDesc far = mixedField();
    far.ground = shapedTerrain({{-6e6, 5e6}, {-6e6 + 21.7, 5e6 + 9.3}}, [](double x, double z) {
        return 3000 + 2 * std::sin(x) * std::cos(z) + (x > -6e6 + 10 ? 90 : 0);
    });
    std::vector descs{mixedField(), far, flatField(300, {.density = 1.3f})};
    for (const Preset& preset : presets())
        descs.push_back({.ground = Terrain{.size = {9, 9}}, .species = preset.species});
    for (const FieldDesc& desc : descs) EXPECT_GT(plantsOnBoth(context, Field(desc)).size(), 10000);
}

class EachSampling : public GpuTest, public testing::WithParamInterface<Sampling> {
protected:
    [[nodiscard]] static RigDesc with(Rasteriser rasteriser) {
        return {.size = {203, 117}, .sampling = GetParam(), .rasteriser = rasteriser};
    }

    void expectAlike(const Picture& a, const Picture& b) const {
        EXPECT_GT(meanCover(a), 0.2);
        EXPECT_NEAR(meanCover(a), meanCover(b), 0.001);
        EXPECT_LT(visiblyDifferent(a, b), snappedShare(context));
    }

    Scene scene = sceneOf(mixedField());
};

INSTANTIATE_TEST_SUITE_P(Raster, EachSampling, testing::Values(Sampling::kSingle, Sampling::kCoverage, Sampling::kMsaa),
                         [](const auto& each) { return (std::array{"Single", "Coverage", "Msaa"}).at(each.index); });

TEST_P(EachSampling, ComputeHardwareAndAnySplitBetweenThemAgree) {
    Rig compute(context, scene, with(Rasteriser::kCompute));
    Rig hardware(context, scene, with(Rasteriser::kHardware));
    RigDesc splitDesc = with(Rasteriser::kAuto);
    splitDesc.hardwareWidth = 0.7f;
    Rig split(context, scene, splitDesc);
    const Picture picture = compute.render(kAcrossMixed, 2);
    expectAlike(picture, hardware.render(kAcrossMixed, 2));
    expectAlike(picture, split.render(kAcrossMixed, 2));

    EXPECT_EQ(compute.stats().bladesHardware + hardware.stats().bladesCompute, 0);
    EXPECT_GT(std::min(split.stats().bladesCompute, split.stats().bladesHardware), 100);
    EXPECT_EQ(hardware.stats().bladesDrawn(), compute.stats().bladesDrawn());
    EXPECT_EQ(split.stats().bladesDrawn(), compute.stats().bladesDrawn());
}

TEST_P(EachSampling, BladesThroughTheNearPlaneAreClippedAlike) {
    // Smooth shading, because the two may shade a partly covered pixel at different points.
    const Scene thick = sceneOf(flatField(
        4, {.density = 400, .height = {0.5f, 0.9f}, .width = {0.02f, 0.04f}, .roundness = 0, .selfShadow = 0}));
    Rig compute(context, thick, with(Rasteriser::kCompute));
    Rig hardware(context, thick, with(Rasteriser::kHardware));
    float nearest = 0;
    for (const Point3 lookAt : {Point3{3, 0.3, 2.5}, Point3{2.1, 5, 2}, Point3{1, -0.5, 1.7}, Point3{2, 0.4, 0}}) {
        const SceneCamera inside{.position = {2, 0.3, 2}, .lookAt = lookAt, .fov = 100};
        const Picture picture = compute.render(inside);
        expectAlike(picture, hardware.render(inside));
        nearest = std::max(nearest, std::ranges::max(picture.samples, {}, &app::Pixel::nearness).nearness);
    }
    EXPECT_THAT(nearest, testing::AllOf(testing::Gt(0.98), testing::Le(1)));
}

TEST_P(EachSampling, TheHostsDepthHidesBladesAndTakesTheirs) {
    // A bare, steep wall hides all the grass behind it, except where a few blades stand in front.
    FieldDesc walled{.ground = shapedTerrain({{0, 0}, {12, 30}}, [](double, double z) { return z == 6 ? 30 : 0; }),
                     .species = {{.density = 60}}};
    const Scene both = sceneOf(walled);
    const SceneCamera camera{.position = {6, 0.3, 3.5}, .lookAt = {6, 0.3, 9}};
    Rig rig(context, both, with(Rasteriser::kCompute));
    const Picture picture = rig.render(camera);
    const std::uint64_t drawn = rig.stats().bladesDrawn();
    rig.stage.frame.area = Region{{0, 0}, {12, 6}};
    const Picture nearSide = rig.render(camera);
    EXPECT_EQ(meanCover(nearSide), meanCover(picture));
    EXPECT_LT(visiblyDifferent(nearSide, picture), 0.001);
    EXPECT_GT(drawn, 10 * rig.stats().bladesDrawn());

    rig.stage.frame.densityScale = 0;
    const Picture bare = rig.render(camera);
    int covered = 0;
    for (std::size_t i = 0; i < bare.samples.size(); ++i) {
        const float cover = coverOf(picture.samples[i]);
        covered += cover == 1 ? 1 : 0;
        if (cover == 0 || cover == 1) {
            ASSERT_EQ(picture.samples[i].nearness > bare.samples[i].nearness, cover == 1);
        }
    }
    EXPECT_GT(covered, 300);
}

TEST_F(RasterTest, NeitherTheCacheNorHistoryChangesAPicture) {
    const Scene scene = sceneOf(mixedField());
    for (const Rasteriser rasteriser : {Rasteriser::kCompute, Rasteriser::kHardware}) {
        Rig uncached(context, scene, {.rasteriser = rasteriser, .renderer = {.cacheBytes = 0}});
        const Picture picture = uncached.render(kAcrossMixed);
        EXPECT_EQ(uncached.stage.renderer.stats().cacheBytes, 0);
        for (const RendererDesc& desc : {RendererDesc{}, RendererDesc{.cacheBytes = 50000, .scatterLimit = 1000}}) {
            Rig cached(context, scene, {.rasteriser = rasteriser, .renderer = desc});
            EXPECT_EQ(differingPixels(cached.render(kAcrossMixed), picture), 0);
            EXPECT_GT(cached.stage.renderer.stats().bladesScattered, 0);
            for (const double x : {15.0, 4000.0, -2.0}) cached.render({.position = {x, 2, 12}});
            EXPECT_EQ(differingPixels(cached.render(kAcrossMixed), picture), 0);
            cached.stage.renderer.reset();
            EXPECT_EQ(differingPixels(cached.render(kAcrossMixed), picture), 0);
            EXPECT_EQ(cached.stage.renderer.stats().bladesScattered, cached.stage.renderer.stats().bladesResident);
        }
    }
}

TEST_F(RasterTest, BladesThatFillTheScreenOverflowNoList) {
    const Scene scene = sceneOf(flatField(4, {.density = 60, .height = {2, 3}, .width = {1, 2}}));
    const SceneCamera inside{.position = {2, 0.5, 0.2}, .lookAt = {2, 0.5, 4}};
    Rig compute(context, scene, {.size = {128, 256}, .sampling = Sampling::kMsaa});
    Rig hardware(context, scene,
                 {.size = {128, 256}, .sampling = Sampling::kMsaa, .rasteriser = Rasteriser::kHardware});
    EXPECT_LT(visiblyDifferent(compute.render(inside), hardware.render(inside)), 0.002);
}

}  // namespace
}  // namespace sward::test
