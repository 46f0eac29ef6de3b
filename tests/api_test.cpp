// What a host may change between frames, and what it may not do.
#include "support/guarded_allocator.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

class ApiTest : public GpuTest {
protected:
    void change(std::size_t index, const std::function<void(Species&)>& edit) {
        Species species = scene.field.desc().species[index];
        edit(species);
        scene.field.setSpecies(index, species);
    }

    Scene scene = sceneOf(mixedField());
    Viewer viewer{kAcrossMixed.position};
    FrameDesc frame{.viewers = {&viewer, 1}};
};

TEST_F(ApiTest, TheDensityScaleChangesEveryFrameWithNoScatterOrUpload) {
    Rig rig(context, scene);
    rig.stage.frame.detail.thinWidth = 0;
    rig.render(kAcrossMixed);
    const auto all = static_cast<double>(rig.stats().bladesDrawn());
    for (const float scale : {0.5f, 0.0f, 0.1f, 1.0f}) {
        rig.stage.frame.densityScale = scale;
        rig.render(kAcrossMixed);
        // Blades just over the threshold are still there, shrunk.
        EXPECT_NEAR(static_cast<double>(rig.stats().bladesDrawn()) / all, scale + 0.15 * std::min(scale, 1 - scale),
                    0.01);
        EXPECT_EQ(rig.stage.renderer.stats().bladesScattered + rig.stage.renderer.stats().uploadBytes, 0);
    }
}

TEST_F(ApiTest, WithTheCacheOffDensityAndAreaChangeWithNoBufferMadeOrFilled) {
    GuardedAllocator counted(context.device(), std::byte{0});
    RigDesc desc{.renderer = {.cacheBytes = 0}, .device = context.deviceDesc()};
    desc.device->allocator = &counted;
    {
        Rig rig(context, scene, desc);
        const double before = meanCover(rig.render(kAcrossMixed));
        const std::size_t made = counted.made();
        change(0, [](Species& species) { species.density *= 5; });
        const double denser = meanCover(rig.render(kAcrossMixed));
        EXPECT_GT(denser, before + 0.05);
        EXPECT_LT(rig.stage.renderer.stats().uploadBytes, 2048) << "more than the species' own parameters";
        rig.stage.frame.area = Region{{-20, -20}, {-3, 20}};
        EXPECT_LT(meanCover(rig.render(kAcrossMixed)), denser - 0.1);
        EXPECT_EQ(rig.stage.renderer.stats().uploadBytes, 0);
        EXPECT_EQ(counted.made(), made);
    }
    EXPECT_EQ(counted.live(), 0);
}

TEST_F(ApiTest, AnyChangeToASpeciesShowsInTheNextFrameAsInAFreshRenderer) {
    Rig rig(context, scene);
    Picture last = rig.render(kAcrossMixed);
    const std::vector<std::function<void(Species&)>> edits{[](Species& s) { s.tipColor = {0.9f, 0.1f, 0.1f}; },
                                                           [](Species& s) { s.density = 900; },
                                                           [](Species& s) { s.habitat.layer.clear(); },
                                                           [](Species& s) { s.habitat.slope.max = 3; },
                                                           [](Species& s) { s.range = 6; },
                                                           [](Species& s) { s.range = 300; }};
    for (const auto& edit : edits) {
        change(0, edit);
        const Picture now = rig.render(kAcrossMixed);
        EXPECT_GT(differingPixels(now, last), 0);
        EXPECT_EQ(differingPixels(now, Rig(context, scene).render(kAcrossMixed)), 0);
        last = now;
    }
}

TEST_F(ApiTest, ADiscardedFirstFrameLeavesNoTrace) {
    const Picture clean = Rig(context, scene).render(kAcrossMixed);
    GuardedAllocator dirty(context.device(), std::byte{0xff});
    RigDesc desc{.device = context.deviceDesc()};
    desc.device->allocator = &dirty;
    Rig rig(context, scene, desc);
    rig.stage.renderer.frameDiscarded(abandonedFrame(context, [&](const gpu::Commands& commands) {
        const FrameId id = rig.stage.renderer.update(commands.get(), frame);
        rig.grass.prepare(commands, {kAcrossMixed, desc.size}, VK_NULL_HANDLE);
        return id;
    }));
    EXPECT_EQ(differingPixels(rig.render(kAcrossMixed), clean), 0);
}

TEST_F(ApiTest, FramesInFlightReportTheirOwnCountersOnceCompleted) {
    Rig rig(context, scene);
    const auto record = [&](const gpu::Commands& commands, float scale) {
        frame.densityScale = scale;
        rig.stage.renderer.update(commands.get(), frame);
        rig.grass.prepare(commands, {kAcrossMixed, RigDesc{}.size}, VK_NULL_HANDLE);
    };
    context.run([&](const gpu::Commands& commands) {
        for (const float scale : {1.0f, 0.0f, 0.5f}) record(commands, scale);
        EXPECT_THAT([&] { record(commands, 1); }, refusesWith("call frameCompleted"));
    });
    EXPECT_EQ(rig.stats().frame, FrameId{});
    std::vector<std::uint64_t> drawn;
    for (const FrameId id : {FrameId{1}, FrameId{2}, FrameId{3}}) {
        rig.stage.renderer.frameCompleted(id);
        EXPECT_EQ(rig.stats().frame, id);
        drawn.push_back(rig.stats().bladesDrawn());
    }
    EXPECT_THAT(drawn, testing::ElementsAre(testing::Gt(drawn[2]), 0, testing::Gt(0)));
    EXPECT_GT(rig.stats().gpuMs.blades, 0);
}

TEST_F(ApiTest, MisuseIsRefusedByName) {
    Rig rig(context, scene);
    Renderer& renderer = rig.stage.renderer;
    View& view = rig.grass.view;
    context.run([&](const gpu::Commands& commands) {
        EXPECT_THAT([&] { view.prepare(commands.get(), {}); }, refusesWith("needs a Renderer::update"));
        EXPECT_THAT([&] { renderer.update(commands.get(), {}); }, refusesWith("viewers.size()"));
        frame.densityScale = std::nanf("");
        EXPECT_THAT([&] { renderer.update(commands.get(), frame); }, refusesWith("densityScale"));
        frame.densityScale = 1;
        renderer.update(commands.get(), frame);
        EXPECT_THAT([&] { view.draw(commands.get()); }, refusesWith("needs a View::prepare"));
        EXPECT_THAT([&] { view.prepare(commands.get(), {}); }, refusesWith("clipFromWorld is singular or not finite"));
    });
    EXPECT_THAT([&] { renderer.frameCompleted(FrameId{7}); }, refusesWith("has not begun"));
    EXPECT_THAT([&] { View(renderer, {}); }, refusesWith("target.size"));
    EXPECT_THAT([&] { Renderer({}, scene.field); }, refusesWith("DeviceDesc needs"));
    EXPECT_THAT([] { Field({.species = std::vector<Species>(kMaxSpecies + 1)}); },
                refusesWith("the number of species"));
}

}  // namespace
}  // namespace sward::test
