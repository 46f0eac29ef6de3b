#include "core/cell_table.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace sward {

CellTable::CellTable(std::uint32_t slots, std::uint32_t slotWords)
    : slotWords_(slotWords),
      links_(slots),
      cells_(slots),
      words_(std::size_t{slots} * slotWords),
      firstInBucket_(std::bit_ceil(4 * std::size_t{slots}), kNoSlot),
      freeSlots_(slots) {
    std::ranges::iota(freeSlots_, 0U);
}

std::uint32_t CellTable::admit(const World& world, const CellKey& key, const UnreadHeights& unread) {
    std::ranges::pop_heap(freeSlots_, std::greater{});
    const std::uint32_t slot = freeSlots_.back();
    freeSlots_.pop_back();
    cells_[slot] = buildCell(world, key, std::span(words_).subspan(std::size_t{slot} * slotWords_, slotWords_), unread);
    links_[slot] = {key, std::exchange(firstInBucket_[bucketOf(key)], slot)};
    return slot;
}

void CellTable::release(std::uint32_t slot) {
    std::uint32_t* link = &firstInBucket_[bucketOf(links_[slot].key)];
    while (*link != slot) link = &links_[*link].next;
    *link = links_[slot].next;
    freeSlots_.push_back(slot);
    std::ranges::push_heap(freeSlots_, std::greater{});
}

}  // namespace sward
