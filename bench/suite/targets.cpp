#include <algorithm>

#include "suite/bare_host.hpp"

namespace sward::app {
namespace {

void printTarget(const std::string& what, const std::string& target, const std::string& measured, bool met) {
    fmt::print("| {} | {} | {} | {} |\n", what, target, measured, met ? "yes" : "no");
    static_cast<void>(std::fflush(stdout));
}

double most(const Rows& rows, const std::function<double(const BenchRow&)>& figure) {
    return figure(std::ranges::max(rows, {}, figure));
}

using Measures = std::vector<double PictureError::*>;
const Measures kEveryError{&PictureError::rmse, &PictureError::blockRmse, &PictureError::flicker};

/// It is met only if no camera has more of any of these errors than the baseline.
void checkSpeedUp(const Rows& meadow, const std::string& what, const std::string& method, std::uint32_t samples,
                  double target, const Measures& measures = kEveryError) {
    const Rows own = rowsOf(meadow, method, samples);
    const Rows baseline = rowsOf(meadow, "baseline", samples);
    const double speedUp = geometricMean(baseline, gpuMsOf) / geometricMean(own, gpuMsOf);
    double worst = 0;
    for (std::size_t i = 0; i < std::min(own.size(), baseline.size()); ++i) {
        for (double PictureError::* measure : measures) {
            worst = std::max(worst, own[i].error.value_or(PictureError{}).*measure /
                                        baseline[i].error.value_or(PictureError{}).*measure);
        }
    }
    printTarget("`meadow`, " + what, fmt::format("{}×", target),
                fmt::format("{:.1f}×, with at most {:.2f} of its error", speedUp, worst),
                speedUp >= target && worst <= 1);
}

void checkMeadow(const Rows& meadow) {
    checkSpeedUp(meadow, "4 samples by coverage", "auto", 4, 12);
    checkSpeedUp(meadow, "1 sample", "auto", 1, 10);
    checkSpeedUp(meadow, "into 4× MSAA", "auto-msaa", 4, 5);
    checkSpeedUp(meadow, "as an image, 1 sample", "auto-images", 1, 20);
    checkSpeedUp(meadow, "as an image, 4 samples", "auto-images", 4, 20);
    const Measures steady{&PictureError::blockRmse, &PictureError::flicker};
    for (const std::uint32_t samples : {1U, 4U}) {
        const std::string sampled = samples == 1 ? ", 1 sample" : ", 4 samples";
        checkSpeedUp(meadow, "hardware alone" + sampled, "hardware", samples, 2, steady);
        checkSpeedUp(meadow, "no 64-bit atomics" + sampled, "auto-32", samples, 2, steady);
    }

    double slowest = 0;
    for (const std::uint32_t samples : {1U, 4U}) {
        const Rows own = rowsOf(meadow, "auto", samples);
        const std::array singles{rowsOf(meadow, "compute", samples), rowsOf(meadow, "hardware", samples)};
        for (std::size_t i = 0; i < own.size(); ++i)
            slowest =
                std::max(slowest, gpuMsOf(own[i]) / std::min(gpuMsOf(singles[0].at(i)), gpuMsOf(singles[1].at(i))));
    }
    printTarget("`auto` against the better rasteriser", "1.05 at most", fmt::format("{:.2f}", slowest),
                slowest <= 1.05);
}

void checkMemoryAndDensity(Suite& suite) {
    Scene scene = suite.load("meadow");
    const Rows usual = suite.time("meadow, alone", scene, {.samples = {4}, .methods = {"auto"}});
    const Rows uncached =
        suite.time("meadow, cache off", scene, {.samples = {4}, .methods = {"auto"}, .renderer = {.cacheBytes = 0}});
    const auto cacheOf = [](const BenchRow& row) {
        return static_cast<double>(row.library.value_or(LibraryReport{}).renderer.cacheBytes) / 1e6;
    };
    printTarget("blades kept on `meadow`", "30 MB; none with the cache off",
                fmt::format("{:.0f} MB; {:.0f}, at {:.2f} of the time", most(usual, cacheOf), most(uncached, cacheOf),
                            geometricMean(uncached, gpuMsOf) / geometricMean(usual, gpuMsOf)),
                most(usual, cacheOf) <= 30 && most(uncached, cacheOf) == 0);

    Scene dense =
        suite.load("meadow", {fmt::format("species.0.density={}", 10 * scene.field.desc().species.front().density)});
    const double ratio =
        geometricMean(suite.time("meadow, ten times as dense", dense, {.samples = {4}, .methods = {"auto"}}), gpuMsOf) /
        geometricMean(usual, gpuMsOf);
    printTarget("`meadow` ten times as dense", "under 2× the time", fmt::format("{:.1f}×", ratio), ratio < 2);

    const StartUp start = timeStartUp(suite, scene);
    printTarget("start-up to first frame", "50 ms",
                fmt::format("{:.0f} ms: renderer {:.0f}, view {:.0f}, frame {:.0f}", start.total(), start.renderer,
                            start.view, start.frame),
                start.total() <= 50);
}

void checkPrairie(Suite& suite) {
    Scene scene = suite.load("prairie");
    for (const auto& [size, target] : {std::pair(kFullHd, 1.0), std::pair(VkExtent2D{3840, 2160}, 3.5)}) {
        const std::string name = fmt::format("prairie at {}×{}", size.width, size.height);
        const Rows rows = suite.time(name, scene, {.samples = {4}, .methods = {"auto"}}, size);
        const auto withoutShadow = [](const BenchRow& row) {
            return gpuMsOf(row) - row.library.value_or(LibraryReport{}).shadowMs;
        };
        printTarget(name + ", with its shadow map", fmt::format("{:.1f} ms", target),
                    fmt::format("{} ms; without, {}", listed(rows, gpuMsOf, 2), listed(rows, withoutShadow, 2)),
                    most(rows, gpuMsOf) <= target);
    }
    const double drawn = timeCascade(suite, scene, Delivery::kDraw).gpuMs;
    printTarget("a 2048² cascade of `prairie`, 24 m across", "0.3 ms",
                fmt::format("{:.2f} ms; {:.2f} as an image", drawn, timeCascade(suite, scene, Delivery::kImage).gpuMs),
                drawn <= 0.3);
}

/// A meadow with room to fly and jump in.
void checkFlight(Suite& suite) {
    Scene scene = suite.load(
        "meadow", {"terrain.size=[4000,4000]", "terrain.origin=[-2000,-2000]", "terrain.noise.samples=2001"});
    scene.cameras.resize(1);
    const BenchRow row =
        suite.time("flight", scene, {.samples = {4}, .methods = {"auto"}, .speed = 50, .jump = 1000}).front();
    printTarget("CPU time at 50 m/s", "0.05 ms; 0.2 at worst",
                fmt::format("{:.3f} ms; {:.2f}", row.median.recordMs, row.worst.recordMs),
                row.median.recordMs <= 0.05 && row.worst.recordMs <= 0.2);
    const double worst = std::max(row.worst.gpuMs, row.tuningMs);
    const Timing jump = row.jump.value_or(Timing{});
    printTarget("GPU time after a 1 km jump; in the worst other frame", "under 2× the median",
                fmt::format("{:.2f}×, with {:.1f} ms of CPU; {:.2f}×", jump.gpuMs / row.median.gpuMs, jump.recordMs,
                            worst / row.median.gpuMs),
                std::max(jump.gpuMs, worst) < 2 * row.median.gpuMs);
}

}  // namespace

void checkTargets(Suite& suite, const Rows& meadow) {
    fmt::print("\n| what | target | measured | met |\n| --- | --- | --- | --- |\n");
    if (!meadow.empty()) checkMeadow(meadow);
    checkPrairie(suite);
    checkMemoryAndDensity(suite);
    checkFlight(suite);
}

}  // namespace sward::app
