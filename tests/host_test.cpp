// Hosts with other conventions than the program's.
#include "support/host.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "support/guarded_allocator.hpp"
#include "support/models.hpp"

namespace sward::test {
namespace {

constexpr VkExtent2D kSize{160, 96};

/// Blades and scattered cards, 1,000 km from the origin.
FieldDesc farField() {
    FieldDesc field = flatField(24, {.density = 25, .width = {0.02f, 0.04f}});
    std::get<Terrain>(field.ground).origin = {1e6, -1e6};
    field.species.push_back({.density = 0.3f, .model = "card"});
    field.models = {cardModel()};
    return field;
}

class HostTest : public GpuTest {
protected:
    /// One frame, with a view for each of `frames`.
    Pixels draw(const HostPass& pass, std::span<View> views, std::span<const ViewFrame> frames) {
        FrameId id{};
        context.run([&](const gpu::Commands& commands) {
            id = renderer.update(commands.get(), {.time = 2, .viewers = {&viewer, 1}});
            for (std::size_t i = 0; i < views.size(); ++i) views[i].prepare(commands.get(), frames[i]);
            pass.record(commands, [&] {
                for (View& view : views) view.draw(commands.get());
            });
        });
        renderer.frameCompleted(id);
        return pass.pixels();
    }

    Pixels draw(const HostPass& pass, View& view, const ViewFrame& frame) {
        return draw(pass, {&view, 1}, {&frame, 1});
    }

    Pixels plainly(const HostPassDesc& desc, ViewDesc view, const glm::dmat4& clipFromWorld) {
        const HostPass pass(context, desc);
        view.target = pass.target();
        View made(renderer, view);
        return draw(pass, made, {.clipFromWorld = toMatrix(clipFromWorld)});
    }

