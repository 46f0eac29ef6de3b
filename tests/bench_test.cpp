// The benchmark's yardsticks: the metrics, the reference and the baseline.
#include "baseline.hpp"
#include "host/reference.hpp"
#include "metrics.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

/// A grey picture, 16 pixels square, whose top half is not judged.
Picture grey(const std::function<std::uint32_t(std::uint32_t x, std::uint32_t y)>& level) {
    Picture picture{16, 16, {}};
    for (std::uint32_t i = 0; i < 256; ++i)
        picture.samples.push_back({.srgb = level(i % 16, i / 16) * 0x010101U + (i < 128 ? 0 : 0xff000000U)});
    return picture;
}

TEST(Metrics, TellNoiseFromBiasAndFlicker) {
    const Picture truth = grey([](auto, auto) { return 100U; });
    const Picture biased = grey([](auto, auto y) { return y < 8 ? 0U : 103U; });
    const Picture checker = grey([](auto x, auto y) { return 96 + (x + y) % 2 * 8; });
    const Picture opposite = grey([](auto x, auto y) { return 104 - (x + y) % 2 * 8; });
    const auto errorOf = [&](const Picture& first, const Picture& second) {
        const app::PictureError error = app::compare(std::array{first, second}, std::array{truth, truth});
        return std::array{error.rmse, error.blockRmse, error.flicker};
    };
    EXPECT_THAT(errorOf(biased, biased), testing::ElementsAre(3, 3, 0));
    EXPECT_THAT(errorOf(checker, checker), testing::ElementsAre(4, 0, 0));
    EXPECT_THAT(errorOf(checker, opposite), testing::ElementsAre(4, 0, 8));
}

class BenchTest : public GpuTest {
protected:
    BenchTest() : GpuTest({.validate = true, .forBaseline = true}) {}

    Scene scene = sceneOf(flatField(7, {.density = 100,
                                        .width = {0.03f, 0.05f},
                                        .fullness = 0,
                                        .droop = 14,
                                        .fold = 0,
                                        .roundness = 0,
                                        .sheen = 0,
                                        .selfShadow = 0}));
    Shot shot{{.position = {3.5, 1.5, 0}, .lookAt = {3.5, 0, 3}}, {500, 61}, 1};
};

TEST_F(BenchTest, MoreSamplesComeCloserToTheTiledReference) {
    const std::array truth{app::Reference(context, scene, shot.size).render(shot)};
    const auto errorOf = [&](Sampling sampling) {
        Rig rig(context, scene, {.size = shot.size, .sampling = sampling, .finesse = Finesse::kFull});
        rig.stage.frame.detail = app::kFullDetail;
        return app::compare(std::array{rig.render(shot.camera, shot.time)}, truth);
    };
    const app::PictureError four = errorOf(Sampling::kMsaa);
    EXPECT_LT(four.rmse, 0.5 * errorOf(Sampling::kSingle).rmse);
    // Pure noise would fall to an eighth over a block; a bias or a misplaced tile would not fall.
    EXPECT_LT(four.blockRmse, 0.25 * four.rmse);
}

TEST_F(BenchTest, TheBaselineDrawsTheSameBladesInTheSameWind) {
    Rig rig(context, scene, {.size = shot.size, .sampling = Sampling::kMsaa});
    rig.stage.frame.detail = app::kFullDetail;
    app::Baseline baseline(context, scene, rig.stage, shot.camera.position);
    const std::array picture{rig.stage.render(shot, baseline)};
    const auto errorAt = [&](double time) {
        return app::compare(std::array{rig.render(shot.camera, time)}, picture).rmse;
    };
    EXPECT_LT(errorAt(shot.time), 0.45 * errorAt(shot.time + 1));
}

TEST_F(BenchTest, ACensusCountsWhatThePictureShows) {
    Rig rig(context, scene, {.size = shot.size, .census = Census::kOn});
    const double filled = meanCover(rig.render(shot.camera)) * shot.size.width * shot.size.height;
    const ViewStats stats = rig.stats();
    // The ground hides a few.
    EXPECT_NEAR(static_cast<double>(stats.work.pixelsFilled), filled, 0.01 * filled);
    EXPECT_EQ(stats.work.fragmentsShaded, stats.work.pixelsFilled);
    EXPECT_GT(stats.work.samplesCovered, stats.work.pixelsFilled);
    EXPECT_GE(stats.work.triangles, 2 * stats.bladesDrawn());

    Rig four(context, scene, {.size = shot.size, .sampling = Sampling::kCoverage, .census = Census::kOn});
    four.stage.frame.detail = rig.stage.frame.detail;
    four.render(shot.camera);
    EXPECT_NEAR(static_cast<double>(four.stats().work.samplesCovered) / static_cast<double>(stats.work.samplesCovered),
                4, 0.1);
    EXPECT_GT(four.stats().work.fragmentsShaded, four.stats().work.pixelsFilled);
}

}  // namespace
}  // namespace sward::test
