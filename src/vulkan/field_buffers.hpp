// The buffers that all views of a field share, and the passes that fill them.
#pragma once

#include "core/ring.hpp"
#include "sward/renderer.hpp"
#include "vulkan/stager.hpp"

namespace sward {

/// The most groups that every device can dispatch in a row.
constexpr std::uint32_t kMaxJobs = 65535;

class ScatterPipelines {
public:
    explicit ScatterPipelines(const gpu::Device& device, const std::optional<HeightImage>& image = {});

    [[nodiscard]] const gpu::SetLayout& setLayout() const { return setLayout_; }
    /// Gives the listed cells their heights, if those come from the host's image.
    void readHeights(const gpu::Commands& commands, VkDescriptorSet set, std::size_t entryCount) const;
    void scatter(const gpu::Commands& commands, VkDescriptorSet set, std::size_t jobCount) const;

private:
    gpu::SetLayout setLayout_;
    gpu::SetLayout imageLayout_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline scatter_;
    gpu::Pipeline readHeights_;
    gpu::Owned<VkSampler> sampler_;
    std::optional<gpu::DescriptorSet> imageSet_;
    shader::HeightScale scale_{};
};

struct FieldBuffersDesc {
    RingLayout layout;
    std::uint32_t jobs = 0;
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
    /// It leaves some room for the world's mesh and clearings to grow.
    FieldBuffers(const gpu::Device& device, const ScatterPipelines& pipelines, const World& world,
                 const FieldBuffersDesc& desc);

    /// Whether there is room for the world's mesh and clearings as they are now.
    [[nodiscard]] bool holdsWorld() const;
    /// Whether the buffers already have them, and its fine masks.
    [[nodiscard]] bool isCurrent() const;
    void noteEdit(const Edit& edit) { staleMaskWords_ = spanning(staleMaskWords_, edit.wholeWords); }
    /// Makes the next `record` copy them whole.
    void invalidate();
    /// Call it once the GPU has finished all that was recorded.
    void recycle() { stager_.recycle(); }

    /// Copies, runs the jobs, and makes it all visible to `next`. Returns the bytes copied.
    std::uint64_t record(const gpu::Commands& commands, const FieldUpload& upload, gpu::Use next);

    [[nodiscard]] const RingLayout& layout() const { return layout_; }
    [[nodiscard]] VkDescriptorSet set() const { return set_.get(); }
    [[nodiscard]] const gpu::Buffer& cache() const { return cache_; }
    [[nodiscard]] const gpu::Buffer& rulebook() const { return rulebook_; }
    [[nodiscard]] std::uint64_t deviceBytes() const {
        return tableBytes() + stager_.deviceBytes() + facets_.size() + wholeMasks_.size() + cache_.size();
    }

private:
    [[nodiscard]] std::uint64_t tableBytes() const;
    void copyWorld(const gpu::Commands& commands);
    void copyCells(const gpu::Commands& commands, const FieldUpload& upload);

    const ScatterPipelines& pipelines_;
    const World& world_;
    RingLayout layout_;
    gpu::Buffer cells_;
    gpu::Buffer ground_;
    gpu::Buffer entries_;
    gpu::Buffer directory_;
    gpu::Buffer jobs_;
    gpu::Buffer cache_;
    gpu::Buffer facets_;
    gpu::Buffer wholeMasks_;
    gpu::Buffer rulebook_;
    gpu::DescriptorSet set_;
    Stager stager_;
    glm::uvec2 staleMaskWords_{};
    std::uint64_t rulebookRevision_ = 0;
    std::size_t facetCount_ = 0;  ///< An edit to a mesh only adds facets.
};

}  // namespace sward
