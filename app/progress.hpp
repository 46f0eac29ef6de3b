#pragma once

#include <fmt/chrono.h>
#include <unistd.h>

#include <chrono>

namespace sward::app {

/// Reports long work on stderr: on a terminal in one line that changes, and otherwise in a line now and then.
class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() {
        if (lineIsOpen_) std::fputs("\r\x1b[K", stderr);
    }

    /// `share` of all the work is done.
    void report(std::string_view what, double share) {
        using namespace std::chrono_literals;
        const Clock::time_point now = Clock::now();
        if (now < next_ || share <= 0 || share >= 1) return;
        lineIsOpen_ = isatty(STDERR_FILENO) != 0;
        next_ = now + (lineIsOpen_ ? 200ms : 10s);
        const auto left = std::chrono::ceil<std::chrono::seconds>((now - start_) * ((1 - share) / share));
        fmt::print(stderr, "{}sward: {}, {:.0f}%, about {} left{}", lineIsOpen_ ? "\r" : "", what, 100 * share, left,
                   lineIsOpen_ ? "\x1b[K" : "\n");
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
    Clock::time_point next_ = start_ + std::chrono::seconds(1);
    bool lineIsOpen_ = false;
};

}  // namespace sward::app
