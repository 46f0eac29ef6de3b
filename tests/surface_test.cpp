// What a host's own shaders get: surfaces, motion, and the result as an image.
#include <set>

#include <glm/gtc/matrix_transform.hpp>

#include "core/weather.hpp"
#include "core/world.hpp"
#include "spirv/read_result_comp.hpp"
#include "spirv/surfaces_frag.hpp"
#include "spirv/surfaces_hlsl_frag.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace sward::test {
namespace {

using glm::dvec2;
using glm::dvec3;

enum class Stored : std::uint32_t { kLit, kPosition, kMotion, kNormal, kAlbedo };

constexpr VkExtent2D kSurfaceSize{160, 96};

class SurfaceTest : public GpuTest {
protected:
    /// Its shader has a set of its own, and push constants.
    View viewOf(Renderer& renderer, const HostPass& pass, ViewDesc desc = {}, gpu::Spirv code = spirv::kSurfacesFrag) {
        const VkFormat format{};
        VkDescriptorSetLayout own = setLayout.get();
        const VkPushConstantRange push{gpu::kAllStages, 0, sizeof(Stored)};
        desc.target = pass.target(Output::kSurface);
        desc.shader = HostShader{code, {&format, 1}, {&own, 1}, {&push, 1}};
        return {renderer, desc};
    }

    struct Drawing {
        View& view;
        const HostPass& pass;
        Stored what;
        ViewFrame frame;
    };

    void draw(Renderer& renderer, const FrameDesc& frame, const std::vector<Drawing>& drawings) const {
        FrameId id{};
        context.run([&](const gpu::Commands& commands) {
            id = renderer.update(commands.get(), frame);
            for (const Drawing& drawing : drawings) {
                drawing.view.prepare(commands.get(), drawing.frame);
                drawing.pass.record(commands, [&] {
                    if (drawing.view.pipelineLayout() != plainLayout)
                        commands.push(drawing.view.pipelineLayout(), drawing.what);
                    drawing.view.draw(commands.get());
                });
            }
        });
        renderer.frameCompleted(id);
    }

