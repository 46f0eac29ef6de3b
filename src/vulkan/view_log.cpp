#include "vulkan/view_log.hpp"

#include <numeric>

namespace sward {
namespace {

/// As they lie in `Work`.
struct AllCounters {
    shader::Counters blades;
    shader::MeshCounters meshes;
};

std::uint32_t indexOf(ViewMark mark) {
    return static_cast<std::uint32_t>(mark);
}

}  // namespace

ViewLog::ViewLog(const RendererState& renderer) : renderer_(renderer) {
    for (std::size_t i = 0; i < renderer.framesInFlight(); ++i) {
        pages_.push_back({.stopwatch{renderer.device(), indexOf(ViewMark::kCount)},
                          .counters{renderer.device(), "counters", sizeof(AllCounters),
                                    VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryUse::kReadback}});
    }
}

bool ViewLog::begun() const {
    const CurrentFrame* frame = renderer_.current();
    return frame != nullptr && pages_[open_].frame == frame->id && pages_[open_].discards == renderer_.discards();
}

void ViewLog::begin(const gpu::Commands& commands) {
    const CurrentFrame& frame = *renderer_.current();
    open_ = frame.slot;
    Page& page = pages_[open_];
    // The page that is about to be reused may hold the newest completed frame.
    if (page.frame > newest_.frame) newest();
    page.frame = frame.id;
    page.discards = renderer_.discards();
    page.entryCount = frame.entryCount;
    page.stopwatch.reset(commands);
    mark(commands, ViewMark::kBegin);
}

void ViewLog::mark(const gpu::Commands& commands, ViewMark mark) const {
    pages_[open_].stopwatch.mark(commands, indexOf(mark));
}

void ViewLog::copyCounters(const gpu::Commands& commands, const gpu::Buffer& work) const {
    commands.copy(work, pages_[open_].counters,
                  std::array{VkBufferCopy{offsetof(shader::Work, counters), 0, sizeof(AllCounters)}});
}

const ViewStats& ViewLog::newest() {
    const Page* best = nullptr;
    for (const Page& page : pages_) {
        const bool finished = page.frame <= renderer_.completed() && page.discards == renderer_.discards();
        if (finished && page.frame > (best == nullptr ? newest_.frame : best->frame)) best = &page;
    }
    if (best != nullptr) newest_ = read(*best);
    return newest_;
}

ViewStats ViewLog::read(const Page& page) const {
    auto [counters, meshes] = page.counters.mapped<AllCounters>().front();
    if (renderer_.meshes() == nullptr) meshes = {};
    const auto upTo = [&](ViewMark mark) { return page.stopwatch.between(indexOf(mark) - 1, indexOf(mark)); };
    return {.frame = page.frame,
            .cellsConsidered = page.entryCount,
            .cellsDrawn = counters.cellsDrawn,
            .bladesConsidered = std::uint64_t{counters.batches} * shader::kBatchSize,
            .bladesRefused = std::uint64_t{counters.batchesRefused} * shader::kBatchSize,
            .bladesCompute = counters.bladesCompute,
            .bladesHardware = std::reduce(std::begin(counters.bladesHardware), std::end(counters.bladesHardware)),
            .meshesConsidered = std::uint64_t{meshes.batches} * shader::kBatchSize,
            .meshesRefused = std::uint64_t{meshes.batchesRefused} * shader::kBatchSize,
            .tuftsDrawn = meshes.tufts,
            .scatteredDrawn = meshes.scattered,
            .placedDrawn = meshes.placed,
            .trianglesDrawn = meshes.triangles,
            .gpuMs = {upTo(ViewMark::kCells), upTo(ViewMark::kBlades), upTo(ViewMark::kMeshes), upTo(ViewMark::kLarge),
                      upTo(ViewMark::kHardware), upTo(ViewMark::kShade), upTo(ViewMark::kDrawEnd)}};
}

}  // namespace sward
