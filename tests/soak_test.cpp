// A long game must hold its memory flat, and leave no trace in the picture. SWARD_SOAK_FRAMES sets its length.
#include <sys/resource.h>

#include <print>

#include "host/pass.hpp"
#include "image_grass.hpp"
#include "support/churn.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

constexpr VkExtent2D kSoakSize{160, 96};
constexpr std::uint32_t kFramesAtOnce = 3;
/// A soak of this many frames runs without the validation layer, and has settled by its middle.
constexpr std::uint32_t kLongSoak = 10000;

double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1000;
}

class SoakTest : public GpuTest {
protected:
    static std::uint32_t length() {
        const char* frames = std::getenv("SWARD_SOAK_FRAMES");
        return frames == nullptr ? 60 : static_cast<std::uint32_t>(std::stoul(frames));
    }

    SoakTest() : GpuTest({.validate = length() < kLongSoak}) {
        context.run([&](const gpu::Commands& commands) { app::drawPass(commands, {.depth = &nothingNear}, [] {}); });
    }

    FrameId recordFrame(const gpu::Commands& commands) {
        ++frames;
        shot.time = frames / 60.0;
        churn.roll(shot.time);
        if (frames % 3 == 1) churn.edit(frames / 3);
        if (frames % 11 == 0) {
            const Point2 at = churn.somewhere();
            shot.camera.position = {at.x + (frames % 5 == 0 ? 5000 : 0), churn.between(0.3, 4), at.z};
        }
        if (frames % 7 == 0) {
            const auto side = [&](double most) { return std::floor(static_cast<float>(churn.between(1, most))); };
            grass.viewport = {0, 0, side(2 * kSoakSize.width), side(2 * kSoakSize.height), 0, 1};
        }
        shot = shot.after(1, 0.05);
        const Viewer viewer = shot.viewer();
        FrameDesc frame = stage.frame;
        frame.time = shot.time;
        frame.viewers = {&viewer, 1};
        const FrameId id = stage.renderer.update(commands.get(), frame);
        grass.prepare(commands, shot, nothingNear.view());
        return id;
    }

    /// Returns the most device memory that a frame had.
    std::uint64_t playTo(std::uint32_t end) {
        std::uint64_t most = 0;
        while (frames < end) {
            FrameId id{};
            context.run([&](const gpu::Commands& commands) {
                for (std::uint32_t i = 0; i < kFramesAtOnce; ++i) id = recordFrame(commands);
            });
            stage.renderer.frameCompleted(id);
            most = std::max(most, stage.renderer.stats().deviceBytes + grass.deviceBytes());
        }
        return most;
    }

    Scene scene = sceneOf(busyField());
    Churn churn{scene.field, 7};
    app::Stage stage{context, scene, {.size = kSoakSize, .renderer = kDraft}};
    app::ImageGrass grass{context, stage, Rasteriser::kRepeatable};
    gpu::Image nothingNear{context.device(),
                           {{2 * kSoakSize.width, 2 * kSoakSize.height}, app::kDepthFormat, app::kDepthUsage}};
    Shot shot{kAcrossMixed, kSoakSize};
    std::uint32_t frames = 0;
};

TEST_F(SoakTest, TeleportsEditsResizesAndCollidersEndOnThePictureOfAFreshStart) {
    const std::uint64_t earlyBytes = playTo(length() / 2);
    const double earlyPeak = peakMegabytes();
    const std::uint64_t lateBytes = playTo(length());
    std::println("In each half of {} frames: {} and {} bytes on the device, and {} and {} MB in the process", frames,
                 earlyBytes, lateBytes, earlyPeak, peakMegabytes());
    if (frames >= kLongSoak) {
        EXPECT_LE(lateBytes, earlyBytes + earlyBytes / 100);
        EXPECT_LE(peakMegabytes(), earlyPeak + 2);
    }

    shot.camera = kAcrossMixed;
    grass.viewport.reset();
    grass.show();
    stage.reloadGround();
    const Picture soaked = stage.render(shot, grass);
    app::Stage freshStage(context, scene, {.size = kSoakSize, .renderer = kDraft});
    app::ImageGrass fresh(context, freshStage, Rasteriser::kRepeatable);
    fresh.show();
    EXPECT_GT(meanCover(soaked), 0.2);
    EXPECT_EQ(differingPixels(soaked, freshStage.render(shot, fresh)), 0);
}

}  // namespace
}  // namespace sward::test
