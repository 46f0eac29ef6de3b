#include "vulkan/view_log.hpp"

#include <numeric>

namespace sward {
namespace {

using namespace shader;

struct Readback {
    Report report;
    std::array<Tally, kTallies> tallies;  ///< Only for a census.
};

std::uint32_t indexOf(ViewMark mark) {
    return static_cast<std::uint32_t>(mark);
}

/// The draw takes as long whatever the split.
double preparing(const PassTimes& times) {
    return times.total() - times.draw;
}

WorkDone workOf(const Readback& readback, std::uint64_t meshTriangles) {
    WorkDone work{.triangles = meshTriangles};
    for (const Tally& tally : readback.tallies) {
        work.triangles += 2 * std::uint64_t{tally.census.segments};
        work.samplesCovered += tally.census.samplesCovered;
        work.pixelsFilled += tally.census.pixelsFilled;
        work.fragmentsShaded += std::uint64_t{tally.census.pixelsFilled} + tally.census.fragmentsBehind;
    }
    return work;
}

}  // namespace

ViewLog::ViewLog(const RendererState& renderer, const ViewPlan& plan)
    : renderer_(renderer),
      plan_(plan),
      tuner_(plan.sweeps == 1 ? kComputeAlone : kHardwareAlone, static_cast<uint>(renderer.framesInFlight())) {
    for (std::size_t i = 0; i < renderer.framesInFlight(); ++i) {
        pages_.push_back(
            {.stopwatch{renderer.device(), indexOf(ViewMark::kCount)},
             .report{renderer.device(), "counters", sizeof(Readback), gpu::kStorageUsage, MemoryUse::kReadback}});
    }
}

bool ViewLog::begun() const {
    const CurrentFrame* frame = renderer_.current();
    return frame != nullptr && pages_[open_].frame == frame->id && pages_[open_].discards == renderer_.discards();
}

bool ViewLog::finished(const Page& page) const {
    return page.frame <= renderer_.completed() && page.discards == renderer_.discards();
}

Split ViewLog::begin(const gpu::Commands& commands, const ViewFrame& frame) {
    const CurrentFrame& current = *renderer_.current();
    open_ = current.slot;
    Page& page = pages_[open_];
    // The page that is about to be reused may hold the newest completed frame.
    if (page.frame > newest_.frame) newest();
    if (page.rung && finished(page))
        tuner_.note(*page.rung, page.times ? preparing(*page.times) : preparing(read(page).gpuMs));
    page.times.reset();
    // The parts of a picture take different times whatever the split.
    page.rung = plan_.hardwareWidth || frame.part ? std::nullopt : std::optional(tuner_.next());
    page.split = {plan_.hardwareWidth.value_or(hardwareWidthOf(page.rung.value_or(tuner_.held())))};
    page.frame = current.id;
    page.discards = renderer_.discards();
    page.entryCount = current.entryCount;
    page.stopwatch.reset(commands);
    mark(commands, ViewMark::kBegin);
    return page.split;
}

void ViewLog::mark(const gpu::Commands& commands, ViewMark mark) const {
    pages_[open_].stopwatch.mark(commands, indexOf(mark));
}

void ViewLog::copyTallies(const gpu::Commands& commands, const gpu::Buffer& work) const {
    commands.barrier(gpu::kCompute, gpu::kTransfer);
    commands.copy(
        work, pages_[open_].report,
        std::array{VkBufferCopy{offsetof(Work, tallies), offsetof(Readback, tallies), sizeof(Work::tallies)}});
    commands.barrier(gpu::kTransfer, gpu::kHostRead);
}

const ViewStats& ViewLog::newest() {
    Page* best = nullptr;
    for (Page& page : pages_) {
        if (finished(page) && page.frame > (best == nullptr ? newest_.frame : best->frame)) best = &page;
    }
    if (best == nullptr) return newest_;
    newest_ = read(*best);
    best->times = newest_.gpuMs;
    return newest_;
}

ViewStats ViewLog::read(const Page& page) const {
    const Readback& readback = page.report.mapped<Readback>().front();
    const Counters counters = readback.report.blades;
    const bool hasMeshes = renderer_.meshes() != nullptr;
    const MeshCounters meshes = hasMeshes ? readback.report.meshes : MeshCounters{};
    const gpu::Laps laps = page.stopwatch.read();
    const auto upTo = [&](ViewMark mark) { return laps.upTo(indexOf(mark)); };
    return {.frame = page.frame,
            .cellsConsidered = page.entryCount,
            .cellsDrawn = counters.cellsDrawn,
            .bladesConsidered = std::uint64_t{counters.batches} * kBatchSize,
            .bladesRefused = std::uint64_t{counters.batchesRefused} * kBatchSize,
            .bladesCompute = counters.bladesCompute,
            .bladesHardware = std::reduce(std::begin(counters.bladesHardware), std::end(counters.bladesHardware)),
            .meshesConsidered = std::uint64_t{meshes.batches} * kBatchSize,
            .meshesRefused = std::uint64_t{meshes.batchesRefused} * kBatchSize,
            .tuftsDrawn = meshes.tufts,
            .scatteredDrawn = meshes.scattered,
            .placedDrawn = meshes.placed,
            .trianglesDrawn = meshes.triangles,
            .segmentsRefused = counters.segmentsRefused,
            .draws = (plan_.delivery == Delivery::kDraw ? 1 : 0) + (page.split.usesHardware() ? kSegmentClasses : 0) +
                     (hasMeshes && !page.split.usesCompute() ? 1 : 0),
            .hardwareWidth = page.split.usesHardware() ? page.split.hardwareWidth : HUGE_VALF,
            .work = plan_.counts ? workOf(readback, meshes.triangles) : WorkDone{},
            .gpuMs = {upTo(ViewMark::kCells), upTo(ViewMark::kBlades), upTo(ViewMark::kMeshes), upTo(ViewMark::kLarge),
                      upTo(ViewMark::kSecondSweep), upTo(ViewMark::kHardware), upTo(ViewMark::kShade),
                      upTo(ViewMark::kDrawEnd)}};
}

}  // namespace sward
