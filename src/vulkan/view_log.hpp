#pragma once

#include "sward/view.hpp"
#include "vulkan/renderer_state.hpp"

namespace sward {

/// The points in a view's frame at which GPU time is noted.
enum class ViewMark : std::uint32_t {
    kBegin,
    kCells,
    kBlades,
    kMeshes,
    kLarge,
    kHardware,
    kShade,
    kDrawBegin,
    kDrawEnd,
    kCount
};

/// Brings a view's counters and timestamps back from the GPU, frames later and with no wait.
class ViewLog {
public:
    explicit ViewLog(const RendererState& renderer);

    /// Whether the renderer's current frame has been begun here.
    [[nodiscard]] bool begun() const;
    void begin(const gpu::Commands& commands);
    void mark(const gpu::Commands& commands, ViewMark mark) const;
    /// A transfer that reads `work`.
    void copyCounters(const gpu::Commands& commands, const gpu::Buffer& work) const;

    /// Everything but draws and bytes.
    const ViewStats& newest();

private:
    struct Page {
        gpu::Stopwatch stopwatch;
        gpu::Buffer counters;
        FrameId frame{};
        std::uint64_t discards = 0;
        std::uint32_t entryCount = 0;
    };
    [[nodiscard]] ViewStats read(const Page& page) const;

    const RendererState& renderer_;
    std::vector<Page> pages_;
    std::size_t open_ = 0;
    ViewStats newest_;
};

}  // namespace sward
