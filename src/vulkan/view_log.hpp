#pragma once

#include "sward/view.hpp"
#include "vulkan/renderer_state.hpp"
#include "vulkan/split_tuner.hpp"
#include "vulkan/view_plan.hpp"

namespace sward {

/// The points in a view's frame at which GPU time is noted.
enum class ViewMark : std::uint32_t {
    kBegin,
    kCells,
    kBlades,
    kMeshes,
    kLarge,
    kSecondSweep,
    kHardware,
    kShade,
    kDrawBegin,
    kDrawEnd,
    kCount
};

/// Brings a view's counters and timestamps back from the GPU, frames later and with no wait.
class ViewLog {
public:
    ViewLog(const RendererState& renderer, const ViewPlan& plan);

    /// Whether the renderer's current frame has been begun here.
    [[nodiscard]] bool begun() const;
    /// Returns the frame's split: the plan's, or else the one that earlier frames' times call for.
    Split begin(const gpu::Commands& commands, const ViewFrame& frame);
    void mark(const gpu::Commands& commands, ViewMark mark) const;
    /// For a census, after the last pass that counts.
    void copyTallies(const gpu::Commands& commands, const gpu::Buffer& work) const;
    /// Where the shade pass of a frame in flight leaves its `shader::Report`.
    [[nodiscard]] const gpu::Buffer& report(std::size_t slot) const { return pages_[slot].report; }

    /// Everything but bytes.
    const ViewStats& newest();

private:
    struct Page {
        gpu::Stopwatch stopwatch;
        gpu::Buffer report;
        FrameId frame{};
        std::uint64_t discards = 0;
        std::uint32_t entryCount = 0;
        Split split;
        std::optional<Rung> rung;        ///< If the tuner chose it.
        std::optional<PassTimes> times;  ///< Once they have been read, which is slow.
    };
    [[nodiscard]] bool finished(const Page& page) const;
    [[nodiscard]] ViewStats read(const Page& page) const;

    const RendererState& renderer_;
    const ViewPlan& plan_;
    SplitTuner tuner_;
    std::vector<Page> pages_;
    std::size_t open_ = 0;
    ViewStats newest_;
};

}  // namespace sward
