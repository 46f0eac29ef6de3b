#include "core/cell_table.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace sward {
namespace {

constexpr std::uint32_t kNoSlot = ~0U;

}  // namespace

CellTable::CellTable(std::uint32_t slots, std::uint32_t slotWords)
    : slotWords_(slotWords),
      keys_(slots),
      cells_(slots),
      words_(std::size_t{slots} * slotWords),
      firstInBucket_(std::bit_ceil(2 * std::size_t{slots}), kNoSlot),
      nextInBucket_(slots),
      freeSlots_(slots) {
    std::iota(freeSlots_.begin(), freeSlots_.end(), 0U);
}

std::size_t CellTable::bucketOf(const CellKey& key) const {
    const glm::uvec2 coord = key.coord;
    return shader::swardHash(coord.x + coord.y * 0x9e3779b9U + key.species * 0x85ebca6bU + key.patch * 0xc2b2ae35U) &
           (firstInBucket_.size() - 1);
}

std::optional<std::uint32_t> CellTable::find(const CellKey& key) const {
    for (std::uint32_t slot = firstInBucket_[bucketOf(key)]; slot != kNoSlot; slot = nextInBucket_[slot]) {
        if (keys_[slot] == key) return slot;
    }
    return std::nullopt;
}

std::uint32_t CellTable::admit(const World& world, const CellKey& key, const UnreadHeights& unread) {
    std::ranges::pop_heap(freeSlots_, std::greater{});
    const std::uint32_t slot = freeSlots_.back();
    freeSlots_.pop_back();
    keys_[slot] = key;
    cells_[slot] = buildCell(world, key, std::span(words_).subspan(std::size_t{slot} * slotWords_, slotWords_), unread);
    nextInBucket_[slot] = std::exchange(firstInBucket_[bucketOf(key)], slot);
    return slot;
}

void CellTable::release(std::uint32_t slot) {
    std::uint32_t* link = &firstInBucket_[bucketOf(keys_[slot])];
    while (*link != slot) link = &nextInBucket_[*link];
    *link = nextInBucket_[slot];
    freeSlots_.push_back(slot);
    std::ranges::push_heap(freeSlots_, std::greater{});
}

}  // namespace sward
