#include "benchmark.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "baseline.hpp"
#include "host/reference.hpp"
#include "host/stopwatch.hpp"
#include "image_grass.hpp"
#include "sward/error.hpp"

namespace sward::app {
namespace {

/// Flicker is measured along a pan in frozen wind.
constexpr int kPanFrames = 3;
constexpr double kPanPixels = 0.1;

struct Method {
    const char* name;
    std::optional<Rasteriser> rasteriser;  ///< Nothing for the baseline.
    Sampling fourSamples;
    bool hasSingle;
    Delivery delivery = Delivery::kDraw;
    Features allowed{.int64Atomics = true, .sampleRateShading = true};
};

constexpr std::array<Method, 7> kMethods{{
    {"baseline", std::nullopt, Sampling::kMsaa, true},
    {"auto", Rasteriser::kAuto, Sampling::kCoverage, true},
    {"compute", Rasteriser::kCompute, Sampling::kCoverage, true},
    {"hardware", Rasteriser::kHardware, Sampling::kCoverage, true},
    {"auto-msaa", Rasteriser::kAuto, Sampling::kMsaa, false},
    {"auto-images", Rasteriser::kAuto, Sampling::kCoverage, true, Delivery::kImage},
    {"auto-32", Rasteriser::kAuto, Sampling::kCoverage, true, Delivery::kDraw, {}},
}};

struct TimedFrame {
    Timing timing;
    double frameMs = 0;
    std::optional<LibraryReport> library;
};

struct Contender {
    const Method* method;
    std::unique_ptr<Stage> stage;
    std::unique_ptr<CountedGrass> grass;
    std::vector<TimedFrame> frames;
    std::optional<Timing> jump;
    double tuningMs = 0;

    /// The baseline's stage uses the library for its ground, which is not held against it.
    [[nodiscard]] const SwardGrass* library() const { return dynamic_cast<const SwardGrass*>(grass.get()); }

    [[nodiscard]] TimedFrame time(const Shot& shot) const {
        const FrameTiming parts = stage->draw(shot, *grass);
        if (library() == nullptr) return {parts.blades, parts.blades.gpuMs + parts.scenery.gpuMs};
        const ViewStats view = library()->view.stats();
        const ViewStats shadow = stage->shadows().grassStats();
        LibraryReport report{stage->renderer.stats(),
                             view.gpuMs,
                             shadow.gpuMs.total(),
                             view.screenBytes + shadow.screenBytes,
                             view.tuftsDrawn + view.scatteredDrawn + view.placedDrawn,
                             view.bladesHardware};
        Timing own = parts.update + parts.blades;
        const double frameMs = own.gpuMs + parts.scenery.gpuMs;
        // These are submitted with the scenery.
        for (const ViewStats& cascade : stage->shadows().cascadeStats()) {
            own.gpuMs += cascade.gpuMs.total();
            report.shadowMs += cascade.gpuMs.total();
            report.screenBytes += cascade.screenBytes;
        }
        return {own, frameMs, report};
    }

    [[nodiscard]] std::uint64_t deviceBytes() const {
        if (library() == nullptr) return grass->deviceBytes();
        std::uint64_t bytes =
            grass->deviceBytes() + stage->renderer.stats().deviceBytes + stage->shadows().grassStats().deviceBytes;
        for (const ViewStats& cascade : stage->shadows().cascadeStats()) bytes += cascade.deviceBytes;
        return bytes;
    }
};

/// The methods that are timed together at one sample count.
class Heat {
public:
    Heat(const Context& context, Scene& scene, const Shot& shot, const BenchDesc& desc, std::uint32_t samples)
        : context_(context), scene_(scene), shot_(shot), desc_(desc), samples_(samples) {
        for (const Method& method : kMethods) {
            const bool chosen =
                desc.methods.empty() ? method.allowed.int64Atomics : std::ranges::count(desc.methods, method.name) > 0;
            if (chosen && (samples == 4 || method.hasSingle)) enter(method);
        }
    }

