#pragma once

#include "gpu/commands.hpp"

namespace sward::gpu {

/// GPU timestamps for one frame. On a device that has none, every lap takes no time.
class Stopwatch {
public:
    Stopwatch(const Device& device, std::uint32_t marks);

    /// Forgets the marks. Call it outside a render pass.
    void reset(const Commands& commands) const;

    /// Notes when everything recorded so far has finished.
    void mark(const Commands& commands, std::uint32_t mark) const;

    /// Milliseconds between two marks of a finished frame, or 0 if either was not recorded. Never waits.
    [[nodiscard]] double between(std::uint32_t first, std::uint32_t second) const;

private:
    const Device* device_;
    std::uint32_t marks_;
    Owned<VkQueryPool> pool_;
};

}  // namespace sward::gpu
