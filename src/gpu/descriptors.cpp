#include "gpu/descriptors.hpp"

namespace sward::gpu {

SetLayout::SetLayout(const Device& device, std::vector<VkDescriptorType> types) : types_(std::move(types)) {
    std::vector<VkDescriptorSetLayoutBinding> bindings(types_.size());
    for (std::uint32_t i = 0; i < bindings.size(); ++i) bindings[i] = {i, types_[i], 1, kAllStages, nullptr};
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                               .pBindings = bindings.data()};
    layout_ = device.create(device.vkCreateDescriptorSetLayout, device.vkDestroyDescriptorSetLayout, info,
                            "creating a descriptor set layout");
}

DescriptorSet::DescriptorSet(const Device& device, const SetLayout& layout) : device_(&device), layout_(&layout) {
    std::vector<VkDescriptorPoolSize> sizes(layout.types().size());
    for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = {layout.types()[i], 1};
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                          .pPoolSizes = sizes.data()};
    pool_ = device.create(device.vkCreateDescriptorPool, device.vkDestroyDescriptorPool, pool,
                          "creating a descriptor pool");
    VkDescriptorSetLayout handle = layout.get();
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pool_.get(),
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &handle};
    require(device.vkAllocateDescriptorSets(device.handle(), &info, &set_), "allocating a descriptor set");
}

void DescriptorSet::bind(std::uint32_t binding, const Buffer& buffer) const {
    const VkDescriptorBufferInfo info{buffer.get(), 0, VK_WHOLE_SIZE};
    write(binding, nullptr, &info);
}

void DescriptorSet::bind(std::uint32_t binding, const VkDescriptorImageInfo& image) const {
    write(binding, &image, nullptr);
}

void DescriptorSet::write(std::uint32_t binding, const VkDescriptorImageInfo* image,
                          const VkDescriptorBufferInfo* buffer) const {
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .dstBinding = binding,
                                     .descriptorCount = 1,
                                     .descriptorType = layout_->types()[binding],
                                     .pImageInfo = image,
                                     .pBufferInfo = buffer};
    device_->vkUpdateDescriptorSets(device_->handle(), 1, &write, 0, nullptr);
}

}  // namespace sward::gpu
