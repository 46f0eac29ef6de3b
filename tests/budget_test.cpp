// What happens when there is too little room, or the device can do less.
#include <cstring>

#include "support/guarded_allocator.hpp"
#include "support/models.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

using BudgetTest = GpuTest;

const SceneCamera kOverOneCell{.position = {2, 6, 2}, .lookAt = {2, 0, 2}};

TEST_F(BudgetTest, AFullViewCountsItsShortfallAndStaysInItsMemory) {
    // Room is rounded up to whole batches, so 1,000 is 1,024.
    for (const std::uint32_t asked : {0U, 1U, 999U, 1001U, 1024U, 1025U, 100000U}) {
        const Scene scene = sceneOf(flatField(4, {.density = static_cast<float>(asked) / 16, .width = {0.04f, 0.05f}}));
        GuardedAllocator guarded(context.device(), std::byte{0xa5});
        RigDesc desc{.rasteriser = Rasteriser::kAuto,
                     .hardwareWidth = 0.9f,
                     .maxBlades = 1000,
                     .renderer = {.cacheBytes = 8000},
                     .device = context.deviceDesc()};
        desc.device->allocator = &guarded;
        Rig rig(context, scene, desc);
        rig.stage.frame.detail.thinWidth = 0.7f;
        const Picture first = rig.render(kOverOneCell);
        EXPECT_EQ(differingPixels(rig.render(kOverOneCell), first), 0);
        EXPECT_TRUE(guarded.guardsIntact());

        const ViewStats stats = rig.stats();
        EXPECT_NEAR(static_cast<double>(stats.bladesConsidered + stats.bladesRefused), asked + 31.5, 32) << asked;
        EXPECT_EQ(stats.bladesRefused > 0, asked > 1024) << asked;
        EXPECT_LE(stats.bladesDrawn(), std::min(asked, 1024U));
        EXPECT_GE(stats.bladesDrawn(), asked <= 1024 ? asked : 700);
    }
}

TEST_F(BudgetTest, OverBudgetTheFarSideThinsFirstAndKeepsItsCover) {
    const Scene scene = sceneOf(flatField(40, {.density = 40, .width = {0.1f, 0.1f}}));
    const SceneCamera camera{.position = {20, 1.5, 0}, .lookAt = {20, 0, 4}};
    Rig roomy(context, scene);
    Rig tight(context, scene, {.maxBlades = 24000});
    const Picture all = roomy.render(camera);
    const Picture thinned = tight.render(camera);
    EXPECT_GT(tight.stats().bladesRefused, 20000);
    EXPECT_NEAR(meanCover(thinned), meanCover(all), 0.01);

    const auto nearHalf = [](const Picture& picture) {
        return Picture{picture.columns,
                       picture.rows / 2,
                       {picture.samples.begin() + std::ssize(picture.samples) / 2, picture.samples.end()}};
    };
    EXPECT_EQ(differingPixels(nearHalf(thinned), nearHalf(all)), 0);
    EXPECT_GT(differingPixels(thinned, all), 100);
}

TEST_F(BudgetTest, PartsAddUpToTheWholePicture) {
    const Scene scene = sceneOf(mixedField());
    const Picture whole = Rig(context, scene).render(kAcrossMixed);
    Rig rig(context, scene, {.maxBlades = 3000});
    const Shot shot{kAcrossMixed, RigDesc{}.size};
    std::uint32_t parts = 0;
    rig.grass.part = parts++;
    for (rig.stage.draw(shot, rig.grass); rig.stats().bladesRefused > 0; rig.stage.drawMore(shot, rig.grass))
        rig.grass.part = parts++;
    EXPECT_GT(parts, 3);
    EXPECT_EQ(differingPixels(rig.stage.develop(), whole), 0);
}

constexpr std::uint32_t kSmallBuffers = 600000;

/// The same device, but that it reports other limits.
template <class Change>
DeviceDesc withLimits(DeviceDesc device, Change /*change*/) {
    device.getInstanceProcAddr = [](VkInstance instance, const char* name) {
        const PFN_vkGetPhysicalDeviceProperties changed = [](VkPhysicalDevice physical,
                                                             VkPhysicalDeviceProperties* all) {
            vkGetPhysicalDeviceProperties(physical, all);
            Change{}(all->limits);
        };
        return std::strcmp(name, "vkGetPhysicalDeviceProperties") == 0 ? reinterpret_cast<PFN_vkVoidFunction>(changed)
                                                                       : vkGetInstanceProcAddr(instance, name);
    };
    return device;
}

