#include "benchmark.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "baseline.hpp"
#include "host/reference.hpp"
#include "image_grass.hpp"
#include "sward/error.hpp"

namespace sward::app {
namespace {

/// A GPU's clocks take about this many frames to rise after a pause.
constexpr std::uint32_t kGpuWarmUp = 40;
constexpr double kFrameSeconds = 1.0 / 60;

/// Flicker is measured along a pan in frozen wind.
constexpr int kPanFrames = 3;
constexpr double kPanPixels = 0.1;

struct Method {
    const char* name;
    std::optional<Rasteriser> rasteriser;  ///< Nothing for the baseline.
    Sampling fourSamples;
    bool hasSingle;
    Delivery delivery = Delivery::kDraw;
};

constexpr std::array<Method, 6> kMethods{{
    {"baseline", std::nullopt, Sampling::kMsaa, true},
    {"auto", Rasteriser::kAuto, Sampling::kCoverage, true},
    {"compute", Rasteriser::kCompute, Sampling::kCoverage, true},
    {"hardware", Rasteriser::kHardware, Sampling::kCoverage, true},
    {"auto-msaa", Rasteriser::kAuto, Sampling::kMsaa, false},
    {"auto-images", Rasteriser::kAuto, Sampling::kCoverage, true, Delivery::kImage},
}};

struct TimedFrame {
    Timing timing;
    double frameMs = 0;
    std::optional<LibraryReport> library;
};

struct Contender {
    const Method* method;
    std::unique_ptr<Stage> stage;
    std::unique_ptr<Grass> grass;
    std::vector<TimedFrame> frames;

    /// The baseline's stage uses the library for its ground, which is not held against it.
    [[nodiscard]] const SwardGrass* library() const { return dynamic_cast<const SwardGrass*>(grass.get()); }

    [[nodiscard]] TimedFrame time(const Shot& shot) const {
        const FrameTiming parts = stage->draw(shot, *grass);
        if (library() == nullptr) return {parts.blades, parts.blades.gpuMs + parts.scenery.gpuMs};
        const ViewStats view = library()->view.stats();
        const ViewStats shadow = stage->shadows().grassStats();
        LibraryReport report{stage->renderer.stats(), view.gpuMs, shadow.gpuMs.total(),
                             view.screenBytes + shadow.screenBytes,
                             view.tuftsDrawn + view.scatteredDrawn + view.placedDrawn};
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
            const bool chosen = desc.methods.empty() || std::ranges::count(desc.methods, method.name) > 0;
            if (chosen && (samples == 4 || method.hasSingle)) enter(method);
        }
    }

    /// Methods take turns in every frame, so that all see the same clocks.
    void time() {
        const std::uint32_t warmUp = context_.isCpu() ? 1 : kGpuWarmUp;
        for (std::uint32_t frame = 0; frame < warmUp + desc_.frames; ++frame) {
            const Shot now = shot_.after(frame * kFrameSeconds, desc_.speed);
            const auto start = std::chrono::steady_clock::now();
            scene_.playTo(now.time);
            scriptMs_.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
            for (Contender& contender : contenders_) {
                const TimedFrame timed = contender.time(now);
                if (frame >= warmUp) contender.frames.push_back(timed);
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
            const double ms = context_.isCpu() ? row.median.wallMs : row.median.gpuMs;
            if (!contender.method->rasteriser) baselineMs = ms;
            if (baselineMs && ms > 0) row.speedUp = *baselineMs / ms;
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
    void enter(const Method& method) {
        const Sampling sampling = samples_ == 1 ? Sampling::kSingle : method.fourSamples;
        const RendererDesc renderer = method.rasteriser ? desc_.renderer : RendererDesc{.cacheBytes = 0};
        try {
            auto stage = std::make_unique<Stage>(
                context_, scene_,
                StageDesc{.size = shot_.size, .sampling = sampling, .color = desc_.color, .renderer = renderer});
            stage->frame.shown = desc_.shown;
            std::unique_ptr<Grass> grass;
            if (method.delivery == Delivery::kImage) {
                grass = std::make_unique<ImageGrass>(context_, *stage, method.rasteriser.value_or(Rasteriser::kAuto));
            } else if (method.rasteriser) {
                grass = std::make_unique<SwardGrass>(stage->renderer, stage->viewDesc(*method.rasteriser));
            } else {
                grass = std::make_unique<Baseline>(context_, scene_, *stage, shot_.camera.position);
                // The baseline gets the canopy too, from where its own blades stop.
                stage->frame.detail = kFullDetail;
            }
            contenders_.push_back({&method, std::move(stage), std::move(grass), {}});
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::kUnsupported) throw;
            fmt::print(stderr, "sward: leaving out {}: {}\n", method.name, error.what());
        }
    }

    [[nodiscard]] BenchRow summary(Contender& contender) const {
        BenchRow row{.method = contender.method->name,
                     .samples = samples_,
                     .bladesDrawn = contender.grass->bladesDrawn(),
                     .trianglesDrawn = contender.grass->trianglesDrawn(),
                     .deviceBytes = contender.deviceBytes()};
        std::vector<TimedFrame>& frames = contender.frames;
        for (const TimedFrame& frame : frames)
            row.uploadBytes += frame.library ? frame.library->renderer.uploadBytes : 0;
        for (double Timing::*measure : {&Timing::recordMs, &Timing::wallMs, &Timing::gpuMs}) {
            std::ranges::sort(frames, {}, [&](const TimedFrame& frame) { return frame.timing.*measure; });
            row.median.*measure = frames[frames.size() / 2].timing.*measure;
            row.worst.*measure = frames.back().timing.*measure;
        }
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
};

}  // namespace

std::vector<std::string> benchMethodNames() {
    std::vector<std::string> names(kMethods.size());
    std::ranges::transform(kMethods, names.begin(), &Method::name);
    return names;
}

std::vector<BenchRow> runBenchmark(const Context& context, Scene& scene, const Shot& shot, const BenchDesc& desc) {
    std::vector<Picture> truth;
    if (desc.quality) {
        Reference reference(context, scene, shot.size, Rasteriser::kAuto, desc.shown);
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