    /// Methods take turns in every frame, so that all see the same clocks.
    void time() {
        if (!context_.isCpu()) settle();
        const std::uint32_t warmUp = context_.isCpu() ? 1 : kGpuWarmUp;
        const std::uint32_t jumpFrame = warmUp + desc_.frames / 2;
        for (std::uint32_t frame = 0; frame < warmUp + desc_.frames + (desc_.jump != 0 ? 1 : 0); ++frame) {
            const Shot now = shotAt(frame * kFrameSeconds, frame >= jumpFrame ? desc_.jump : 0);
            Stopwatch watch;
            scene_.playTo(now.time);
            scriptMs_.push_back(watch.lap());
            for (Contender& contender : contenders_) {
                const TimedFrame timed = contender.time(now);
                if (frame == jumpFrame && desc_.jump != 0) {
                    contender.jump = timed.timing;
                } else if (frame >= warmUp) {
                    contender.frames.push_back(timed);
                }
            }
        }
    }

    void report(std::span<const Picture> reference, std::vector<BenchRow>& rows) {
        std::optional<double> baselineMs;
        std::ranges::sort(scriptMs_);
        scene_.playTo(shot_.time);
        for (Contender& contender : contenders_) {
            BenchRow& row = rows.emplace_back(summary(contender));
            row.scriptMs = scriptMs_[scriptMs_.size() / 2];
            const double ms = context_.msOf(row.median);
            if (!contender.method->rasteriser) baselineMs = ms;
            if (baselineMs && ms > 0) row.speedUp = *baselineMs / ms;
            if (desc_.census == Census::kOn) row.workload = countWork(contender);
            if (reference.empty()) continue;
            if (auto* images = dynamic_cast<ImageGrass*>(contender.grass.get())) images->show();
            row.error =
                compare(pan(shot_, [&](const Shot& shot) { return contender.stage->render(shot, *contender.grass); }),
                        reference);
        }
    }

    template <class Render>
    static std::vector<Picture> pan(const Shot& shot, Render render) {
        std::vector<Picture> pictures;
        pictures.reserve(kPanFrames);
        for (int i = 0; i < kPanFrames; ++i) pictures.push_back(render(shot.panned(i * kPanPixels)));
        return pictures;
    }

private:
    /// Gives each tuner the frames to cross from one rasteriser to the other, and stops once it has long been still.
    void settle() {
        constexpr std::uint32_t kStillFrames = 20;
        constexpr std::uint32_t kMostFrames = 400;
        for (Contender& contender : contenders_) {
            if (contender.method->rasteriser != Rasteriser::kAuto) continue;
            float width = -1;
            for (std::uint32_t frame = 0, still = 0; frame < kMostFrames && still < kStillFrames; ++frame) {
                const double ms = contender.time(shot_).timing.gpuMs;
                const float before = std::exchange(width, contender.library()->view.stats().hardwareWidth);
                still = before == width ? still + 1 : 0;
                if (frame > 0 && still == 0) contender.tuningMs = std::max(contender.tuningMs, ms);
            }
        }
    }

    [[nodiscard]] Shot shotAt(double seconds, double leap) const {
        Shot shot = shot_.after(1, seconds * desc_.speed + leap);
        shot.time = shot_.time + seconds;
        const auto groundUnder = [&](const Shot& each) {
            const Point3& eye = each.camera.position;
            return scene_.field.groundHeight({eye.x, eye.z}).value_or(NAN);
        };
        const double rise = groundUnder(shot) - groundUnder(shot_);
        return std::isnan(rise) ? shot : shot.moved({0, rise, 0});
    }

    std::optional<Workload> countWork(const Contender& contender) {
        if (auto* baseline = dynamic_cast<Baseline*>(contender.grass.get()))
            return workloadOf(context_, *contender.stage, *baseline, shot_);
        ViewDesc view = contender.stage->viewDesc();
        view.delivery = contender.method->delivery;
        try {
            if (!census_) census_ = takeCensus(*contender.stage, shot_);
            return workloadOf(*census_, view);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::kUnsupported) throw;
            return std::nullopt;
        }
    }

