// How blades are shaded: steadily, within bounds, and by their true shape.
#include "core/shader.hpp"
#include "host/reference.hpp"
#include "metrics.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

using LookTest = GpuTest;

const Sky kClearAndStill{.hazeDistance = 1e9, .wind = {.strength = 0}, .clouds = {.cover = 0}};

double changeBetween(const Picture& a, const Picture& b) {
    return app::compare(std::array{a}, std::array{b}).rmse;
}

TEST_F(LookTest, ThinFarBladesChangeNoMoreThanTheReferenceInASlowPan) {
    const Scene scene = sceneOf({.ground = Terrain{.origin = {-6, -102}, .size = {12, 74}},
                                 .species = {{.density = 1000, .range = 130, .width = {0.004f, 0.004f}}}},
                                kClearAndStill);
    // A slice of a 1080-row picture, from 30 m to 100 m.
    const Shot shot{{.position = {0, 4, 0}, .lookAt = {0, 0, -48}, .fov = 4.9f}, {64, 112}};
    app::Reference reference(context, scene, shot.size);
    const double truth = changeBetween(reference.render(shot), reference.render(shot.panned(0.1)));

    Rig rig(context, scene, {.size = shot.size, .sampling = Sampling::kCoverage});
    const auto change = [&] { return changeBetween(rig.render(shot.camera), rig.render(shot.panned(0.1).camera)); };
    EXPECT_LT(change(), 1.25 * truth);
    rig.stage.frame.detail = app::kFullDetail;
    EXPECT_GT(change(), 2.5 * truth) << "unfiltered blades must flicker, or this proves nothing";
}

TEST_F(LookTest, NothingFlashesFacingASunTwoDegreesHigh) {
    const Species glossy{.rootColor = {0.3f, 0.3f, 0.3f},
                         .tipColor = {0.3f, 0.3f, 0.3f},
                         .dryness = 0,
                         .tint = 0,
                         .translucency = 1,
                         .sheen = 1};
    const Sky sky{.sunDirection = {0, std::tan(glm::radians(2.0)), 1},
                  .sunColor = {10, 10, 10},
                  .ambientColor = {},
                  .hazeDistance = 1e9,
                  .wind = {.strength = 1},
                  .clouds = {.cover = 0}};
    const Scene scene = sceneOf(flatField(30, glossy), sky);
    // All the light that a leaf can let through, and its greatest sheen.
    const float most =
        10 * (0.3f * 1.05f * shader::kSwardForwardPeak + shader::kSwardSheenPeak * shader::kSwardGrazingPeak);
    for (const auto& [sampling, rasteriser] : {std::pair{Sampling::kMsaa, Rasteriser::kHardware},
                                               {Sampling::kMsaa, Rasteriser::kCompute},
                                               {Sampling::kCoverage, Rasteriser::kCompute}}) {
        Rig rig(context, scene, {.size = {256, 144}, .sampling = sampling, .rasteriser = rasteriser});
        float brightest = 0;
        for (const double height : {0.3, 0.6, 1.8}) {
            for (const app::Pixel& pixel :
                 rig.render({.position = {15, height, 1}, .lookAt = {15, 0, 5}}, height).samples) {
                const glm::vec3 color = linearOf(pixel);
                ASSERT_TRUE(all(greaterThanEqual(color, glm::vec3(0))) && !any(isinf(color)));
                if (coverOf(pixel) == 1) brightest = std::max({brightest, color.r, color.g, color.b});
            }
        }
        EXPECT_THAT(brightest, testing::AllOf(testing::Gt(1), testing::Le(most)));
    }
}

