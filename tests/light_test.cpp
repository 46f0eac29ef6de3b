// Blades, the canopy, the host's ground and the CPU all live under one sky.
#include "host/upload.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

constexpr VkExtent2D kLightSize{96, 96};

class LightTest : public GpuTest {
protected:
    /// How far each pixel of a picture from above is from the share of sunlight that it should have, at the worst.
    static double worstMiss(const Picture& shaded, const Picture& lit, const Shot& shot,
                            const std::function<double(Point2)>& sunlight) {
        double worst = 0;
        for (std::uint32_t i = 0; i < lit.samples.size(); ++i) {
            if (linearOf(lit.samples[i]).g < 0.01f) continue;
            const glm::dvec3 at =
                positionAt(lit, shot, {i % lit.columns, i / lit.columns}) + app::toGlm(shot.camera.position);
            worst = std::max(
                worst, std::abs(linearOf(shaded.samples[i]).g / linearOf(lit.samples[i]).g - sunlight({at.x, at.z})));
        }
        return worst;
    }

    /// Blades in the middle of the picture, and the canopy round them.
    static FieldDesc farField() {
        return {.ground = Terrain{.origin = {4e6, -3e6}, .size = {400, 400}},
                .species = {{.density = 20, .range = 72, .width = {0.1f, 0.1f}, .selfShadow = 0}}};
    }

    Sky sunOnly{.sunDirection = {0.2, 1, 0}, .ambientColor = {}, .hazeDistance = 1e9, .clouds = {.cover = 0}};
    Shot fromAbove{
        {.position = {4e6 + 200, 45, -3e6 + 200}, .lookAt = {4e6 + 200, 0, -3e6 + 200}, .fov = 110}, kLightSize, 500};
};

TEST_F(LightTest, TheCpuKnowsWhereTheCloudsAre) {
    const Scene scene = sceneOf(farField(), sunOnly);
    Rig rig(context, scene, {.size = kLightSize});
    const Picture lit = rig.render(fromAbove.camera, fromAbove.time);
    EXPECT_THAT(meanCover(lit), testing::AllOf(testing::Gt(0.05), testing::Lt(0.6)));
    rig.stage.frame.sky.clouds = {.cover = 0.5f, .size = 70, .shadow = 0.9f};
    const Picture shaded = rig.render(fromAbove.camera, fromAbove.time);
    const Weather& weather = rig.stage.renderer.weather();
    EXPECT_LT(worstMiss(shaded, lit, fromAbove, [&](Point2 at) { return weather.cloudLightAt(at); }), 0.1);
    EXPECT_GT(worstMiss(shaded, lit, fromAbove, [](Point2) { return 1; }), 0.85);
}

TEST_F(LightTest, TheHostsCloudTextureReplacesSwardsClouds) {
    const Scene scene = sceneOf(farField(), sunOnly);
    Rig rig(context, scene, {.size = kLightSize});
    const Picture lit = rig.render(fromAbove.camera);
    const std::array<std::uint8_t, 2> texels{0, 255};
    const gpu::Image stripes = app::uploadImage(context, {2, 1}, VK_FORMAT_R8_UNORM, std::as_bytes(std::span(texels)));
    rig.stage.frame.sky.clouds.cover = 0.5f;
    rig.stage.frame.clouds = CloudTexture{{stripes.view()}, {0, 0, 0, 0, 0, 0, 0, 0, 1.0 / 80, 0, 0, 0, 0, 0, 0, 1}};
    const auto wave = [](Point2 at) { return 1 - std::abs(2 * glm::fract(at.z / 80 - 0.25) - 1); };
    EXPECT_LT(worstMiss(rig.render(fromAbove.camera), lit, fromAbove, wave), 0.06);
}

