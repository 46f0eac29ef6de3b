#include "support/guarded_allocator.hpp"

#include <algorithm>

namespace sward::test {
namespace {

/// A multiple of any alignment.
constexpr std::size_t kGuard = 1U << 16U;

}  // namespace

Allocation GuardedAllocator::allocate(const VkMemoryRequirements& requirements, MemoryUse /*use*/) {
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