    gpu::SetLayout setLayout{context.device(), {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    VkPipelineLayout plainLayout = VK_NULL_HANDLE;  ///< Of a view with no host's shader.
    HostPass first{context, {}};
    HostPass second{context, {}};
};

class MixedSurfaceTest : public SurfaceTest {
protected:
    static FieldDesc withCubes() {
        FieldDesc field = mixedField();
        field.species.push_back({.density = 0.3f, .model = "cube"});
        field.models = {cubeModel()};
        return field;
    }

    Pixels builtIn(const HostPass& pass, Sampling sampling) {
        View view(renderer, {.target = pass.target(), .sampling = sampling, .rasteriser = Rasteriser::kCompute});
        plainLayout = view.pipelineLayout();
        draw(renderer, frame, {{view, pass, {}, camera}});
        plainLayout = VK_NULL_HANDLE;
        return pass.pixels();
    }

    Pixels stored(View& view, Stored what) {
        draw(renderer, frame, {{view, first, what, camera}});
        return first.pixels();
    }

    Field field{withCubes()};
    Renderer renderer{context.deviceDesc(), field, kDraft};
    Viewer viewer{kAcrossMixed.position, 116};
    FrameDesc frame{.time = 1, .viewers = {&viewer, 1}};
    ViewFrame camera{.clipFromWorld = toMatrix(clipFromField(kAcrossMixed, kSurfaceSize))};
};

TEST_F(MixedSurfaceTest, OneShaderServesBothRasterisersAndCanLightAsSwardDoes) {
    const HostPass multisampled(context, {.samples = 4});
    for (const Sampling sampling : {Sampling::kSingle, Sampling::kMsaa}) {
        const HostPass& pass = sampling == Sampling::kMsaa ? multisampled : first;
        const Pixels expected = builtIn(pass, sampling);
        EXPECT_GT(meanAlpha(expected), 0.3);
        for (const Rasteriser rasteriser : {Rasteriser::kCompute, Rasteriser::kHardware}) {
            View view =
                viewOf(renderer, pass, {.sampling = sampling, .rasteriser = rasteriser, .motion = Motion::kCamera});
            draw(renderer, frame, {{view, pass, Stored::kLit, camera}});
            EXPECT_LT(shareApart(pass.pixels(), expected, 0.01f),
                      rasteriser == Rasteriser::kCompute ? 0.0005 : snappedShare(context));
        }
    }
}

TEST_F(MixedSurfaceTest, SurfacesAreInTheHostsSpaceInGlslAndHlsl) {
    View view = viewOf(renderer, first, {.motion = Motion::kCamera});
    const Pixels positions = stored(view, Stored::kPosition);
    const Pixels normals = stored(view, Stored::kNormal);
    const Pixels albedos = stored(view, Stored::kAlbedo);
    std::set<float> species;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (positions[i].w == 0) continue;
        const glm::vec3 p = positions[i];
        ASSERT_NEAR(p.y - field.groundHeight({p.x, p.z}).value_or(p.y), 0.5, 0.7);
        ASSERT_NEAR(length(glm::vec3(normals[i])), 1, 1e-3);
        ASSERT_EQ(albedos[i].r > 1.5f * albedos[i].g, albedos[i].w == 3);
        species.insert(albedos[i].w - 1);
    }
    EXPECT_THAT(species, testing::ElementsAre(0, 1, 2));
    View hlsl = viewOf(renderer, first, {.motion = Motion::kCamera}, spirv::kSurfacesHlslFrag);
    EXPECT_EQ(shareApart(stored(hlsl, Stored::kPosition), positions, 1e-4f), 0);

    frame.space = {UpAxis::kZ, 0.01, {3, 2, 1}};
    viewer.position = frame.space.toHost(viewer.position);
    const glm::dmat4 fieldFromHost({0.01, 0, 0, 0}, {0, 0, 0.01, 0}, {0, 0.01, 0, 0}, {3, 2, 1, 1});
    camera.clipFromWorld = toMatrix(clipFromField(kAcrossMixed, kSurfaceSize) * fieldFromHost);
    Pixels converted = stored(view, Stored::kPosition);
    for (glm::vec4& p : converted) p = fieldFromHost * p;
    EXPECT_LT(shareApart(converted, positions, 0.002f), 0.005);
    converted = stored(view, Stored::kNormal);
    for (glm::vec4& n : converted) std::swap(n.y, n.z);
    EXPECT_LT(shareApart(converted, normals, 0.05f), 0.005);
}

TEST_F(MixedSurfaceTest, AComputeShaderReadsTheResultWithNoDraw) {
    const Pixels expected = builtIn(first, Sampling::kSingle);
    const gpu::Buffer pixels(context.device(), "pixels", std::span(expected).size_bytes(), gpu::kStorageUsage,
                             MemoryUse::kReadback);
    const gpu::DescriptorSet set(context.device(), setLayout);
    set.bind(0, pixels);
    const gpu::PipelineLayout layout =
        gpu::makeLayout(context.device(), {setLayout.get(), renderer.hostSetLayout()}, 4);
    const gpu::Pipeline pipeline = gpu::makeCompute(context.device(), layout.get(), spirv::kReadResultComp);
    for (const Output output : {Output::kColor, Output::kSurface}) {
        View view(renderer, {.target = {.size = kSurfaceSize, .output = output},
                             .delivery = Delivery::kImage,
                             .motion = Motion::kCamera});
        // The first fills the rows that are sky in the second.
        for (const Matrix4& matrix :
             {toMatrix(clipFromField({.position = {-6, 1.4, -5}, .lookAt = {-5, 0, -4}}, kSurfaceSize)),
              camera.clipFromWorld}) {
            FrameId id{};
            context.run([&](const gpu::Commands& commands) {
                id = renderer.update(commands.get(), frame);
                view.prepare(commands.get(), {.clipFromWorld = matrix});
                commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, layout.get(), {set.get(), view.hostSet()});
                commands.push(layout.get(), output == Output::kSurface ? 1U : 0U);
                commands.dispatch(pipeline, kSurfaceSize.width / 8, kSurfaceSize.height / 8);
                commands.barrier(gpu::kCompute, gpu::kHostRead);
            });
            renderer.frameCompleted(id);
        }
        EXPECT_LT(shareApart(pixels.mapped<const glm::vec4>(), expected, 0.01f), 0.0005);
        EXPECT_EQ(view.stats().draws, 0);
    }
}

TEST_F(MixedSurfaceTest, TwoEyesSeeTheSameBladesAtTheSameDetail) {
    View left = viewOf(renderer, first, {.motion = Motion::kCamera});
    View right = viewOf(renderer, second, {.motion = Motion::kCamera});
    // From above, with no perspective, a step of 64 mm to the side is exactly four pixels.
    const glm::dmat4 plan =
        glm::orthoRH_ZO(-1.28, 1.28, -0.768, 0.768, 0.0, 9.0) * glm::lookAt(dvec3(0, 4, 0), dvec3(0), {0, 0, -1});
    draw(renderer, frame,
         {{left, first, Stored::kPosition, {toMatrix(plan)}},
          {right, second, Stored::kPosition, {toMatrix(translate(plan, {-0.064, 0, 0}))}}});
    Pixels a = first.pixels();
    Pixels b = second.pixels();
    for (std::size_t i = 0; i < a.size(); ++i) {
        a[i] = i % 160 < 156 ? a[i + 4] : b[i];
    }
    EXPECT_GT(meanAlpha(b), 0.1);
    EXPECT_LT(shareApart(a, b, 1e-3f), 0.002);

    // With perspective, all that either eye could see is the same too.
    ViewFrame eye = camera;
    eye.culling = Culling::kOff;
    ViewFrame other = eye;
    other.origin.x = 0.064;
    draw(renderer, frame, {{left, first, Stored::kPosition, eye}, {right, second, Stored::kPosition, other}});
    EXPECT_EQ(left.stats().bladesDrawn(), right.stats().bladesDrawn());
    EXPECT_EQ(left.stats().trianglesDrawn, right.stats().trianglesDrawn);
}

/// Where a point of a plant was under other weather, worked out on the CPU from the plant's own numbers.
class Tracer {
public:
    Tracer(const Field& field, const Weather& now, const Weather& earlier) {
        using namespace shader;
        for (const Plant& plant : plantsIn(field)) {
            const SwardSpecies& species = field.world().species()[plant.species];
            const uvec2 place = placeOf({plant.root.x, plant.root.z});
            const Dice dice = rollDice(species, plant.bits, place);
            const auto bent = [&](const SwardSky& sky) {
                return plantRibbon(species, dice, 0, toVec(plant.root), swardWind(sky, place),
                                   swardSway(sky, dice.swayBits));
            };
            ribbons_.emplace_back(bent(skyParams(now)), bent(skyParams(earlier)));
        }
    }

