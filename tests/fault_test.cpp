// Vulkan runs out of memory, the device is lost, or a picture asks for far too much.
#include "support/churn.hpp"
#include "support/faulty_device.hpp"
#include "support/guarded_allocator.hpp"
#include "support/rig.hpp"
#include "sward/gpu_scatter.hpp"

namespace sward::test {
namespace {

/// Nothing if the call succeeds.
std::optional<ErrorKind> failureOf(const std::function<void()>& call) {
    try {
        call();
        return std::nullopt;
    } catch (const Error& error) {
        return error.kind();
    }
}

/// Fails a call's first use of Vulkan, then its second, and so on until it succeeds. Returns how often it failed.
std::uint32_t failEachInTurn(FaultyDevice& faulty, const std::function<void()>& call) {
    for (std::uint32_t calls = 0;; ++calls) {
        faulty.failAfter(calls);
        const std::optional<ErrorKind> failure = failureOf(call);
        faulty.failAfter(std::nullopt);
        if (!failure) return calls;
        EXPECT_EQ(failure, ErrorKind::kOutOfMemory) << calls;
        if (failure != ErrorKind::kOutOfMemory) return calls;
    }
}

/// A view that starts too small, and whose `prepare` fails in every way before it succeeds.
class StubbornGrass final : public app::SwardGrass {
public:
    StubbornGrass(app::Stage& stage, FaultyDevice& faulty)
        : SwardGrass(stage.renderer, descOf(stage)), faulty_(faulty) {
        viewport = {0, 0, static_cast<float>(stage.size().width), static_cast<float>(stage.size().height), 0, 1};
    }

    void prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) override {
        failures += failEachInTurn(faulty_, [&] { SwardGrass::prepare(commands, shot, depth); });
    }

    std::uint32_t failures = 0;

private:
    static ViewDesc descOf(const app::Stage& stage) {
        ViewDesc desc = stage.viewDesc();
        desc.target.size = {16, 16};
        desc.hardwareWidth = 2;
        return desc;
    }

