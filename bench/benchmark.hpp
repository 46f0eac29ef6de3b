#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/stage.hpp"
#include "metrics.hpp"
#include "sward/view.hpp"

namespace sward::app {

struct BenchDesc {
    std::vector<std::uint32_t> samples;
    std::vector<std::string> methods;  ///< Empty: all.
    std::uint32_t frames = 0;
    double speed = 0;  ///< Of the camera.
    RendererDesc renderer;
    TargetColor color = TargetColor::kSrgb8;
    Tier shown = Tier::kAll;
    bool quality = false;
};

/// What the library says of one frame.
struct LibraryReport {
    RendererStats renderer;
    PassTimes passes;
    double shadowMs = 0;
    std::uint64_t screenBytes = 0;
    std::uint64_t meshesDrawn = 0;
};

struct BenchRow {
    std::string method;
    std::uint32_t samples = 0;
    Timing median;  ///< Of the grass alone: for the library, its update and all its views.
    Timing worst;
    double frameMs = 0;             ///< Median GPU time with the host's terrain, sky and shadows, and the canopy.
    double scriptMs = 0;            ///< Median CPU time of playing the scene's movers into the field.
    std::optional<double> speedUp;  ///< The baseline's time over this one's: wall time on a CPU, or else GPU time.
    std::uint64_t bladesDrawn = 0;
    std::uint64_t trianglesDrawn = 0;
    std::uint64_t deviceBytes = 0;
    std::uint64_t uploadBytes = 0;         ///< By the library, in all the timed frames together.
    std::optional<LibraryReport> library;  ///< Of the frame with the median GPU time.
    std::optional<PictureError> error;
};

std::vector<std::string> benchMethodNames();

/// Times each method from one camera. A method that the device or the scene rules out is named on stderr.
std::vector<BenchRow> runBenchmark(const Context& context, Scene& scene, const Shot& shot, const BenchDesc& desc);

}  // namespace sward::app