TEST_F(BudgetTest, WhatADeviceLacksIsNamedOrDoneWithout) {
    const Field field(flatField(4));
    const DeviceDesc few =
        withLimits(context.deviceDesc(), [](auto& limits) { limits.maxPerStageDescriptorStorageBuffers = 16; });
    EXPECT_THAT([&] { Renderer(few, field); },
                refusesWith("maxPerStageDescriptorStorageBuffers is 16, and 26 is needed"));

    Renderer renderer(withLimits(context.deviceDesc(), [](auto& limits) { limits.standardSampleLocations = VK_FALSE; }),
                      field);
    const auto bytesOf = [&](Rasteriser rasteriser) {
        const ViewDesc desc{
            .target = {{64, 64}}, .sampling = Sampling::kMsaa, .rasteriser = rasteriser, .delivery = Delivery::kImage};
        return View(renderer, desc).stats().deviceBytes;
    };
    EXPECT_EQ(bytesOf(Rasteriser::kAuto), bytesOf(Rasteriser::kCompute));
    EXPECT_THAT([&] { bytesOf(Rasteriser::kHardware); }, refusesWith("standardSampleLocations"));
}

TEST_F(BudgetTest, ADevicesLimitsAreRespected) {
    const Scene scene = sceneOf(flatField(40, {.width = {0.1f, 0.1f}}));
    RigDesc desc{.size = {256, 128}, .sampling = Sampling::kCoverage};
    desc.device = withLimits(context.deviceDesc(), [](VkPhysicalDeviceLimits& limits) {
        limits.maxStorageBufferRange = kSmallBuffers;
        limits.maxDrawIndirectCount = 1;
        limits.maxComputeWorkGroupInvocations = 128;
        limits.timestampComputeAndGraphics = VK_FALSE;
    });
    EXPECT_THAT([&] { Rig(context, scene, desc); }, refusesWith("larger than the device's storage buffers"));

    desc.rasteriser = Rasteriser::kAuto;
    Rig rig(context, scene, desc);
    EXPECT_GT(meanCover(rig.render({.position = {20, 1.5, 0}, .lookAt = {20, 0, 4}})), 0.8);
    EXPECT_LE(rig.stage.renderer.stats().cacheBytes, kSmallBuffers);
    EXPECT_LE(rig.stats().bladesConsidered * 32, kSmallBuffers);
    EXPECT_EQ(rig.stats().bladesCompute, 0);
    EXPECT_EQ(rig.stats().gpuMs.total(), 0);
}

class NoOptionalFeatures : public GpuTest {
protected:
    NoOptionalFeatures() : GpuTest({.validate = true, .allowed = {}}) {}
};

TEST_F(NoOptionalFeatures, TheHardwareIsTheDefaultAndTwoSweepsGiveTheSamePictureAsOne) {
    FieldDesc desc = mixedField();
    desc.models = {cardModel()};
    desc.placedKinds = {{.model = "card"}};
    desc.placed = {{.position = {0, -0.3, 1}, .scale = 2}};
    const Scene scene = sceneOf(desc);
    const app::Context full({.validate = true});
    Rig usual(context, scene, {.sampling = Sampling::kMsaa, .rasteriser = Rasteriser::kAuto});
    EXPECT_GT(meanCover(usual.render(kAcrossMixed)), 0.2);
    EXPECT_EQ(usual.stats().bladesCompute, 0);
    for (const Sampling sampling : {Sampling::kSingle, Sampling::kMsaa}) {
        Rig twice(context, scene, {.sampling = sampling});
        const Picture picture = twice.render(kAcrossMixed);
        EXPECT_GT(twice.stats().bladesCompute, 1000);
        EXPECT_EQ(twice.stats().placedDrawn, 1);
        EXPECT_EQ(differingPixels(picture, Rig(full, scene, {.sampling = sampling}).render(kAcrossMixed)), 0);
    }
}

}  // namespace
}  // namespace sward::test
