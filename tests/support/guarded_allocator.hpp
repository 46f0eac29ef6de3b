#pragma once

#include <map>
#include <span>

#include "gpu/device.hpp"

namespace sward::test {

/// Hands out memory that is filled with one byte, between guards of the same byte. What cannot be mapped,
/// such as a GPU's images, gets plain memory.
class GuardedAllocator final : public Allocator {
public:
    GuardedAllocator(const gpu::Device& device, std::byte fill);

    Allocation allocate(const VkMemoryRequirements& requirements, MemoryUse use) override;
    void free(const Allocation& allocation) noexcept override;

    [[nodiscard]] bool guardsIntact() const;
    [[nodiscard]] std::size_t made() const { return made_; }
    [[nodiscard]] std::size_t live() const { return blocks_.size(); }

private:
    const gpu::Device& device_;
    std::byte fill_;
    std::uint32_t mappableTypes_ = 0;
    std::map<VkDeviceMemory, std::span<std::byte>> blocks_;
    std::size_t made_ = 0;
};

}  // namespace sward::test