    const SceneCamera camera{.position = {1e6 + 12, 1.6, -1e6 + 2}, .lookAt = {1e6 + 13, 0, -1e6 + 7}};
    const glm::dmat4 usual = clipFromField(camera, kSize);
    const Viewer viewer{camera.position, 116};
    Field field{farField()};
    Renderer renderer{context.deviceDesc(), field, kDraft};
};

TEST_F(HostTest, AnAwkwardHostGetsTheSameCoverAsAPlainOne) {
    const Pixels plain = plainly({.samples = 4}, {.sampling = Sampling::kMsaa}, usual);
    EXPECT_THAT(meanAlpha(plain), testing::AllOf(testing::Gt(0.2), testing::Lt(0.8)));

    // Z is up, units are centimetres, y points up the screen, and the matrix is relative to the camera.
    const Space space{.up = UpAxis::kZ, .metresPerUnit = 0.01};
    const Viewer hostViewer{space.toHost(camera.position), viewer.focalLength};
    const glm::dvec3 forward = app::toGlm(space.toHost(camera.lookAt)) - app::toGlm(hostViewer.position);
    const ViewFrame frame{
        .clipFromWorld = toMatrix(glm::perspectiveLH_ZO(glm::radians(45.0), 160.0 / 96, 30.0, 20000.0) *
                                  glm::lookAtLH(glm::dvec3(0), forward, {0, 0, 1})),
        .origin = hostViewer.position,
        .viewport = VkViewport{0, 96, 160, -96, 0, 1}};
    const HostPass pass(context, {.samples = 4});
    for (const bool features : {true, false}) {
        GuardedAllocator allocator(context.device(), std::byte{0xff});
        DeviceDesc device = context.deviceDesc();
        device.allocator = &allocator;
        device.enabled = {features, features};
        Renderer awkward(device, field, kDraft);
        View view(awkward, {.target = pass.target(), .sampling = Sampling::kMsaa});
        for (int round = 0; round < 2; ++round) {
            FrameId id{};
            context.run([&](const gpu::Commands& commands) {
                for (const double time : {0, 1, 2}) {
                    id = awkward.update(commands.get(), {.time = time, .viewers = {&hostViewer, 1}, .space = space});
                    view.prepare(commands.get(), frame);
                    pass.record(commands, [&] { view.draw(commands.get()); });
                }
            });
            awkward.frameCompleted(id);
            EXPECT_NEAR(meanAlpha(pass.pixels()) / meanAlpha(plain), 1, 0.005);
            EXPECT_LT(shareApart(pass.pixels(), plain, 0.03f), 0.03);
        }
        EXPECT_EQ(view.stats().bladesHardware > 0, !features);
    }
}

TEST_F(HostTest, EveryProjectionAndSampleCountShowsTheSamePlants) {
    const Pixels plain = plainly({}, {}, usual);
    const glm::dmat4 reversal({1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}, {0, 0, 1, 1});
    EXPECT_LT(shareApart(plainly({.depthOrder = DepthOrder::kReversed}, {}, reversal * usual), plain, 0.01f), 0.005);
    for (const std::uint32_t samples : {2U, 4U, 8U}) {
        if ((context.device().limits().framebufferDepthSampleCounts & samples) == 0) continue;
        EXPECT_NEAR(meanAlpha(plainly({.samples = samples}, {.sampling = Sampling::kMsaa}, usual)), meanAlpha(plain),
                    0.01)
            << samples;
        EXPECT_LT(shareApart(plainly({.samples = samples}, {}, usual), plain, 0.002f), 0.001) << samples;
    }

    const glm::dmat4 plan = glm::orthoRH_ZO(-5.0, 5.0, -3.0, 3.0, 0.0, 9.0) *
                            lookAt(app::toGlm(camera.position), app::toGlm(camera.lookAt), {0, 1, 0});
    const Pixels computed = plainly({}, {}, plan);
    EXPECT_GT(meanAlpha(computed), 0.1);
    EXPECT_LT(shareApart(plainly({}, {.rasteriser = Rasteriser::kHardware}, plan), computed, 0.01f), 0.01);
}

TEST_F(HostTest, AViewFollowsAnyViewportAndGrowsToFit) {
    const Pixels whole = plainly({}, {}, usual);
    const HostPass pass(context, {.size = {400, 120}});
    Target small = pass.target();
    small.size = {50, 30};
    for (const Rasteriser rasteriser : {Rasteriser::kCompute, Rasteriser::kHardware}) {
        View view(renderer, {.target = small, .rasteriser = rasteriser});
        for (const VkViewport& viewport :
             {VkViewport{7, 3, 50, 30, 0, 1}, {0, 0, 400, 120, 0, 1}, {203, 11, 160, 96, 0, 1}})
            draw(pass, view, {.clipFromWorld = toMatrix(usual), .viewport = viewport});
        Pixels expected(400 * 120, glm::vec4(0));
        for (std::size_t i = 0; i < whole.size(); ++i) expected[(i / 160 + 11) * 400 + i % 160 + 203] = whole[i];
        EXPECT_LE(shareApart(pass.pixels(), expected, 0.01f), rasteriser == Rasteriser::kCompute ? 0 : 0.005);
    }
}

TEST_F(HostTest, EachViewOfAMultiviewPassGetsItsOwnEye) {
    const HostPass pass(context, {.views = 2});
    std::vector<View> eyes;
    std::vector<ViewFrame> frames;
    Pixels expected;
    for (const std::uint32_t eye : {0U, 1U}) {
        Target target = pass.target();
        target.viewIndex = eye;
        eyes.emplace_back(renderer, ViewDesc{.target = target});
        const glm::dmat4 matrix = translate(usual, {0.064 * eye, 0, 0});
        frames.push_back({.clipFromWorld = toMatrix(matrix)});
        const Pixels alone = plainly({}, {}, matrix);
        expected.insert(expected.end(), alone.begin(), alone.end());
    }
    const Pixels both = draw(pass, eyes, frames);
    EXPECT_EQ(shareApart(both, expected, 0), 0);
    EXPECT_GT(shareApart(std::span(both).first(160 * 96), std::span(both).last(160 * 96), 0.01f), 0.1);
}

TEST_F(HostTest, WhatTheHostsDepthHidesIsNotDrawnAndThePictureIsTheSame) {
    FieldDesc ridged = farField();
    ridged.ground =
        shapedTerrain({{0, 0}, {40, 60}}, [](double, double z) { return std::max(4 - std::abs(z - 9), 0.0); });
    const Scene scene = sceneOf(ridged);
    const Shot shot{{.position = {20, 2.5, 0}, .lookAt = {20, 2, 9}}, {320, 192}};
    for (const Sampling sampling : {Sampling::kCoverage, Sampling::kMsaa}) {
        Rig rig(context, scene, {.size = shot.size, .sampling = sampling});
        const Picture all = rig.render(shot.camera);
        ViewDesc desc = rig.stage.viewDesc();
        desc.occlusion = Culling::kOn;
        app::SwardGrass culled(rig.stage.renderer, desc);
        EXPECT_EQ(differingPixels(rig.stage.render(shot, culled), all), 0);
        EXPECT_LT(culled.bladesDrawn(), rig.stats().bladesDrawn() / 2);
        EXPECT_LT(culled.view.stats().scatteredDrawn, rig.stats().scatteredDrawn / 2);
    }
}

TEST_F(HostTest, AMistakeIsRefusedByName) {
    const Target target{.size = kSize, .colorFormat = VK_FORMAT_R8G8B8A8_SRGB, .depthFormat = VK_FORMAT_D32_SFLOAT};
    const auto viewWith = [&](const std::function<void(ViewDesc&)>& mistake) {
        return [=, this] {
            ViewDesc desc{.target = target};
            mistake(desc);
            View(renderer, desc);
        };
    };
    EXPECT_THAT(viewWith([](ViewDesc& d) { d.target.colorFormat = VK_FORMAT_BC1_RGB_UNORM_BLOCK; }),
                refusesWith("VkFormat 131 as a colour attachment"));
    EXPECT_THAT(viewWith([](ViewDesc& d) { d.target.depthFormat = VK_FORMAT_R32_SFLOAT; }),
                refusesWith("as a depth attachment"));
    EXPECT_THAT(viewWith([](ViewDesc& d) { d.target.colorFormat = VK_FORMAT_R16G16_SINT; }),
                refusesWith("holds integers"));
    EXPECT_THAT(viewWith([](ViewDesc& d) { d.target.samples = 3; }), refusesWith("target.samples"));
    EXPECT_THAT(viewWith([](ViewDesc& d) { d.target.output = Output::kSurface; }), refusesWith("shader is needed"));
    EXPECT_THAT(viewWith([](ViewDesc& d) { d.shader.emplace(); }), refusesWith("is not SPIR-V"));
    EXPECT_THAT(viewWith([](ViewDesc& d) { d.target.viewMask = 2; }), refusesWith("viewIndex"));

    View view(renderer, {.target = target, .delivery = Delivery::kImage});
    context.run([&](const gpu::Commands& commands) {
        EXPECT_THAT([&] { renderer.update(commands.get(), {.viewers = {&viewer, 1}, .space = {.metresPerUnit = 0}}); },
                    refusesWith("metresPerUnit"));
        renderer.update(commands.get(), {.viewers = {&viewer, 1}});
        const auto prepare = [&](const ViewFrame& frame) {
            return [&, frame] { view.prepare(commands.get(), frame); };
        };
        const glm::dmat4 reversed = Shot{camera, kSize}.clipFromRelative();
        EXPECT_THAT(prepare({.clipFromWorld = toMatrix(usual * double{NAN})}),
                    refusesWith("clipFromWorld is singular or not finite"));
        EXPECT_THAT(prepare({.clipFromWorld = toMatrix(reversed)}), refusesWith("Target::depthOrder"));
        EXPECT_THAT(prepare({.clipFromWorld = toMatrix(usual), .viewport = VkViewport{0, 0, 10.5f, 9, 0, 1}}),
                    refusesWith("whole pixels"));
        EXPECT_THAT([&] { return view.hostSet(); }, refusesWith("needs a View::prepare"));
        EXPECT_THAT([&] { view.draw(commands.get()); }, refusesWith("Delivery::kImage"));
    });
}

}  // namespace
}  // namespace sward::test
