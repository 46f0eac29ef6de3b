// The buffers that all views of a field share, and the passes that fill them.
#pragma once

#include "core/ring.hpp"
#include "gpu/commands.hpp"

namespace sward {

/// The most groups that every device can dispatch in a row.
constexpr std::uint32_t kMaxJobs = 65535;

class ScatterPipeline {
public:
    explicit ScatterPipeline(const gpu::Device& device);

    gpu::SetLayout setLayout;
    gpu::PipelineLayout layout;
    gpu::Pipeline pipeline;
};

struct FieldBuffersDesc {
    RingLayout layout;
    std::uint32_t jobs = 0;
    std::uint32_t frames = 1;  ///< How many uploads can be in flight.
    MemoryUse cacheUse = MemoryUse::kDevice;
};

/// What to bring up to date. Spans that are empty leave their buffers alone.
struct FieldUpload {
    std::span<const shader::Cell> cells;   ///< All slots,
    std::span<const std::uint32_t> words;  ///< and their words,
    std::span<const std::uint32_t> slots;  ///< of which these, in rising order, are copied.
    std::span<const shader::RingEntry> entries;
    std::span<const std::uint32_t> directory;
    std::span<const shader::ScatterJob> jobs;
};

class FieldBuffers {
public:
    FieldBuffers(const gpu::Device& device, const ScatterPipeline& scatter, const FieldBuffersDesc& desc);

    /// Copies through the staging memory of `frame`, runs the jobs, and makes it all visible to `next`.
    /// Returns the bytes copied.
    std::uint64_t record(const gpu::Commands& commands, std::size_t frame, const FieldUpload& upload, gpu::Use next);

    [[nodiscard]] const RingLayout& layout() const { return layout_; }
    [[nodiscard]] VkDescriptorSet set() const { return set_.get(); }
    [[nodiscard]] const gpu::Buffer& cache() const { return cache_; }
    [[nodiscard]] std::uint64_t deviceBytes() const { return tableBytes() * (1 + staging_.size()) + cache_.size(); }

private:
    [[nodiscard]] std::uint64_t tableBytes() const;

    const ScatterPipeline& scatter_;
    RingLayout layout_;
    gpu::Buffer cells_;
    gpu::Buffer ground_;
    gpu::Buffer entries_;
    gpu::Buffer directory_;
    gpu::Buffer jobs_;
    gpu::Buffer cache_;
    gpu::DescriptorSet set_;
    std::vector<gpu::Buffer> staging_;  ///< Each can hold every table, so no frame ever needs more.
    std::vector<VkBufferCopy> regions_;
};

}  // namespace sward
