// The far field against drawing every blade.
#include <fmt/format.h>

#include <numeric>

#include "host/reference.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

/// Colours and sizes that no preset has.
Preset oddSpecies() {
    return {"odd",
            {{.density = 310,
              .height = {0.1f, 0.33f},
              .width = {0.011f, 0.031f},
              .tipWidth = 0.5f,
              .fullness = 0.2f,
              .lean = 31,
              .droop = 17,
              .stiffness = 0.6f,
              .clumpSize = 0.23f,
              .clumping = 0.35f,
              .rootColor = {0.6f, 0.02f, 0.3f},
              .tipColor = {0.03f, 0.2f, 0.7f},
              .dryColor = {0.7f, 0.1f, 0.02f},
              .roundness = 1.1f,
              .translucency = 0.3f,
              .sheen = 0.9f,
              .selfShadow = 0.6f}}};
}

std::vector<Preset> everyKind() {
    std::vector<Preset> kinds = presets();
    kinds.push_back(oddSpecies());
    return kinds;
}

Sky sunAt(double azimuth, double elevation) {
    const glm::dvec2 angles = radians(glm::dvec2(azimuth, elevation));
    return {.sunDirection = {std::cos(angles.x) * std::cos(angles.y), std::sin(angles.y),
                             std::sin(angles.x) * std::cos(angles.y)},
            .hazeDistance = 1e9,
            .clouds = {.cover = 0}};
}

/// Ahead of the camera and low, to its side, behind it, and nearly overhead.
const std::array kSuns{sunAt(-100, 12), sunAt(10, 30), sunAt(80, 20), sunAt(200, 72)};

/// The mean luminance of the pixels that look at level ground between two distances.
double brightnessBetween(const Picture& picture, const Shot& shot, double near, double far) {
    const glm::dmat4 relativeFromClip = inverse(shot.clipFromRelative());
    glm::dvec2 sum(0);
    for (std::uint32_t row = 0; row < picture.rows; ++row) {
        const glm::dvec3 ray = relativeFromClip * glm::dvec4(0, 2 * (row + 0.5) / picture.rows - 1, 0, 1);
        const double metres = shot.camera.position.y * ray.z / ray.y;
        if (ray.y >= 0 || metres < near || metres >= far) continue;
        for (std::uint32_t column = 0; column < picture.columns; ++column) {
            sum += glm::dvec2(dot(linearOf(picture.at(column, row)), glm::vec3(0.2126f, 0.7152f, 0.0722f)), 1);
        }
    }
    return sum.x / sum.y;
}

class CanopyTest : public GpuTest, public testing::WithParamInterface<std::size_t> {
protected:
    /// Compares bands of ground, each twice as far as the one before, from near the viewer to well past the blades.
    void compareBands(Rig& rig, double height) {
        const Shot shot{{.position = {0, height, 0}, .lookAt = {0, height - 0.3, -1}, .fov = 34}, size, 3};
        rig.stage.frame.detail = {.rangeScale = std::min(farthest / 2 / scene.field.range(), 1.0f)};
        const Picture fast = rig.render(shot.camera, shot.time);
        const Picture truth = everyBlade(rig, shot);

        for (double far = farthest; far > 2.4 * height; far /= 2) {
            errors.push_back(
                brightnessBetween(fast, shot, far / 2, far) / brightnessBetween(truth, shot, far / 2, far) - 1);
        }
    }

    /// Four samples of every blade have the same mean as the reference's 36.
    Picture everyBlade(Rig& rig, const Shot& shot) const {
        rig.stage.frame.detail = app::kFullDetail;
        rig.stage.frame.detail.curveError = 0.05f;
        rig.stage.frame.detail.rangeScale =
            1.15f * std::hypot(farthest, static_cast<float>(shot.camera.position.y)) / scene.field.range();
        Picture picture = rig.render(shot.camera, shot.time);
        EXPECT_EQ(rig.stats().bladesRefused, 0);
        return picture;
    }

    Preset kind = everyKind().at(GetParam());
    Scene scene = sceneOf({.ground = Terrain{.origin = {-900, -900}, .size = {1800, 1800}}, .species = kind.species});
    float farthest = kind.name == "lawn" ? 40 : 120;
    VkExtent2D size{288, 1000};
    std::vector<double> errors;
};

INSTANTIATE_TEST_SUITE_P(Kinds, CanopyTest, testing::Range(std::size_t{0}, everyKind().size()),
                         [](const auto& each) { return everyKind().at(each.index).name; });

TEST_P(CanopyTest, BrightnessAtEveryDistanceIsThatOfEveryBlade) {
    Rig rig(context, scene,
            {.size = size, .sampling = Sampling::kCoverage, .maxBlades = 4'100'000, .finesse = Finesse::kFull});
    // Each pair of a sun and a height takes many seconds, so by default the kinds share them out.
    const bool thorough = std::getenv("SWARD_THOROUGH") != nullptr;
    for (std::size_t i = 0; i < 2 * kSuns.size(); ++i) {
        const bool wanted = kind.name == "meadow" ? (i + i / 2) % 2 == 0 : i == 3 * GetParam() % 8;
        if (!wanted && !thorough) continue;
        rig.stage.frame.sky = kSuns.at(i / 2);
        compareBands(rig, (i % 2 == 0 ? 1.8 : 15) + (kind.name == "reeds" ? 2 : 0));
    }
    const double rms = std::sqrt(std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) /
                                 static_cast<double>(errors.size()));
    const double worst = std::abs(std::ranges::max(errors, {}, [](double error) { return std::abs(error); }));
    fmt::print("{}: {:.1f}% rms and {:.1f}% at worst over {} bands\n", kind.name, 100 * rms, 100 * worst,
               errors.size());
    // Savanna's tussocks hide each other less evenly than the canopy assumes.
    if (errors.size() >= 10) {
        EXPECT_LT(rms, kind.name == "savanna" ? 0.025 : 0.02);
    }
    // A band of this narrow picture holds few clumps, whose own brightness strays by a percent or two.
    EXPECT_LT(worst, 0.055);
}

}  // namespace
}  // namespace sward::test
