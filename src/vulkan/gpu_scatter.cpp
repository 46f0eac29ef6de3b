#include "sward/gpu_scatter.hpp"

#include <algorithm>
#include <numeric>

#include "core/check.hpp"
#include "core/region_walk.hpp"
#include "vulkan/field_buffers.hpp"

namespace sward {
namespace {

using namespace shader;

/// No cell has more batches: its ranks fit 20 bits.
constexpr uint kMostCellPages = (1U << (32 - kRankBits)) / kBatchSize;
constexpr uint kStepPages = 2 * kMostCellPages;

RingLayout stepLayout(const World& world) {
    const uint slotWords = groundWordCount(world);
    return {std::clamp((1U << 22U) / slotWords, 1U, 4096U), slotWords, kStepPages};
}

}  // namespace

class GpuScatter::State {
public:
    State(const DeviceDesc& desc, const Field& field, const Region& region)
        : walk(field.world(), region),
          device(desc),
          pipeline(device),
          buffers(device, pipeline, field.world(),
                  {.layout = stepLayout(field.world()), .jobs = kStepPages, .cacheUse = MemoryUse::kReadback}),
          words(std::size_t{buffers.layout().slots} * buffers.layout().slotWords) {}

    RegionWalk walk;
    gpu::Device device;
    ScatterPipelines pipeline;
    FieldBuffers buffers;
    std::vector<uint> words;
    std::vector<Cell> cells;  ///< Recorded and not yet collected.
};

GpuScatter::GpuScatter(const DeviceDesc& device, const Field& field, const Region& region)
    : state_(std::make_unique<State>(device, field, region)) {}
GpuScatter::GpuScatter(GpuScatter&&) noexcept = default;
GpuScatter& GpuScatter::operator=(GpuScatter&&) noexcept = default;
GpuScatter::~GpuScatter() = default;

bool GpuScatter::done() const {
    return state_->walk.done() && state_->cells.empty();
}

void GpuScatter::record(VkCommandBuffer commands) {
    State& s = *state_;
    if (!s.cells.empty()) Check().refuse("GpuScatter::record", "was called before the last step was collected");
    const RingLayout& layout = s.buffers.layout();
    std::vector<ScatterJob> jobs;
    while (!s.walk.done() && s.cells.size() < layout.slots && jobs.size() + kMostCellPages <= kStepPages) {
        const auto slot = static_cast<uint>(s.cells.size());
        s.cells.push_back(
            s.walk.nextCell(std::span(s.words).subspan(std::size_t{slot} * layout.slotWords, layout.slotWords)));
        for (uint batch = 0; batch < s.walk.batchCount(s.cells.back()); ++batch) {
            jobs.push_back({slot, batch * kBatchSize, static_cast<uint>(jobs.size())});
        }
    }
    std::vector<uint> slots(s.cells.size());
    std::ranges::iota(slots, 0U);
    s.buffers.recycle();
    s.buffers.record({s.device, commands}, {.cells = s.cells, .words = s.words, .slots = slots, .jobs = jobs},
                     gpu::kHostRead);
}

void GpuScatter::collect(const PlantSink& sink) {
    std::span<const Blade> blades = state_->buffers.cache().mapped<const Blade>();
    std::span<const uint> words = state_->words;
    for (const Cell& cell : std::exchange(state_->cells, {})) {
        const std::size_t count = std::size_t{state_->walk.batchCount(cell)} * kBatchSize;
        state_->walk.emit(cell, words, blades.first(count), sink);
        words = words.subspan(state_->buffers.layout().slotWords);
        blades = blades.subspan(count);
    }
}

}  // namespace sward
