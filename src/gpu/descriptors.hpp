#pragma once

#include <vector>

#include "gpu/resources.hpp"

namespace sward::gpu {

/// A descriptor set layout. Binding n has the nth type, and all of Sward's stages see it.
class SetLayout {
public:
    SetLayout(const Device& device, std::vector<VkDescriptorType> types);

    [[nodiscard]] VkDescriptorSetLayout get() const { return layout_.get(); }
    [[nodiscard]] const std::vector<VkDescriptorType>& types() const { return types_; }

private:
    std::vector<VkDescriptorType> types_;
    Owned<VkDescriptorSetLayout> layout_;
};

/// One descriptor set with a pool of its own. The layout must outlive it.
class DescriptorSet {
public:
    DescriptorSet(const Device& device, const SetLayout& layout);

    [[nodiscard]] VkDescriptorSet get() const { return set_; }
    void bind(std::uint32_t binding, const Buffer& buffer) const;
    void bind(std::uint32_t binding, const VkDescriptorImageInfo& image) const;

private:
    void write(std::uint32_t binding, const VkDescriptorImageInfo* image, const VkDescriptorBufferInfo* buffer) const;

    const Device* device_;
    const SetLayout* layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
};

constexpr VkShaderStageFlags kAllStages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

}  // namespace sward::gpu
