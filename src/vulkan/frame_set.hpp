#pragma once

#include "sward/renderer.hpp"
#include "vulkan/canopy_table.hpp"

namespace sward {

/// The descriptor set that every view and the host's own shaders read: the sky, the species and the canopy's table.
class FrameSet {
public:
    FrameSet(const gpu::Device& device, const FieldDesc& field, std::uint32_t framesInFlight);

    [[nodiscard]] VkDescriptorSetLayout layout() const { return layout_.get(); }
    [[nodiscard]] VkDescriptorSet set(std::size_t slot) const { return slots_[slot].set.get(); }
    [[nodiscard]] const Community& community() const { return community_; }
    [[nodiscard]] std::uint64_t deviceBytes() const;

    /// Takes in changes to the species. The next `record` uploads them.
    void refreshSpecies(float rangeScale);
    /// Makes the next `record` upload everything.
    void invalidate() { filled_ = false; }

    /// Fills a slot's set for a frame, and returns the bytes that it copied. A steady frame records nothing.
    std::uint64_t record(const gpu::Commands& commands, std::size_t slot, const FrameDesc& frame,
                         const shader::SwardSky& sky);

private:
    struct Slot {
        gpu::Buffer params;
        gpu::DescriptorSet set;
    };

    std::uint64_t upload(const gpu::Commands& commands);

    const FieldDesc& field_;
    Community community_;
    gpu::SetLayout layout_;
    gpu::Buffer species_;
    gpu::Buffer atlas_;
    gpu::Buffer paintStaging_;
    CanopyTable canopy_;
    gpu::Image noClouds_;  ///< These two are bound, and never read, when the host gives none.
    gpu::Image noShadows_;
    gpu::Owned<VkSampler> smooth_;
    gpu::Owned<VkSampler> exact_;
    std::vector<Slot> slots_;
    bool filled_ = false;
    bool speciesChanged_ = true;
};

}  // namespace sward