TEST_F(LightTest, TheCanopyKeepsUpWithADriftingSunAndSettlesExactly) {
    FieldDesc desc = farField();
    desc.species[0].selfShadow = 1;
    desc.species[0].head.ribbons = 1;
    Scene scene = sceneOf(desc, {.sunDirection = {1, 0.5, 0}});
    Rig rig(context, scene, {.size = kLightSize});
    Picture moving;
    for (int frame = 0; frame < 7; ++frame) {
        rig.stage.frame.sky.sunDirection.y = scene.sky.sunDirection.y += 0.004;
        moving = rig.render(fromAbove.camera);
    }
    const Picture fresh = Rig(context, scene, {.size = kLightSize}).render(fromAbove.camera);
    EXPECT_NEAR(meanColor(moving, 0, 8).g / meanColor(fresh, 0, 8).g, 1, 0.01);
    EXPECT_GT(differingPixels(moving, fresh), 0);
    for (int frame = 0; frame < 8; ++frame) moving = rig.render(fromAbove.camera);
    EXPECT_EQ(differingPixels(moving, fresh), 0);
    EXPECT_EQ(rig.stage.renderer.stats().canopyMs, 0);
}

TEST_F(LightTest, WithNoLightEverythingIsBlack) {
    const Scene scene = sceneOf(farField(), {.sunColor = {}, .ambientColor = {}, .hazeColor = {}});
    EXPECT_EQ(meanColor(Rig(context, scene, {.size = kLightSize}).render(fromAbove.camera), 0, kLightSize.height),
              glm::dvec3(0));
}

TEST_F(LightTest, TheHostsShadowFallsOnBladesAndGroundWithOneEdge) {
    sunOnly.sunDirection = {-1, 0.5, 0};
    Scene scene = sceneOf(
        flatField(60, {.density = 60, .height = {0.1f, 0.1f}, .width = {0.08f, 0.08f}, .selfShadow = 0}), sunOnly);
    scene.shadows = true;
    const Shot shot{{.position = {34, 8, 30}, .lookAt = {34, 0, 30}, .fov = 30}, kLightSize};
    const Picture lit = Rig(context, scene, {.size = kLightSize}).render(shot.camera);
    // The wall's shadow has its edge at z = 30.
    scene.houses = {{.position = {24, 0, 20}, .size = {2, 12, 20}}};
    const Picture shaded = Rig(context, scene, {.size = kLightSize}).render(shot.camera);
    std::array<int, 2> seen{};
    for (std::uint32_t i = 0; i < lit.samples.size(); ++i) {
        const double z = positionAt(lit, shot, {i % lit.columns, i / lit.columns}).z;
        if (std::abs(z) < 0.08 || linearOf(lit.samples[i]).g < 0.01f) continue;
        ++seen.at(coverOf(lit.samples[i]) == 1 ? 1 : 0);
        ASSERT_EQ(linearOf(shaded.samples[i]).g, z < 0 ? 0 : linearOf(lit.samples[i]).g) << z;
    }
    EXPECT_THAT(seen, testing::Each(testing::Gt(300)));
}

TEST_F(LightTest, BladesDrawnAsDepthCastTheirOwnShadowsOnTheGround) {
    sunOnly.sunDirection = {-1, 1, 0};
    Scene scene =
        sceneOf(flatField(20, {.density = 3, .height = {0.5f, 0.5f}, .width = {0.2f, 0.2f}, .selfShadow = 0}), sunOnly);
    const auto darkShare = [&] {
        const Picture picture =
            Rig(context, scene, {.size = kLightSize}).render({.position = {10, 2.5, 10}, .lookAt = {10, 0, 10}});
        const auto dark = [](const app::Pixel& pixel) { return coverOf(pixel) == 0 && linearOf(pixel).r < 0.02f; };
        return static_cast<double>(std::ranges::count_if(picture.samples, dark)) /
               static_cast<double>(picture.samples.size());
    };
    EXPECT_EQ(darkShare(), 0);
    scene.shadows = true;
    EXPECT_THAT(darkShare(), testing::AllOf(testing::Gt(0.03), testing::Lt(0.25)));
}

}  // namespace
}  // namespace sward::test
