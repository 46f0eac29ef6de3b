#include "suite/bare_host.hpp"

#include <algorithm>
#include <bit>

#include <glm/gtc/matrix_transform.hpp>

#include "host/pass.hpp"
#include "host/stopwatch.hpp"
#include "sward/error.hpp"
#include "sward/sward.h"

namespace sward::app {
namespace {

constexpr VkFormat kColorFormat = VK_FORMAT_R8G8B8A8_SRGB;

/// A cleared target.
class Canvas {
public:
    Canvas(const Context& context, VkExtent2D size, Output output)
        : depth_(context.device(), {size, kDepthFormat, kDepthUsage}) {
        if (output == Output::kColor) {
            color_.emplace(
                context.device(),
                gpu::ImageDesc{size, kColorFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
        }
        clear(context);
    }

    void clear(const Context& context) const {
        context.run([&](const gpu::Commands& commands) { drawPass(commands, {color(), &depth_}, [] {}); });
    }
    void draw(const gpu::Commands& commands, const std::function<void()>& record) const {
        drawPass(commands, {.color = color(), .depth = &depth_, .load = VK_ATTACHMENT_LOAD_OP_LOAD}, record);
    }

    [[nodiscard]] VkImageView depth() const { return depth_.view(); }
    [[nodiscard]] ViewDesc viewDesc() const {
        return {.target = {.size = depth_.size(),
                           .colorFormat = color_ ? kColorFormat : VK_FORMAT_UNDEFINED,
                           .depthFormat = kDepthFormat,
                           .depthOrder = DepthOrder::kReversed,
                           .output = color_ ? Output::kColor : Output::kDepth},
                .sampling = color_ ? Sampling::kCoverage : Sampling::kSingle};
    }

private:
    [[nodiscard]] const gpu::Image* color() const { return color_ ? &*color_ : nullptr; }

    gpu::Image depth_;
    std::optional<gpu::Image> color_;
};

/// `frame` is given its time.
Timing medianFrame(const Suite& suite, const std::function<Timing(double)>& frame) {
    std::vector<Timing> timings;
    for (std::uint32_t i = 0; i < kGpuWarmUp + suite.frames; ++i) {
        const Timing timing = frame(i * kFrameSeconds);
        if (i >= kGpuWarmUp) timings.push_back(timing);
    }
    return spreadOf(timings).median;
}

Shot firstShot(const Scene& scene) {
    return {scene.cameras.front(), kFullHd};
}

/// A renderer, and views that each have a target.
class BareHost {
public:
    BareHost(const Context& context, const Scene& scene)
        : context_(context), scene_(scene), renderer_(context.deviceDesc(), scene.field) {}

    /// `clip` takes positions relative to the camera.
    void addView(const Canvas& canvas, const glm::dmat4& clip, Delivery delivery = Delivery::kDraw) {
        ViewDesc desc = canvas.viewDesc();
        desc.delivery = delivery;
        eyes_.push_back({&canvas, View(renderer_, desc), std::bit_cast<Matrix4>(clip), delivery});
    }

    Timing frame(double time) {
        const Viewer viewer = firstShot(scene_).viewer();
        for (const Eye& eye : eyes_) eye.canvas->clear(context_);
        FrameId id{};
        const Timing timing = context_.run([&](const gpu::Commands& commands) {
            id = renderer_.update(commands.get(), {.time = time, .viewers = {&viewer, 1}, .sky = scene_.sky});
            for (Eye& eye : eyes_) {
                eye.view.prepare(
                    commands.get(),
                    {.clipFromWorld = eye.clip, .origin = viewer.position, .depth = {eye.canvas->depth()}});
                if (eye.delivery == Delivery::kDraw) eye.canvas->draw(commands, [&] { eye.view.draw(commands.get()); });
            }
        });
        renderer_.frameCompleted(id);
        return timing;
    }

    Timing median(const Suite& suite) {
        return medianFrame(suite, [&](double time) { return frame(time); });
    }

private:
    struct Eye {
        const Canvas* canvas;
        View view;
        Matrix4 clip;
        Delivery delivery;
    };

    const Context& context_;
    const Scene& scene_;
    Renderer renderer_;
    std::vector<Eye> eyes_;
};

void require(SwardStatus status) {
    if (status != kSwardOk) throw Error(ErrorKind::kSystem, swardLastError());
}

/// Owns what a C function makes.
template <class Object, class Make>
std::unique_ptr<Object, void (*)(Object*)> made(void (*destroy)(Object*), Make make) {
    Object* object = nullptr;
    require(make(&object));
    return {object, destroy};
}

}  // namespace

Timing timeThroughCpp(const Suite& suite, const Scene& scene) {
    const Canvas canvas(suite.context, kFullHd, Output::kColor);
    BareHost host(suite.context, scene);
    host.addView(canvas, firstShot(scene).clipFromRelative());
    return host.median(suite);
}

Timing timeStereo(const Suite& suite, const Scene& scene) {
    const std::array canvases{Canvas(suite.context, kFullHd, Output::kColor),
                              Canvas(suite.context, kFullHd, Output::kColor)};
    BareHost host(suite.context, scene);
    for (const std::size_t eye : {0, 1})
        host.addView(canvases[eye], translate(firstShot(scene).clipFromRelative(), {eye == 0 ? 0.032 : -0.032, 0, 0}));
    return host.median(suite);
}

Timing timeCascade(const Suite& suite, const Scene& scene, Delivery delivery) {
    constexpr double kRadius = 12;
    const Canvas canvas(suite.context, {2048, 2048}, Output::kDepth);
    BareHost host(suite.context, scene);
    host.addView(canvas,
                 glm::orthoRH_ZO(-kRadius, kRadius, -kRadius, kRadius, kRadius, -kRadius) *
                     lookAt(glm::dvec3(0), -toGlm(scene.sky.sunDirection), glm::dvec3(0, 1, 0)),
                 delivery);
    return host.median(suite);
}

Timing timeThroughC(const Suite& suite, const std::string& scene) {
    const Canvas canvas(suite.context, kFullHd, Output::kColor);
    const auto loaded = made(swardSceneDestroy, [&](SwardScene** result) {
        return swardSceneLoad(suite.pathOf(scene).string().c_str(), nullptr, 0, result);
    });
    SwardSceneInfo info{};
    SwardSceneCamera camera{};
    require(swardSceneInfo(loaded.get(), &info));
    require(swardSceneCamera(loaded.get(), 0, &camera));
    const Shot shot{{.position = std::bit_cast<Point3>(camera.position),
                     .lookAt = std::bit_cast<Point3>(camera.lookAt),
                     .fov = camera.fov},
                    kFullHd};

    const DeviceDesc& own = suite.context.deviceDesc();
    const SwardDeviceDesc device{own.getInstanceProcAddr,
                                 own.instance,
                                 own.physicalDevice,
                                 own.device,
                                 std::bit_cast<SwardFeatures>(own.enabled),
                                 own.pipelineCache};
    const auto renderer = made(swardRendererDestroy, [&](SwardRenderer** result) {
        return swardRendererCreate(&device, info.field, nullptr, result);
    });
    SwardViewDesc desc = swardDefaultViewDesc();
    desc.target = std::bit_cast<SwardTarget>(canvas.viewDesc().target);
    desc.sampling = kSwardSamplingCoverage;
    const auto view =
        made(swardViewDestroy, [&](SwardView** result) { return swardViewCreate(renderer.get(), &desc, result); });

    const SwardViewer viewer{camera.position, shot.viewer().focalLength};
    SwardFrameDesc frame = swardDefaultFrameDesc();
    frame.viewers = &viewer;
    frame.viewerCount = 1;
    frame.sky = info.sky;
    SwardViewFrame eye = swardDefaultViewFrame();
    eye.clipFromWorld = std::bit_cast<SwardMatrix4>(shot.clipFromRelative());
    eye.origin = camera.position;
    eye.depth.view = canvas.depth();
    return medianFrame(suite, [&](double time) {
        canvas.clear(suite.context);
        frame.time = time;
        std::uint64_t id = 0;
        const Timing timing = suite.context.run([&](const gpu::Commands& commands) {
            require(swardRendererUpdate(renderer.get(), commands.get(), &frame, &id));
            require(swardViewPrepare(view.get(), commands.get(), &eye));
            canvas.draw(commands, [&] { require(swardViewDraw(view.get(), commands.get())); });
        });
        require(swardRendererFrameCompleted(renderer.get(), id));
        return timing;
    });
}

StartUp timeStartUp(const Suite& suite, const Scene& scene) {
    const Canvas canvas(suite.context, kFullHd, Output::kColor);
    std::array<StartUp, 6> starts{};
    for (StartUp& start : starts) {
        Stopwatch watch;
        BareHost host(suite.context, scene);
        start.renderer = watch.lap();
        host.addView(canvas, firstShot(scene).clipFromRelative());
        start.view = watch.lap();
        const Timing first = host.frame(0);
        start.frame = first.recordMs + first.wallMs;
    }
    // The first fills the cache.
    std::ranges::sort(starts.begin() + 1, starts.end(), {}, &StartUp::total);
    return starts[starts.size() / 2];
}

}  // namespace sward::app