    void enter(const Method& method) {
        const Sampling sampling = samples_ == 1 ? Sampling::kSingle : method.fourSamples;
        const RendererDesc renderer = method.rasteriser ? desc_.renderer : RendererDesc{.cacheBytes = 0};
        DeviceDesc device = context_.deviceDesc();
        device.enabled = {device.enabled.int64Atomics && method.allowed.int64Atomics,
                          device.enabled.sampleRateShading && method.allowed.sampleRateShading};
        try {
            auto stage = std::make_unique<Stage>(context_, scene_,
                                                 StageDesc{.size = shot_.size,
                                                           .sampling = sampling,
                                                           .color = desc_.color,
                                                           .renderer = renderer,
                                                           .device = device});
            stage->frame.shown = desc_.shown;
            std::unique_ptr<CountedGrass> grass;
            if (method.delivery == Delivery::kImage) {
                grass = std::make_unique<ImageGrass>(context_, *stage, method.rasteriser.value_or(Rasteriser::kAuto));
            } else if (method.rasteriser) {
                grass = std::make_unique<SwardGrass>(stage->renderer, stage->viewDesc(*method.rasteriser));
            } else {
                grass = std::make_unique<Baseline>(context_, scene_, *stage, shot_.camera.position);
                // The baseline gets the canopy too, from where its own blades stop.
                stage->frame.detail = kFullDetail;
            }
            contenders_.push_back({&method, std::move(stage), std::move(grass)});
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::kUnsupported) throw;
            fmt::print(stderr, "sward: leaving out {}: {}\n", method.name, error.what());
        }
    }

    [[nodiscard]] BenchRow summary(Contender& contender) const {
        BenchRow row{.camera = shot_.camera.name,
                     .method = contender.method->name,
                     .samples = samples_,
                     .jump = contender.jump,
                     .tuningMs = contender.tuningMs,
                     .bladesDrawn = contender.grass->bladesDrawn(),
                     .trianglesDrawn = contender.grass->trianglesDrawn(),
                     .deviceBytes = contender.deviceBytes()};
        std::vector<TimedFrame>& frames = contender.frames;
        std::vector<Timing> timings;
        for (const TimedFrame& frame : frames) {
            row.uploadBytes += frame.library ? frame.library->renderer.uploadBytes : 0;
            timings.push_back(frame.timing);
        }
        const Spread spread = spreadOf(timings);
        row.median = spread.median;
        row.worst = spread.worst;
        std::ranges::sort(frames, {}, [](const TimedFrame& frame) { return frame.timing.gpuMs; });
        row.library = frames[frames.size() / 2].library;
        std::ranges::sort(frames, {}, &TimedFrame::frameMs);
        row.frameMs = frames[frames.size() / 2].frameMs;
        return row;
    }

    const Context& context_;
    Scene& scene_;
    const Shot& shot_;
    const BenchDesc& desc_;
    std::uint32_t samples_;
    std::vector<Contender> contenders_;
    std::vector<double> scriptMs_;
    std::optional<ViewStats> census_;  ///< All of Sward's methods draw the same.
};

}  // namespace

Spread spreadOf(std::vector<Timing> timings) {
    Spread spread;
    for (double Timing::* measure : {&Timing::recordMs, &Timing::wallMs, &Timing::gpuMs}) {
        std::ranges::sort(timings, {}, measure);
        spread.median.*measure = timings[timings.size() / 2].*measure;
        spread.worst.*measure = timings.back().*measure;
    }
    return spread;
}

std::vector<std::string> benchMethodNames() {
    std::vector<std::string> names(kMethods.size());
    std::ranges::transform(kMethods, names.begin(), &Method::name);
    return names;
}

std::vector<BenchRow> runBenchmark(const Context& context, Scene& scene, const Shot& shot, const BenchDesc& desc) {
    std::vector<Picture> truth;
    if (desc.quality) {
        Reference reference(context, scene, shot.size, Rasteriser::kRepeatable, desc.shown);
        truth = Heat::pan(shot, [&](const Shot& panned) { return reference.render(panned); });
    }
    std::vector<BenchRow> rows;
    for (const std::uint32_t samples : desc.samples) {
        Heat heat(context, scene, shot, desc, samples);
        heat.time();
        heat.report(truth, rows);
    }
    return rows;
}

}  // namespace sward::app
