#include "gpu/resources.hpp"

#include <algorithm>
#include <string>

#include "sward/error.hpp"

namespace sward::gpu {

Memory::Memory(Allocator& allocator, const VkMemoryRequirements& requirements, MemoryUse use)
    : allocator_(&allocator), allocation_(allocator.allocate(requirements, use)), size_(requirements.size) {}

Memory& Memory::operator=(Memory&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(allocation_, other.allocation_);
    std::swap(size_, other.size_);
    return *this;
}

Memory::~Memory() {
    if (allocator_ != nullptr) allocator_->free(allocation_);
}

Buffer::Buffer(const Device& device, const char* name, VkDeviceSize size, VkBufferUsageFlags usage, MemoryUse use)
    : size_(size) {
    const VkDeviceSize limit = device.limits().maxStorageBufferRange;
    if ((usage & VK_BUFFER_USAGE_STORAGE_BUFFER_BIT) != 0 && size > limit) {
        throw Error(ErrorKind::kUnsupported, std::string(name) + " would take " + std::to_string(size) +
                                                 " bytes, and this device's storage buffers hold " +
                                                 std::to_string(limit));
    }
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = std::max<VkDeviceSize>(size, 256), .usage = usage};
    buffer_ = device.create(device.vkCreateBuffer, device.vkDestroyBuffer, info, "creating a buffer");
    VkMemoryRequirements requirements{};
    device.vkGetBufferMemoryRequirements(device.handle(), get(), &requirements);
    memory_ = Memory(device.allocator(), requirements, use);
    if (use != MemoryUse::kDevice && memory_.allocation().mapped == nullptr)
        throw Error(ErrorKind::kBadInput, std::string("the allocator gave no mapped memory for ") + name);
    require(device.vkBindBufferMemory(device.handle(), get(), memory_.allocation().memory, memory_.allocation().offset),
            "binding a buffer's memory");
}

Image::Image(const Device& device, const ImageDesc& desc) : desc_(desc) {
    const std::uint32_t limit = device.limits().maxImageDimension2D;
    if (std::max(desc.size.width, desc.size.height) > limit) {
        throw Error(ErrorKind::kUnsupported,
                    "this device's images are at most " + std::to_string(limit) + " pixels across");
    }
    const bool volume = desc.type == VK_IMAGE_VIEW_TYPE_3D;
    if (volume)
        requireLimit(std::max({desc.size.width, desc.size.height, desc.slices}), device.limits().maxImageDimension3D,
                     "maxImageDimension3D");
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                                 .format = desc.format,
                                 .extent = {desc.size.width, desc.size.height, volume ? desc.slices : 1},
                                 .mipLevels = desc.levels,
                                 .arrayLayers = volume ? 1 : desc.slices,
                                 .samples = desc.samples,
                                 .usage = desc.usage};
    image_ = device.create(device.vkCreateImage, device.vkDestroyImage, info, "creating an image");
    VkMemoryRequirements requirements{};
    device.vkGetImageMemoryRequirements(device.handle(), get(), &requirements);
    memory_ = Memory(device.allocator(), requirements, MemoryUse::kDevice);
    require(device.vkBindImageMemory(device.handle(), get(), memory_.allocation().memory, memory_.allocation().offset),
            "binding an image's memory");
    view_ = makeView(device, desc.type, 0, info.arrayLayers);
}

Owned<VkImageView> Image::makeView(const Device& device, VkImageViewType type, std::uint32_t first,
                                   std::uint32_t count) const {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = get(),
                                     .viewType = type,
                                     .format = desc_.format,
                                     .subresourceRange = {range().aspectMask, 0, desc_.levels, first, count}};
    return device.create(device.vkCreateImageView, device.vkDestroyImageView, info, "creating an image view");
}

VkImageSubresourceRange Image::range() const {
    const bool depth = (desc_.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    return {static_cast<VkImageAspectFlags>(depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT), 0,
            desc_.levels, 0, VK_REMAINING_ARRAY_LAYERS};
}

Owned<VkSampler> makeSampler(const Device& device, VkFilter filter, VkSamplerAddressMode addressing) {
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = filter,
                                   .minFilter = filter,
                                   .addressModeU = addressing,
                                   .addressModeV = addressing,
                                   .addressModeW = addressing,
                                   .maxLod = VK_LOD_CLAMP_NONE};
    return device.create(device.vkCreateSampler, device.vkDestroySampler, info, "creating a sampler");
}

}  // namespace sward::gpu