/// Under Lambert's law a white blade's brightness gives the angle between its normal and the sun.
TEST_F(LookTest, NormalsFollowTheBentBladeFromAboveInGusts) {
    const Species plain{.density = 5,
                        .height = {0.5f, 0.7f},
                        .width = {0.06f, 0.06f},
                        .tipWidth = 1,
                        .fold = 0,
                        .rootColor = {1, 1, 1},
                        .tipColor = {1, 1, 1},
                        .dryness = 0,
                        .tint = 0,
                        .roundness = 0,
                        .translucency = 0,
                        .sheen = 0,
                        .selfShadow = 0};
    Sky sky = kClearAndStill;
    sky.sunDirection = {0.3, 1, 0.2};
    sky.sunColor = {1, 1, 1};
    sky.ambientColor = {};
    sky.wind.strength = 1;
    const Scene scene = sceneOf(flatField(4, plain), sky);
    Rig rig(context, scene, {.size = {640, 640}});
    for (const double time : {0.0, 1.3, 2.6}) {
        const Shot shot{{.position = {2, 3, 2}, .lookAt = {2, 0, 2}}, {640, 640}, time};
        const Picture picture = rig.render(shot.camera, time);
        std::vector<double> errors;
        for (std::uint32_t i = 0; i < 600 * 600; ++i) {
            const glm::uvec2 pixel = glm::uvec2(i % 600, i / 600) + 1U;
            const auto at = [&](int x, int y) { return positionAt(picture, shot, pixel + glm::uvec2(x, y)); };
            const bool flat =
                length(at(-1, 0) + at(1, 0) - 2.0 * at(0, 0)) + length(at(0, -1) + at(0, 1) - 2.0 * at(0, 0)) < 2e-4;
            if (!flat || coverOf(picture.at(pixel.x, pixel.y)) < 1) continue;
            const glm::dvec3 normal = normalize(cross(at(0, 1) - at(0, -1), at(1, 0) - at(-1, 0)));
            const double facing = dot(normal, normalize(app::toGlm(sky.sunDirection)));
            if (facing > 0.1 && facing < 0.95)
                errors.push_back(glm::degrees(
                    std::abs(std::acos(facing) - std::acos(double{linearOf(picture.at(pixel.x, pixel.y)).g}))));
        }
        ASSERT_GT(errors.size(), 5000);
        std::ranges::sort(errors);
        EXPECT_LT(errors[errors.size() * 99 / 100], 5);
    }
}

TEST_F(LookTest, ATextureColoursBladesAndTheCanopyAlike) {
    Species species{.range = 20, .sheen = 0};
    const FieldDesc plain = flatField(200, species);
    species.texture = {1, 2, {{1, 0.25f, 1}, {1, 0.25f, 1}}};
    const SceneCamera camera{.position = {100, 1.8, 0}, .lookAt = {100, 0, 9}, .fov = 20};
    const Picture with = Rig(context, sceneOf(flatField(200, species), kClearAndStill)).render(camera);
    const Picture without = Rig(context, sceneOf(plain, kClearAndStill)).render(camera);
    for (const std::uint32_t row : {2U, 80U}) {
        const glm::dvec3 ratio = meanColor(with, row, row + 4) / meanColor(without, row, row + 4);
        EXPECT_NEAR(ratio.r, 1, 0.02) << row;
        EXPECT_NEAR(ratio.g, 0.25, 0.02) << row;
    }
}

TEST_F(LookTest, HigherQualityDrawsMoreBladesAndEveryLevelReachesTheHorizon) {
    const Scene scene = sceneOf({.ground = Terrain{.origin = {-5000, -5000}, .size = {10000, 10000}}}, kClearAndStill);
    Rig rig(context, scene, {.size = {96, 400}, .sampling = Sampling::kCoverage});
    std::vector<std::uint64_t> blades;
    for (const Quality quality : {Quality::kLow, Quality::kMedium, Quality::kHigh, Quality::kUltra}) {
        rig.stage.frame.detail = Detail::of(quality);
        const glm::dvec3 horizon = meanColor(rig.render({.position = {0, 1.8, 0}, .lookAt = {0, 1.8, 1}}), 201, 203);
        EXPECT_GT(horizon.g, 1.2 * horizon.r) << "soil is redder than it is green";
        blades.push_back(rig.stats().bladesDrawn());
    }
    EXPECT_TRUE(std::ranges::adjacent_find(blades, std::greater_equal{}) == blades.end());
}

}  // namespace
}  // namespace sward::test
