// Leaving out what unbroken grass hides must save work, and show nowhere.
#include "support/rig.hpp"

namespace sward::test {
namespace {

class VeilTest : public GpuTest {
protected:
    struct Saving {
        double samplesLeft = 0;
        double different = 0;
    };

    Saving savingIn(const Scene& scene, const SceneCamera& camera) {
        Rig rig(context, scene, {.size = {96, 96}, .census = Census::kOn});
        const Picture veiled = rig.render(camera, 1);
        const auto covered = static_cast<double>(rig.stats().work.samplesCovered);
        rig.stage.frame.detail.veilDepth = 0;
        const Picture whole = rig.render(camera, 1);
        EXPECT_GT(meanCover(whole), 0.2);
        return {covered / static_cast<double>(rig.stats().work.samplesCovered), visiblyDifferent(veiled, whole)};
    }

    const Species thick{.density = 1500, .range = 30, .height = {0.4f, 0.5f}, .width = {0.01f, 0.015f}};
    const SceneCamera across{.position = {10, 0.6, 0}, .lookAt = {10, 0.2, 10}, .fov = 8};
};

TEST_F(VeilTest, ThickGrassSavesSamplesAndThinGrassLosesNothing) {
    const Saving saving = savingIn(sceneOf(flatField(20, thick)), across);
    EXPECT_LT(saving.samplesLeft, 0.9);
    EXPECT_LT(saving.different, 0.001);
    EXPECT_EQ(savingIn(sceneOf(flatField(20, {.density = 60})), across).samplesLeft, 1);
}

TEST_F(VeilTest, TheFeetOfBladesShowBehindClearingsCutsAndBrows) {
    FieldDesc cleared = flatField(20, thick);
    const Area inFront{.shape = Box{.centre = {10, 3}, .size = {20, 7.4}}, .edge = 0};
    cleared.clearings = {{ClearingId{}, inFront}};
    EXPECT_LT(savingIn(sceneOf(cleared), across).different, 0.001);

    Scene mown = sceneOf(flatField(20, thick));
    mown.field.treat(inFront, Cut{0.03f});
    EXPECT_LT(savingIn(mown, across).different, 0.001);

    FieldDesc hilly = flatField(20, thick);
    hilly.ground = shapedTerrain({{0, 0}, {20, 20}}, [](double x, double z) { return 0.3 * std::sin(z + 0.3 * x); });
    EXPECT_LT(savingIn(sceneOf(hilly), across).different, 0.001);
}

}  // namespace
}  // namespace sward::test
