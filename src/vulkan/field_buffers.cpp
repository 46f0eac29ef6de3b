#include "vulkan/field_buffers.hpp"

#include <cstring>

#include "spirv/scatter_comp.hpp"

namespace sward {
namespace {

using namespace shader;

/// Gathers copies to one buffer after another in a staging buffer, joining those that touch.
class Stager {
public:
    Stager(const gpu::Commands& commands, const gpu::Buffer& staging, std::vector<VkBufferCopy>& regions)
        : commands_(commands), staging_(staging), regions_(regions) {}

    template <class T>
    void add(std::span<const T> items, VkDeviceSize offset) {
        if (items.empty()) return;
        std::memcpy(&staging_.mapped()[used_], items.data(), items.size_bytes());
        if (!regions_.empty() && regions_.back().dstOffset + regions_.back().size == offset) {
            regions_.back().size += items.size_bytes();
        } else {
            regions_.push_back({used_, offset, items.size_bytes()});
        }
        used_ += items.size_bytes();
    }

    void copyTo(const gpu::Buffer& buffer) {
        commands_.copy(staging_, buffer, regions_);
        regions_.clear();
    }

    template <class T>
    void replace(const gpu::Buffer& buffer, std::span<const T> items) {
        add(items, 0);
        copyTo(buffer);
    }

    [[nodiscard]] std::size_t used() const { return used_; }

private:
    const gpu::Commands& commands_;
    const gpu::Buffer& staging_;
    std::vector<VkBufferCopy>& regions_;
    std::size_t used_ = 0;
};

}  // namespace

ScatterPipeline::ScatterPipeline(const gpu::Device& device)
    : setLayout(device, std::vector(kCacheBinding + 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)),
      layout(gpu::makeLayout(device, {setLayout.get()})),
      pipeline(gpu::makeCompute(device, layout.get(), spirv::kScatterComp)) {}

FieldBuffers::FieldBuffers(const gpu::Device& device, const ScatterPipeline& scatter, const FieldBuffersDesc& desc)
    : scatter_(scatter),
      layout_(desc.layout),
      cells_(device, "the cells in range", layout_.slots * sizeof(Cell)),
      ground_(device, "the ground in range", (1 + VkDeviceSize{layout_.slots} * layout_.slotWords) * sizeof(uint)),
      entries_(device, "the cells in range", layout_.slots * sizeof(RingEntry)),
      directory_(device, "the cache's directory", layout_.pages * sizeof(uint)),
      jobs_(device, "the scatter jobs", desc.jobs * sizeof(ScatterJob)),
      cache_(device, "the blade cache", layout_.pages * kPageBytes, gpu::kStorageUsage, desc.cacheUse),
      set_(device, scatter.setLayout) {
    set_.bind(kCellsBinding, cells_);
    set_.bind(kGroundBinding, ground_);
    set_.bind(kEntriesBinding, entries_);
    set_.bind(kDirectoryBinding, directory_);
    set_.bind(kJobsBinding, jobs_);
    set_.bind(kCacheBinding, cache_);
    for (std::uint32_t i = 0; i < desc.frames; ++i) {
        staging_.emplace_back(device, "staging", tableBytes(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MemoryUse::kUpload);
    }
    regions_.reserve(layout_.slots + 1);
}

std::uint64_t FieldBuffers::tableBytes() const {
    return cells_.size() + ground_.size() + entries_.size() + directory_.size() + jobs_.size();
}

std::uint64_t FieldBuffers::record(const gpu::Commands& commands, std::size_t frame, const FieldUpload& upload,
                                   gpu::Use next) {
    commands.barrier(gpu::kTransfer | gpu::kCompute | gpu::kDrawing, gpu::kTransfer | gpu::kCompute);
    Stager stager(commands, staging_[frame], regions_);
    stager.replace(entries_, upload.entries);
    stager.replace(directory_, upload.directory);
    stager.replace(jobs_, upload.jobs);
    for (const std::size_t slot : upload.slots) stager.add(upload.cells.subspan(slot, 1), slot * sizeof(Cell));
    stager.copyTo(cells_);
    if (!upload.slots.empty()) stager.add(std::span<const uint>(&layout_.slotWords, 1), 0);
    for (const std::size_t slot : upload.slots) {
        const std::size_t first = slot * layout_.slotWords;
        stager.add(upload.words.subspan(first, layout_.slotWords), (1 + first) * sizeof(uint));
    }
    stager.copyTo(ground_);
    commands.barrier(gpu::kTransfer, gpu::kCompute | next);

    if (!upload.jobs.empty()) {
        commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, scatter_.layout.get(), {set()});
        commands.dispatch(scatter_.pipeline, static_cast<uint>(upload.jobs.size()));
        commands.barrier(gpu::kCompute, next);
    }
    return stager.used();
}

}  // namespace sward
