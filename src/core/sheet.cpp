#include "core/sheet.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace sward {

using namespace shader;

SheetLayout SheetLayout::within(std::uint64_t bytes, std::uint32_t pagePairs, double tableShare) {
    const auto pairs = static_cast<uint>(bytes / sizeof(uvec2));
    const uint slots = std::bit_floor(static_cast<uint>(pairs * tableShare / 2));
    return {pagePairs, slots, min((pairs - 2 * slots) / pagePairs, slots / 2)};
}

double Sheet::fullness() const {
    return max(2.0 * squares_ / layout_.slots, static_cast<double>(pagesUsed_) / layout_.pages);
}

void Sheet::prepare() {
    // A copy has the pairs, but not the room for more.
    pairs_.reserve(layout_.pairs());
    freed_.reserve(layout_.pages);
    if (!pairs_.empty()) return;
    pairs_.resize(2 * std::size_t{layout_.slots});
    journal_.resize(std::bit_floor(layout_.pairs() / 3));
}

std::uint32_t Sheet::slotOf(const SquareKey& key) const {
    uint slot = swardFirstSlot(key.coord, key.tag) & (layout_.slots - 1);
    while (keyIn(slot).tag != 0 && keyIn(slot) != key) slot = (slot + 1) & (layout_.slots - 1);
    return slot;
}

std::uint32_t Sheet::contentOf(const SquareKey& key) const {
    return swardSquareContent({pairs_.data()}, 0, params(), key.coord, key.tag);
}

std::vector<SquareKey> Sheet::keys() const {
    std::vector<SquareKey> keys;
    for (uint slot = 0; keys.size() < squares_; ++slot) {
        if (keyIn(slot).tag != 0) keys.push_back(keyIn(slot));
    }
    std::ranges::sort(keys, {}, [](const SquareKey& key) { return std::tuple(key.coord.y, key.coord.x, key.tag); });
    return keys;
}

// Later squares move up into the gap, so that a search can stop at the first empty slot.
void Sheet::vacate(std::uint32_t slot) {
    const uint mask = layout_.slots - 1;
    for (uint next = (slot + 1) & mask; keyIn(next).tag != 0; next = (next + 1) & mask) {
        const uint home = swardFirstSlot(keyIn(next).coord, keyIn(next).tag);
        if (((next - home) & mask) < ((next - slot) & mask)) continue;
        for (const uint half : {0U, 1U}) write(2 * slot + half, pairs_[2 * next + half]);
        slot = next;
    }
    write(2 * slot + 1, {});
}

void Sheet::setContent(const SquareKey& key, std::uint32_t content) {
    prepare();
    const uint slot = slotOf(key);
    const uint old = pairs_[2 * slot + 1].y;
    if (isPage(old)) {
        freed_.push_back(old / 2);
        --pagesUsed_;
    }
    squares_ += (content != 0 ? 1 : 0) - (old != 0 ? 1 : 0);
    if (content != 0) {
        write(2 * slot, key.coord);
        write(2 * slot + 1, {key.tag, content});
    } else if (old != 0) {
        vacate(slot);
    }
}

std::uint32_t Sheet::addPage(const SquareKey& key) {
    prepare();
    auto first = static_cast<uint>(pairs_.size());
    if (freed_.empty()) {
        pairs_.resize(first + layout_.pagePairs);
        for (uint i = first; i < pairs_.size(); ++i) note(i);
    } else {
        first = freed_.back();
        freed_.pop_back();
        for (uint i = first; i < first + layout_.pagePairs; ++i) write(i, {});
    }
    setContent(key, 2 * first);
    ++pagesUsed_;
    return first;
}

void Sheet::replace(Sheet other) {
    other.prepare();
    other.changes_ = other.forgotten_ = changes_ + 1;
    *this = std::move(other);
}

}  // namespace sward
