#pragma once

#include <span>
#include <vector>

#include "core/cells.hpp"

namespace sward {

/// Cells and their ground words in numbered slots, laid out as on the GPU. It allocates only when it is made.
class CellTable {
public:
    CellTable(std::uint32_t slots, std::uint32_t slotWords);

    static constexpr std::uint32_t kNoSlot = ~0U;

    [[nodiscard]] std::uint32_t find(const CellKey& key) const {
        std::uint32_t slot = firstInBucket_[bucketOf(key)];
        while (slot != kNoSlot && links_[slot].key != key) slot = links_[slot].next;
        return slot;
    }

    /// Builds a cell in the lowest free slot, which there must be, and returns the slot.
    std::uint32_t admit(const World& world, const CellKey& key, const UnreadHeights& unread);

    void release(std::uint32_t slot);

    [[nodiscard]] std::span<const shader::Cell> cells() const { return cells_; }
    [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }

private:
    struct Link {
        CellKey key;
        std::uint32_t next = kNoSlot;  ///< In its bucket.
    };

    /// The cells of any one area fall in nearly all different buckets, which a hash would not make them do.
    [[nodiscard]] std::size_t bucketOf(const CellKey& key) const {
        const glm::uvec2 coord = key.coord;
        const std::uint32_t turn = coord.x * 0xc13fa9a9U + coord.y * 0x91e10da5U + key.patch * 0x9e3779b9U;
        return (((std::uint64_t{turn} * firstInBucket_.size()) >> 32U) + key.species) & (firstInBucket_.size() - 1);
    }

    std::uint32_t slotWords_;
    std::vector<Link> links_;
    std::vector<shader::Cell> cells_;
    std::vector<std::uint32_t> words_;
    std::vector<std::uint32_t> firstInBucket_;
    /// A heap. Low slots first means runs of neighbours, which upload together.
    std::vector<std::uint32_t> freeSlots_;
};

}  // namespace sward
