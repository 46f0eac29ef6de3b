#include "core/species_params.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

using namespace shader;

constexpr SwardDetail kDetail{.thinWidth = 0.5f, .fade = 0.1f};

TEST(Detail, WidthMakesUpTheCoverOfThinnedBlades) {
    const SwardSpecies species = speciesParams({.range = 200});
    for (int metres = 1; metres < 180; ++metres) {
        const SwardThinning thin =
            swardThinning(species, swardWithViewer(kSwardUnseen, 1300, static_cast<float>(metres)), kDetail, 1);
        double cover = 0;
        for (int i = 0; i < 10000; ++i)
            cover += presence(thin.kept, (static_cast<float>(i) + 0.5f) / 10000) * thin.widening / 10000;
        ASSERT_NEAR(cover, 1, 0.001) << metres;
        ASSERT_EQ(thin.kept < 1, metres > 23) << metres;
    }
}

TEST(Detail, ABladeLeavesByShrinking) {
    const SwardSpecies species = speciesParams({});
    for (const float threshold : {0.05f, 0.4f, 0.8f}) {
        float last = 1;
        for (int centimetres = 100; centimetres <= 10000; ++centimetres) {
            const float now = presence(
                swardThinning(species, swardWithViewer(kSwardUnseen, 1300, static_cast<float>(centimetres) / 100),
                              kDetail, 1)
                    .kept,
                threshold);
            ASSERT_THAT(last - now, testing::AllOf(testing::Ge(0), testing::Lt(0.05))) << centimetres;
            last = now;
        }
        EXPECT_EQ(last, 0);
    }
}

TEST(Detail, ABladeHasTheSameAreaWithAnyNumberOfSegments) {
    const vec4 profile = speciesParams({.tipWidth = 0, .fullness = 1}).looks[kSwardBladeLook].profile;
    const Ribbon blade{.tip = {0, 1, 0}, .bow = {0.2f, 0, 0}, .side = {0, 0, 1}, .halfWidth = 0.01f};
    for (int step = 0; step < 150; ++step) {
        const Ribbon ribbon = segmented(blade, profile, {0, 0, 1}, 0.2f * std::pow(0.95f, static_cast<float>(step)));
        float area = 0;
        for (uint i = 0; i < segmentCount(ribbon); ++i) {
            const vec2 t(jointAt(ribbon, i), jointAt(ribbon, i + 1));
            area += ribbon.halfWidth * (profileWidth(profile, t.x) + profileWidth(profile, t.y)) * (t.y - t.x);
        }
        ASSERT_NEAR(area / (0.02f * profileArea(profile)), 1, 0.005) << ribbon.segments;
    }
}

using DetailOnGpu = GpuTest;

/// The picture stays put while the viewer that sets detail backs away, through every change of segments and density.
TEST_F(DetailOnGpu, CoverChangesUnderHalfAPercentForEachCentimetre) {
    const Scene scene = sceneOf(flatField(6, {.density = 120, .range = 30}));
    Rig rig(context, scene, {.sampling = Sampling::kCoverage});
    Viewer viewer{.focalLength = 150};
    rig.stage.frame.viewers = {&viewer, 1};
    std::vector<double> covers;
    std::vector<std::uint64_t> counts;
    for (int centimetres = 0; centimetres < 800; ++centimetres) {
        viewer.position = {3, 0.5 + centimetres / 100.0, 3};
        covers.push_back(meanCover(rig.render({.position = {3, 1.6, 1}, .lookAt = {3, 0, 3}})));
        counts.push_back(rig.stats().bladesDrawn());
        if (centimetres > 0) {
            ASSERT_NEAR(covers.back() / covers[covers.size() - 2], 1, 0.005) << centimetres;
        }
    }
    EXPECT_LT(counts.back(), counts.front() * 6 / 10);
    EXPECT_NEAR(covers.back() / covers.front(), 1, 0.1);
}

}  // namespace
}  // namespace sward::test