    [[nodiscard]] dvec3 earlier(glm::vec3 point) const {
        float least = HUGE_VALF;
        glm::vec3 found{};
        for (const auto& [now, before] : ribbons_) {
            if (distance(point, now.root) > 1) continue;
            for (int step = 0; step <= 1000; ++step) {
                const float t = static_cast<float>(step) / 1000;
                const glm::vec3 off = point - now.root - ribbonOffset(now, t);
                const float across = glm::clamp(dot(off, now.side), -now.halfWidth, now.halfWidth);
                if (length(off - now.side * across) >= least) continue;
                least = length(off - now.side * across);
                found = before.root + ribbonOffset(before, t) + before.side * across;
            }
        }
        return found;
    }

private:
    std::vector<std::pair<shader::Ribbon, shader::Ribbon>> ribbons_;
};

dvec2 pixelOf(const glm::dmat4& clipFromWorld, dvec3 point) {
    const glm::dvec4 clip = clipFromWorld * glm::dvec4(point, 1);
    return (dvec2(clip) / clip.w + 1.0) * dvec2(kSurfaceSize.width, kSurfaceSize.height) / 2.0;
}

TEST_F(SurfaceTest, MotionFollowsARisingTurningWindAMovingCameraAndAMovingOriginWithNoJitter) {
    const Field field(
        flatField(4, {.density = 1.2f, .height = {0.6f, 0.8f}, .width = {0.06f, 0.08f}, .tipWidth = 1, .fold = 0}));
    Renderer renderer(context.deviceDesc(), field, kDraft);
    View positions = viewOf(renderer, first);
    View motions = viewOf(renderer, second);
    Weather earlier;
    glm::dmat4 earlierClip{};
    double fastest = 0;
    for (int i = 0; i <= 10; ++i) {
        const SceneCamera camera{.position = {2 + 0.02 * std::max(i - 7, 0), 1.2, -0.8}, .lookAt = {2, 0.3, 2}};
        const Space space{.origin = {i > 8 ? 1000.0 : 0, 0, 0}};
        const Viewer viewer{space.toHost(camera.position), 116};
        const double turn = glm::radians(9.0 * i);
        const FrameDesc frame{
            .time = i / 10.0,
            .viewers = {&viewer, 1},
            .space = space,
            .sky = {.wind = {.direction = {std::cos(turn), std::sin(turn)}, .strength = 0.12f * static_cast<float>(i)}},
            .detail = {.thinWidth = 0, .curveError = 0.001f, .filtering = 0}};
        const dvec2 jitter(i % 3 * 0.4 - 0.4, i % 2 * 0.6 - 0.3);
        const glm::dmat4 clip = clipFromField(camera, kSurfaceSize);
        const glm::dmat4 jittered = translate(glm::dmat4(1), dvec3(jitter * 2.0 / dvec2(160, 96), 0)) * clip;
        const ViewFrame view{.clipFromWorld = toMatrix(jittered),
                             .origin = space.toHost({}),
                             .jitter = {static_cast<float>(jitter.x), static_cast<float>(jitter.y)}};
        draw(renderer, frame, {{positions, first, Stored::kPosition, view}, {motions, second, Stored::kMotion, view}});
        const Tracer tracer(field, renderer.weather(), i == 0 ? renderer.weather() : earlier);
        const Pixels at = first.pixels();
        const Pixels moved = second.pixels();
        std::vector<double> misses;
        for (std::size_t p = 0; p < at.size(); p += 3) {
            if (at[p].w == 0) continue;
            const dvec2 expected = pixelOf(i == 0 ? clip : earlierClip, tracer.earlier(at[p])) - pixelOf(clip, at[p]);
            misses.push_back(distance(dvec2(moved[p]), expected));
            fastest = std::max(fastest, length(expected));
        }
        // The tracer can take the wrong one of two blades that cross.
        ASSERT_GT(misses.size(), 100);
        std::ranges::sort(misses);
        EXPECT_LT(misses[misses.size() * 99 / 100], 0.1) << i;
        earlier = renderer.weather();
        earlierClip = clip;
    }
    EXPECT_GT(fastest, 4);
}

TEST_F(SurfaceTest, MotionFollowsWhatCollidersMowersAndWashDoToBladesAndMeshes) {
    FieldDesc desc = flatField(4, {.density = 2.5f, .height = {0.6f, 0.8f}, .width = {0.05f, 0.06f}, .tipWidth = 1});
    ModelPart card;
    addQuad(card, {-0.05f, 0, 0}, {0.1f, 0, 0}, {0, 1, 0}, 6);
    desc.models = {modelOf("card", card)};
    desc.species.push_back({.density = 1.5f, .height = {0.6f, 0.8f}, .model = "card"});
    Field field(desc);
    Renderer renderer(context.deviceDesc(), field, kDraft);
    View motions = viewOf(renderer, second);
    const SceneCamera camera{.position = {2, 1.2, -0.8}, .lookAt = {2, 0.3, 2}};
    const Viewer viewer{camera.position, 116};
    const LocalWind wash{.position = {0, 0, 2}, .radius = 9, .strength = 0.15f};
    const std::vector<Collider> roof{{.body = Cuboid{{2, 1.42, 2}, {6, 2, 6}}}};
    Pixels earlier;
    for (int step = 0; step < 7; ++step) {
        if (step == 1) field.treat({Circle{{2, 2}, 5}}, Flatten{{-1, 0}, 0.35f});
        if (step == 2) field.advance(0, roof);
        if (step == 4) field.treat({Circle{{2, 2}, 5}}, Regrow{});
        draw(renderer,
             {.time = step < 5 ? 0.0 : 9.0,
              .viewers = {&viewer, 1},
              .sky = {.wind = {.strength = 0}},
              .localWinds = std::span(&wash, step / 6),
              .detail = {.thinWidth = 0, .curveError = 0.01f}},
             {{motions, second, Stored::kMotion, {toMatrix(clipFromField(camera, kSurfaceSize))}}});
        const Pixels now = second.pixels();
        // Of the pixels that have moved, those that lead back to a plant.
        double moved = 0;
        double found = 0;
        for (std::uint32_t i = 0; i < now.size(); ++i) {
            const glm::ivec2 was = floor(dvec2(i % kSurfaceSize.width, i / kSurfaceSize.width) + 0.5 + dvec2(now[i]));
            if (now[i].w == 0 || length(dvec2(now[i])) < 2 || was != clamp(was, {1, 1}, {158, 94})) continue;
            ++moved;
            found += std::ranges::any_of(std::array{0, 1, -1, 160, -160},
                                         [&](int beside) { return earlier[was.y * 160 + was.x + beside].w > 0; });
        }
        EXPECT_EQ(moved > 100, step != 0 && step != 3) << step;
        EXPECT_GE(found, 0.95 * moved) << step;
        earlier = now;
    }
}

TEST_F(SurfaceTest, MotionFollowsAMeshThatBendsAndShrinks) {
    ModelPart card;
    addQuad(card, {-0.5f, 0, 0}, {1, 0, 0}, {0, 1, 0});
    const Field field({.species = {},
                       .models = {modelOf("card", card)},
                       .placedKinds = {{.model = "card", .range = 10, .stiffness = 2}},
                       .placed = {{}}});
    Renderer renderer(context.deviceDesc(), field, kDraft);
    View view = viewOf(renderer, first);
    const ViewFrame camera{toMatrix(clipFromField({.position = {0, 0.5, 1.6}, .lookAt = {0, 0.5, 0}}, kSurfaceSize))};
    // The box round the card, now and where its motion says that it was.
    const auto outlines = [&](double time, double metres) {
        const Viewer viewer{{0, 0, metres}};
        draw(renderer,
             {.time = time, .viewers = {&viewer, 1}, .sky = {.wind = {.direction = {1, 0}, .strength = 0.8f}}},
             {{view, first, Stored::kMotion, camera}});
        std::array boxes{glm::vec4(HUGE_VALF), glm::vec4(HUGE_VALF)};
        const Pixels pixels = first.pixels();
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            if (pixels[i].w == 0) continue;
            const glm::vec2 now(i % kSurfaceSize.width, i / kSurfaceSize.width);
            const glm::vec2 before = now + glm::vec2(pixels[i]);
            boxes = {min(boxes[0], glm::vec4(now, -now)), min(boxes[1], glm::vec4(before, -before))};
        }
        return boxes;
    };
    const auto apart = [](glm::vec4 a, glm::vec4 b) {
        const glm::vec4 gap = abs(a - b);
        return std::max({gap.x, gap.y, gap.z, gap.w});
    };
    glm::vec4 last = outlines(0, 2)[0];
    float longest = 0;
    const auto step = [&](double time, double metres) {
        const auto [now, before] = outlines(time, metres);
        // Each box is within a pixel of the outline, and a pixel of a tiny card was several before.
        if (-now.z - now.x < 10) return false;
        EXPECT_LT(apart(before, last), 1.5) << time << " " << metres;
        longest = std::max(longest, apart(std::exchange(last, now), now));
        return true;
    };
    for (const double time : {0.7, 1.4, 2.1}) step(time, 2);
    EXPECT_GT(std::exchange(longest, 0.0f), 3);
    for (double metres = 6.5; step(2.1, metres);) metres += 0.04;
    EXPECT_GT(longest, 3);
}

}  // namespace
}  // namespace sward::test