    FaultyDevice& faulty_;
};

class FaultTest : public GpuTest {
protected:
    Scene scene = sceneOf(busyField());
};

TEST_F(FaultTest, EachCallThatMakesSomethingMayFailAndNothingLeaks) {
    FaultyDevice faulty(context.deviceDesc(), Pipelines::kPretend);
    const auto sweep = [&](const std::function<void()>& make) {
        const std::int64_t before = faulty.alive();
        const std::uint32_t failures = failEachInTurn(faulty, make);
        EXPECT_EQ(faulty.alive(), before);
        return failures;
    };
    EXPECT_GT(sweep([&] { Renderer(faulty.desc(), scene.field); }), 50);
    EXPECT_GT(sweep([&] { GpuScatter(faulty.desc(), scene.field, {{0, 0}, {4, 4}}); }), 30);
    Renderer renderer(faulty.desc(), scene.field);
    EXPECT_GT(faulty.alive(), 40);
    for (const Sampling sampling : {Sampling::kCoverage, Sampling::kMsaa}) {
        const ViewDesc desc{.target = {{32, 32}, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_D32_SFLOAT},
                            .sampling = sampling,
                            .maxBlades = 1000};
        EXPECT_GT(sweep([&] { View(renderer, desc); }), 100);
    }
}

TEST_F(FaultTest, AFrameThatRunsOutOfMemoryCanBeTriedAgainAndLooksTheSame) {
    FaultyDevice faulty(context.deviceDesc());
    const VkExtent2D size = RigDesc{}.size;
    app::Stage stage(context, scene, {.size = size, .renderer = kDraft, .device = faulty.desc()});
    StubbornGrass grass(stage, faulty);
    Churn churn(scene.field, 1);
    const std::vector<std::function<void()>> growths{
        [] {},
        [&] { churn.roll(0); },
        [&] { churn.roll(0.5); },
        [&] { scene.field.treat({Circle{{-3, -2}, 1}}, Cut{}); },
        [&] { scene.field.treat({Circle{{-2, -3}, 1}}, Scorch{}); },
        [&] { stage.frame.detail.rangeScale = 1.5f; },
        [&] {
            for (std::uint64_t i = 1; i < 300; ++i) {
                const Point2 at = churn.somewhere();
                scene.field.place({.id = PlacedId{i}, .position = {20 * at.x, 0, 20 * at.z}});
            }
        }};
    Rig sound(context, scene, {.rasteriser = Rasteriser::kRepeatable, .hardwareWidth = 2});
    std::uint32_t failures = 0;
    for (const auto& grow : growths) {
        grow();
        failures += failEachInTurn(faulty, [&] { stage.draw({kAcrossMixed, size, 0.5}, grass); });
        sound.stage.frame = stage.frame;
        EXPECT_EQ(differingPixels(stage.develop(), sound.render(kAcrossMixed, 0.5)), 0) << &grow - growths.data();
    }
    EXPECT_GT(failures, 50);
    EXPECT_GT(grass.failures, 10);
}

TEST_F(FaultTest, ALostDeviceIsAnErrorAndTheFieldGoesOnWithAnother) {
    FaultyDevice faulty(context.deviceDesc());
    Picture before;
    {
        Rig rig(context, scene, {.device = faulty.desc()});
        before = rig.render(kAcrossMixed);
        faulty.lose();
        EXPECT_EQ(failureOf([&] { static_cast<void>(rig.stats()); }), ErrorKind::kDeviceLost);
        rig.stage.renderer.reset();
        EXPECT_EQ(failureOf([&] { rig.render(kAcrossMixed); }), ErrorKind::kDeviceLost);
        EXPECT_EQ(failureOf([&] { View(rig.stage.renderer, rig.stage.viewDesc()); }), ErrorKind::kDeviceLost);
    }
    EXPECT_EQ(faulty.alive(), 0);
    const app::Context another({.validate = true});
    EXPECT_EQ(differingPixels(Rig(another, scene).render(kAcrossMixed), before), 0);
}

TEST_F(FaultTest, EveryPassStaysInItsMemoryWhenAllListsAreFullOrOnlyCounted) {
    GuardedAllocator guarded(context.device(), std::byte{0xff});
    DeviceDesc device = context.deviceDesc();
    device.allocator = &guarded;
    const VkExtent2D size{67, 45};
    app::Stage stage(context, scene,
                     {.size = size,
                      .sampling = Sampling::kCoverage,
                      .renderer = {.cacheBytes = 4000, .finesse = Finesse::kDraft},
                      .device = device});
    Churn churn(scene.field, 2);
    for (const std::uint32_t room : {0U, 100U}) {
        ViewDesc desc = stage.viewDesc();
        desc.maxBlades = desc.maxMeshes = desc.maxTriangles = room;
        desc.hardwareWidth = 1;
        desc.census = room == 0 ? Census::kOn : Census::kOff;
        app::SwardGrass grass(stage.renderer, desc);
        for (std::uint32_t frame = 0; frame < 3; ++frame) {
            churn.edit(frame + 2);
            churn.roll(room + frame);
            stage.draw({kAcrossMixed, size, static_cast<double>(room + frame)}, grass);
            ASSERT_TRUE(guarded.guardsIntact());
        }
        EXPECT_GT(grass.view.stats().bladesRefused, 0);
        EXPECT_GT(grass.view.stats().meshesRefused, 0);
    }
}

TEST_F(FaultTest, BladesThatBuryThePictureTakeABoundedTime) {
    const Scene buried = sceneOf(flatField(8, {.density = 16000, .height = {2, 3}, .width = {1, 2}}));
    RigDesc desc{.size = {64, 64}, .sampling = Sampling::kMsaa, .maxBlades = 100000, .census = Census::kOn};
    Rig rig(context, buried, desc);
    rig.stage.frame.detail.veilDepth = 0;
    EXPECT_EQ(meanCover(rig.render({.position = {4, 1, 0}, .lookAt = {4, 1, 4}})), 1);
    EXPECT_GT(rig.stats().segmentsRefused, 10000);
    EXPECT_LT(rig.stats().work.samplesCovered, 200'000'000);
}

}  // namespace
}  // namespace sward::test
