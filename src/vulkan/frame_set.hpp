#pragma once

#include "sward/renderer.hpp"
#include "vulkan/canopy_table.hpp"
#include "vulkan/mark_store.hpp"

namespace sward {

/// The descriptor set that every view and the host's own shaders read: the sky, the species, the marks and the canopy's
/// table.
class FrameSet {
public:
    FrameSet(const gpu::Device& device, const World& world, const RendererDesc& desc);

    [[nodiscard]] const gpu::SetLayout& layout() const { return layout_; }
    [[nodiscard]] VkDescriptorSet set(std::size_t slot) const { return slots_[slot].set.get(); }
    [[nodiscard]] const Community& community() const { return community_; }
    [[nodiscard]] MarkStore& marks() { return marks_; }
    [[nodiscard]] std::uint64_t deviceBytes() const;

    /// Takes in changes to the species. The next `record` uploads them.
    void refreshSpecies(float rangeScale);
    /// Takes in an edit, if it is to a layer.
    void noteEdit(const Edit& edit);
    /// Makes the next `record` upload everything.
    void invalidate();

    /// Writes a frame's values, the host's images and the rulebook into a slot's set.
    void fill(std::size_t slot, const FrameDesc& frame, const shader::SwardFrame& params, const gpu::Buffer& rulebook);
    /// For a view's set of this layout. The first writes a slot's lasting bindings, and stand-ins for the rest, since
    /// lavapipe reads even those that no shader does. The second writes the newest frame's.
    void writeFixed(std::size_t slot, const gpu::DescriptorSet& set) const;
    void writeChanging(const gpu::DescriptorSet& set) const;

    [[nodiscard]] bool needsRecording(const shader::SwardSky& sky) const {
        return speciesChanged_ || layersChanged_ || !canopy_.isCurrent(sky);
    }
    /// Brings the buffers and the canopy's table up to date, and returns the bytes that it copied.
    std::uint64_t record(const gpu::Commands& commands, std::size_t slot, const shader::SwardSky& sky);

private:
    struct Slot {
        gpu::Buffer params;
        gpu::DescriptorSet set;
    };

    std::uint64_t upload(const gpu::Commands& commands);

    const World& world_;
    Community community_;
    gpu::SetLayout layout_;
    gpu::Buffer species_;
    gpu::Buffer atlas_;
    CanopyTable canopy_;
    MarkStore marks_;
    gpu::Image noClouds_;  ///< These two are bound, and never read, when the host gives none.
    gpu::Image noShadows_;
    gpu::Owned<VkSampler> smooth_;
    gpu::Owned<VkSampler> exact_;
    std::vector<Slot> slots_;
    SampledImage clouds_;  ///< These three are the newest frame's.
    SampledImage shadows_;
    const gpu::Buffer* rulebook_ = nullptr;
    std::vector<glm::uvec2> changedRows_;  ///< Of each layer: the first, and the one after the last.
    bool layersChanged_ = false;
    bool filled_ = false;
    bool speciesChanged_ = true;
};

}  // namespace sward
