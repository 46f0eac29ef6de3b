#include "vulkan/split_tuner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/shader.hpp"

namespace sward {
namespace {

/// The first frames fill caches, and the GPU's clocks are still rising.
constexpr std::uint32_t kFirstWait = 16;

/// Against the lowest ratio so far in a direction. That excuses the fixed cost of starting a second rasteriser.
constexpr double kTurnBack = 1.12;
constexpr double kWorthMoving = 0.98;
/// A quicker frame has too little in it to judge by.
constexpr double kLeastMs = 0.1;

}  // namespace

float hardwareWidthOf(Rung rung) {
    if (rung == kComputeAlone) return shader::kNoHardware;
    return rung == kHardwareAlone ? 0 : std::exp2(0.5f * static_cast<float>(kHardwareAlone - 1 - rung));
}

SplitTuner::SplitTuner(Rung first, std::uint32_t latency)
    : held_(first), period_(std::max(latency, 3U) + 1), wait_(std::max(kFirstWait, period_)) {
    beginSurvey();
}

void SplitTuner::beginSurvey() {
    const int step = held_ == kHardwareAlone ? -1 : 1;
    survey_ = {.step = step, .trying = held_ + step, .best = held_};
}

Rung SplitTuner::next() {
    if (--wait_ > 0) return held_;
    wait_ = period_;
    return heldMs_ > kLeastMs ? survey_.trying : held_;
}

void SplitTuner::note(Rung rung, double milliseconds) {
    if (rung == held_) heldMs_ = milliseconds;
    if (rung != survey_.trying || heldMs_ <= 0 || milliseconds <= 0) return;
    auto& ratios = survey_.ratios;
    ratios.at(survey_.trials++) = milliseconds / heldMs_;
    // Two trials that both say to turn back settle it.
    const bool lost =
        survey_.trials == 2 && survey_.lowest > 0 && std::min(ratios[0], ratios[1]) > kTurnBack * survey_.lowest;
    if (lost) return turn();
    if (survey_.trials < ratios.size()) return;
    std::ranges::sort(ratios);
    judge(ratios[1]);
}

void SplitTuner::judge(double ratio) {
    if (ratio < survey_.bestRatio) {
        survey_.best = survey_.trying;
        survey_.bestRatio = ratio;
    }
    if (survey_.lowest == 0 || ratio < survey_.lowest) survey_.lowest = ratio;
    survey_.trials = 0;
    survey_.trying += survey_.step;
    if (ratio > kTurnBack * survey_.lowest || survey_.trying < kComputeAlone || survey_.trying > kHardwareAlone) turn();
}

void SplitTuner::turn() {
    if (survey_.step > 0 && held_ > kComputeAlone) {
        survey_ = {.step = -1, .trying = held_ - 1, .best = survey_.best, .bestRatio = survey_.bestRatio};
        return;
    }
    if (survey_.bestRatio < kWorthMoving) {
        held_ = survey_.best;
        heldMs_ = 0;
        rest_ = kShortestRest;
    }
    wait_ = std::exchange(rest_, std::min(2 * rest_, kLongestRest));
    beginSurvey();
}

}  // namespace sward
