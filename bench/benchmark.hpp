#pragma once

#include <optional>
#include <string>
#include <vector>

#include "census.hpp"
#include "host/stage.hpp"
#include "metrics.hpp"
#include "sward/view.hpp"

namespace sward::app {

/// A GPU's clocks take about this many frames to rise after a pause.
constexpr std::uint32_t kGpuWarmUp = 40;
constexpr double kFrameSeconds = 1.0 / 60;

struct Spread {
    Timing median;
    Timing worst;
};

/// Of each measure by itself. There must be some.
Spread spreadOf(std::vector<Timing> timings);

struct BenchDesc {
    std::vector<std::uint32_t> samples;
    std::vector<std::string> methods;  ///< Empty: all but `auto-32`.
    std::uint32_t frames = 0;
    double speed = 0;  ///< Of the camera, which keeps its height above the ground.
    double jump = 0;   ///< Metres that it leaps ahead, halfway through.
    RendererDesc renderer;
    TargetColor color = TargetColor::kSrgb8;
    Tier shown = Tier::kAll;
    Census census = Census::kOff;
    bool quality = false;
};

/// What the library says of one frame.
struct LibraryReport {
    RendererStats renderer;
    PassTimes passes;
    double shadowMs = 0;
    std::uint64_t screenBytes = 0;
    std::uint64_t meshesDrawn = 0;
    std::uint64_t bladesHardware = 0;
};

struct BenchRow {
    std::string camera;
    std::string method;
    std::uint32_t samples = 0;
    Timing median;  ///< Of the grass alone: for the library, its update and all its views.
    Timing worst;
    std::optional<Timing> jump;  ///< The frame of a jump, which is in neither of those.
    double tuningMs = 0;         ///< The most GPU time of a frame in which `auto` tried a split, before the timed ones.
    double frameMs = 0;          ///< Median GPU time with the host's terrain, sky and shadows, and the canopy.
    double scriptMs = 0;         ///< Median CPU time of playing the scene's movers into the field.
    std::optional<double> speedUp;  ///< The baseline's time over this one's: wall time on a CPU, or else GPU time.
    std::uint64_t bladesDrawn = 0;
    std::uint64_t trianglesDrawn = 0;
    std::uint64_t deviceBytes = 0;
    std::uint64_t uploadBytes = 0;         ///< By the library, in all the timed frames together.
    std::optional<LibraryReport> library;  ///< Of the frame with the median GPU time.
    std::optional<PictureError> error;
    std::optional<Workload> workload;
};

std::vector<std::string> benchMethodNames();

/// Times each method from one camera. A method that the device or the scene rules out is named on stderr.
std::vector<BenchRow> runBenchmark(const Context& context, Scene& scene, const Shot& shot, const BenchDesc& desc);

}  // namespace sward::app
