// What the library does for editors.
#include "support/rig.hpp"

namespace sward::test {
namespace {

using EditorViewTest = GpuTest;

TEST_F(EditorViewTest, DebugViewsColourTheSameBladesByWhatTheyName) {
    const Scene scene = sceneOf(flatField(40, {.density = 300, .width = {0.02f, 0.02f}}));
    Rig rig(context, scene);
    rig.stage.frame.detail.thinWidth = 0;
    const Shot shot{{.position = {20, 1, 20}, .lookAt = {24, 0, 24}}, {160, 96}};
    const Picture plain = rig.stage.render(shot, rig.grass);
    const auto shown = [&](DebugView debug, const std::optional<Shot>& cullAs = {}) {
        ViewDesc desc = rig.stage.viewDesc();
        desc.debug = debug;
        if (debug == DebugView::kRasteriser) desc.hardwareWidth = 1.2f;
        app::SwardGrass grass(rig.stage.renderer, desc);
        grass.cullAs = cullAs;
        return rig.stage.render(shot, grass);
    };
    const Picture overdraw = shown(DebugView::kOverdraw);
    EXPECT_EQ(meanCover(overdraw), meanCover(plain));
    EXPECT_GT(visiblyDifferent(overdraw, plain), 0.5);
    // The nearest blades, at the bottom, are the hardware's.
    const Picture split = shown(DebugView::kRasteriser);
    EXPECT_GT(meanColor(split, 86, 96).r, 3 * meanColor(split, 86, 96).b);
    EXPECT_GT(meanColor(split, 28, 34).b, 2 * meanColor(split, 28, 34).r);
    EXPECT_NEAR(meanCover(shown(DebugView::kNone, shot.panned(75))) / meanCover(plain), 0.6, 0.15);
}

TEST_F(EditorViewTest, ACanopyThatIsWorkedOutOverSeveralFramesEndsTheSame) {
    Scene scene = sceneOf(mixedField());
    Rig spread(context, scene, {.renderer = {.canopy = Pacing::kSpread}});
    for (const float droop : {10.0f, 40.0f, 80.0f}) {
        Species species = scene.field.desc().species[0];
        species.droop = droop;
        scene.field.setSpecies(0, species);
        spread.render(kAcrossMixed);
    }
    const Picture exact = Rig(context, scene).render(kAcrossMixed);
    EXPECT_GT(differingPixels(spread.render(kAcrossMixed), exact), 0);
    for (int frame = 0; frame < 4; ++frame) spread.render(kAcrossMixed);
    EXPECT_EQ(differingPixels(spread.render(kAcrossMixed), exact), 0);
}

}  // namespace
}  // namespace sward::test
