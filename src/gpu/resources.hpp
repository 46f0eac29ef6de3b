// Buffers, images and samplers, each with its memory.
#pragma once

#include <cstddef>
#include <span>

#include "gpu/device.hpp"

namespace sward::gpu {

class Memory {
public:
    Memory() = default;
    Memory(Allocator& allocator, const VkMemoryRequirements& requirements, MemoryUse use);
    Memory(Memory&& other) noexcept { *this = std::move(other); }
    Memory& operator=(Memory&& other) noexcept;
    ~Memory();

    [[nodiscard]] const Allocation& allocation() const { return allocation_; }
    [[nodiscard]] VkDeviceSize size() const { return size_; }

private:
    Allocator* allocator_ = nullptr;
    Allocation allocation_;
    VkDeviceSize size_ = 0;
};

constexpr VkBufferUsageFlags kStorageUsage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

class Buffer {
public:
    Buffer() = default;
    /// An empty buffer gets a few bytes, so that it can be bound. `name` is for errors.
    Buffer(const Device& device, const char* name, VkDeviceSize size, VkBufferUsageFlags usage = kStorageUsage,
           MemoryUse use = MemoryUse::kDevice);

    [[nodiscard]] VkBuffer get() const { return buffer_.get(); }
    [[nodiscard]] VkDeviceSize size() const { return size_; }

    /// The contents of a buffer that is not `MemoryUse::kDevice`.
    template <class T = std::byte>
    [[nodiscard]] std::span<T> mapped() const {
        return {static_cast<T*>(memory_.allocation().mapped), static_cast<std::size_t>(size_ / sizeof(T))};
    }

private:
    Memory memory_;
    Owned<VkBuffer> buffer_;
    VkDeviceSize size_ = 0;
};

struct ImageDesc {
    VkExtent2D size{};
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageUsageFlags usage = 0;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
    std::uint32_t slices = 1;  ///< The depth of a 3D image, or the layers of an array.
    std::uint32_t levels = 1;
};

/// An image and a view of all of it.
class Image {
public:
    Image() = default;
    Image(const Device& device, const ImageDesc& desc);

    [[nodiscard]] VkImage get() const { return image_.get(); }
    [[nodiscard]] VkImageView view() const { return view_.get(); }
    [[nodiscard]] VkExtent2D size() const { return desc_.size; }
    [[nodiscard]] VkImageSubresourceRange range() const;
    [[nodiscard]] VkDeviceSize bytes() const { return memory_.size(); }

    /// A view of some layers.
    [[nodiscard]] Owned<VkImageView> makeView(const Device& device, VkImageViewType type, std::uint32_t first,
                                              std::uint32_t count) const;

private:
    ImageDesc desc_;
    Memory memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
};

Owned<VkSampler> makeSampler(const Device& device, VkFilter filter = VK_FILTER_NEAREST,
                             VkSamplerAddressMode addressing = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);

}  // namespace sward::gpu
