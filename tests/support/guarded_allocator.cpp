#include "support/guarded_allocator.hpp"

#include <algorithm>

namespace sward::test {
namespace {

/// A multiple of any alignment.
constexpr std::size_t kGuard = 1U << 16U;

}  // namespace

GuardedAllocator::GuardedAllocator(const gpu::Device& device, std::byte fill) : device_(device), fill_(fill) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device.desc().physicalDevice, &memory);
    for (std::uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
        if ((memory.memoryTypes[i].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) != 0)
            mappableTypes_ |= 1U << i;
    }
}

Allocation GuardedAllocator::allocate(const VkMemoryRequirements& requirements, MemoryUse use) {
    if ((requirements.memoryTypeBits & mappableTypes_) == 0) return device_.allocator().allocate(requirements, use);
    VkMemoryRequirements guarded = requirements;
    guarded.size += 2 * kGuard;
    const Allocation whole = device_.allocator().allocate(guarded, MemoryUse::kReadback);
    const std::span bytes(static_cast<std::byte*>(whole.mapped), guarded.size);
    std::ranges::fill(bytes, fill_);
    blocks_[whole.memory] = bytes;
    ++made_;
    return {whole.memory, kGuard, &bytes[kGuard]};
}

void GuardedAllocator::free(const Allocation& allocation) noexcept {
    blocks_.erase(allocation.memory);
    device_.allocator().free({allocation.memory});
}

bool GuardedAllocator::guardsIntact() const {
    return std::ranges::all_of(blocks_, [&](const auto& block) {
        return std::ranges::count(block.second.first(kGuard), fill_) +
                   std::ranges::count(block.second.last(kGuard), fill_) ==
               2 * kGuard;
    });
}

}  // namespace sward::test
