#include "support/guarded_allocator.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

using CullingTest = GpuTest;

TEST_F(CullingTest, DepthIsTheSameWithCullingOffThroughAFullTurnOnAHill) {
    const auto hill = [](double x, double z) { return 50 * std::exp(-(x * x + z * z) / 2500); };
    const Species tall{.density = 1.5f, .range = 60, .height = {2, 2}, .width = {0.02f, 0.05f}, .stiffness = 0.5f};
    const Scene scene = sceneOf({.ground = shapedTerrain({{-80, -80}, {80, 80}}, hill), .species = {tall}},
                                {.wind = {.strength = 2, .turbulence = 1}});
    Rig rig(context, scene);
    const Point3 eye{31, hill(31, 12) + 0.2, 12};
    for (int step = 0; step < 24; ++step) {
        const double angle = glm::radians(15.0 * step);
        const SceneCamera camera{
            .position = eye,
            .lookAt = {eye.x + std::cos(angle), eye.y + 0.5 * std::sin(3 * angle), eye.z + std::sin(angle)}};
        rig.grass.culling = Culling::kOn;
        const Picture culled = rig.render(camera, step);
        const std::uint64_t drawn = rig.stats().bladesDrawn();
        rig.grass.culling = Culling::kOff;
        ASSERT_EQ(differingPixels(rig.render(camera, step), culled), 0) << step;
        ASSERT_GT(rig.stats().bladesDrawn(), 2 * drawn);
    }
}

TEST_F(CullingTest, StaleMemoryIsNeverDrawn) {
    const Scene scene = sceneOf(mixedField());
    for (const Sampling sampling : {Sampling::kSingle, Sampling::kMsaa}) {
        RigDesc desc{.sampling = sampling,
                     .rasteriser = Rasteriser::kAuto,
                     .hardwareWidth = 0.7f,
                     .device = context.deviceDesc()};
        const Picture clean = Rig(context, scene, desc).render(kAcrossMixed);
        GuardedAllocator dirty(context.device(), std::byte{0xff});
        desc.device->allocator = &dirty;
        Rig rig(context, scene, desc);
        EXPECT_EQ(meanCover(rig.render({.position = {-15, 3, -12}, .lookAt = {-30, 3, -30}})), 0);
        EXPECT_EQ(differingPixels(rig.render(kAcrossMixed), clean), 0);
        EXPECT_TRUE(dirty.guardsIntact());
    }
}

/// The number of separate patches of grass in a picture.
int countPatches(const Picture& picture) {
    std::vector<bool> seen(picture.samples.size());
    int patches = 0;
    for (std::size_t first = 0; first < seen.size(); ++first) {
        std::vector<std::size_t> open{first};
        patches += !seen[first] && coverOf(picture.samples[first]) > 0 ? 1 : 0;
        while (!open.empty()) {
            const std::size_t i = open.back();
            open.pop_back();
            if (i >= seen.size() || seen[i] || coverOf(picture.samples[i]) == 0) continue;
            seen[i] = true;
            for (const std::size_t row : {i - picture.columns, i, i + picture.columns})
                open.insert(open.end(), {row - 1, row, row + 1});
        }
    }
    return patches;
}

TEST_F(CullingTest, TheCountIsZeroFacingTheSkyAndThenWhatThePictureShows) {
    const Species sparse{
        .density = 1, .height = {0.1f, 0.1f}, .width = {0.06f, 0.06f}, .tipWidth = 1, .lean = 45, .droop = 20};
    const Scene scene = sceneOf(flatField(8, sparse));
    for (const Rasteriser rasteriser : {Rasteriser::kCompute, Rasteriser::kHardware}) {
        Rig rig(context, scene, {.size = {512, 512}, .sampling = Sampling::kCoverage, .rasteriser = rasteriser});
        rig.render({.position = {4, 11, 4}, .lookAt = {4, 20, 4}});
        EXPECT_EQ(rig.stats().bladesDrawn() + rig.stats().bladesConsidered + rig.stats().cellsDrawn, 0);
        const Picture picture = rig.render({.position = {4, 11, 4}, .lookAt = {4, 0, 4}});
        EXPECT_EQ(rig.stats().bladesDrawn(), 64);
        EXPECT_EQ(countPatches(picture), 64);
        EXPECT_EQ(rig.stats().cellsDrawn, 4);
    }
}

}  // namespace
}  // namespace sward::test
