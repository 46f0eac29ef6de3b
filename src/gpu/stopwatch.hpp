#pragma once

#include <array>

#include "gpu/commands.hpp"

namespace sward::gpu {

/// The times of a finished frame's marks.
struct Laps {
    static constexpr std::uint32_t kMostMarks = 12;

    /// Milliseconds, or 0 if either mark was not recorded.
    [[nodiscard]] double between(std::uint32_t first, std::uint32_t second) const;
    /// The same from the last mark before this one that was.
    [[nodiscard]] double upTo(std::uint32_t mark) const;

    struct Stamp {
        std::uint64_t ticks = 0;
        std::uint64_t available = 0;
    };
    std::array<Stamp, kMostMarks> stamps{};
    double tickMs = 0;
};

/// GPU timestamps for one frame. On a device that has none, every lap takes no time.
class Stopwatch {
public:
    Stopwatch(const Device& device, std::uint32_t marks);

    /// Forgets the marks. Call it outside a render pass.
    void reset(const Commands& commands) const;

    /// Notes when everything recorded so far has finished.
    void mark(const Commands& commands, std::uint32_t mark) const;

    /// Never waits.
    [[nodiscard]] Laps read() const;

private:
    const Device* device_;
    std::uint32_t marks_;
    Owned<VkQueryPool> pool_;
};

}  // namespace sward::gpu
