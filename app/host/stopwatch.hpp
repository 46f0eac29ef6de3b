#pragma once

#include <chrono>
#include <utility>

namespace sward::app {

/// The CPU's.
class Stopwatch {
public:
    /// Milliseconds since it was made, or since the last lap.
    double lap() {
        const Clock::time_point before = std::exchange(start_, Clock::now());
        return std::chrono::duration<double, std::milli>(start_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace sward::app
