// Finds, from a view's own GPU times, how to split its work between the two rasterisers.
#pragma once

#include <array>
#include <cstdint>

namespace sward {

/// A split, from 0 for compute alone to `kHardwareAlone`. In between the hardware takes ever thinner blades.
using Rung = int;
constexpr Rung kComputeAlone = 0;
constexpr Rung kHardwareAlone = 14;

/// As `ViewParams::hardwareWidth`.
float hardwareWidthOf(Rung rung);

/// It holds one rung. Now and then it surveys the others, in single frames that it compares with the frame before, so a
/// changing scene misleads it little. A survey goes outwards a rung at a time, and turns back once times rise, so no
/// frame is much slower than the rest.
class SplitTuner {
public:
    /// A frame's time is noted no more than `latency` frames after it began.
    SplitTuner(Rung first, std::uint32_t latency);

    /// The rung for the next frame.
    Rung next();
    /// Frames are noted in order, and some may be missed. A time of 0 is none.
    void note(Rung rung, double milliseconds);

    [[nodiscard]] Rung held() const { return held_; }

private:
    static constexpr std::uint32_t kShortestRest = 600;
    static constexpr std::uint32_t kLongestRest = 16 * kShortestRest;

    struct Survey {
        int step = 1;  ///< It goes up from the held rung, and then down.
        Rung trying = 0;
        std::array<double, 3> ratios{};  ///< Of that rung's times to the held one's.
        std::size_t trials = 0;
        double lowest = 0;  ///< The least ratio in this direction, or 0 before the first.
        Rung best = 0;
        double bestRatio = 1;
    };

    void beginSurvey();
    void judge(double ratio);
    /// Moves on from a rung that is off the ladder, or that was not worth going past.
    void turn();

    Rung held_;
    std::uint32_t period_;                ///< Frames from one trial to the next.
    std::uint32_t wait_;                  ///< Frames until the next.
    std::uint32_t rest_ = kShortestRest;  ///< Frames between surveys.
    double heldMs_ = 0;
    Survey survey_;
};

}  // namespace sward
