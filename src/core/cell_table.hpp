#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/cells.hpp"

namespace sward {

/// Cells and their ground words in numbered slots, laid out as on the GPU. It allocates only when it is made.
class CellTable {
public:
    CellTable(std::uint32_t slots, std::uint32_t slotWords);

    [[nodiscard]] std::optional<std::uint32_t> find(const CellKey& key) const;

    /// Builds a cell in the lowest free slot, which there must be, and returns the slot.
    std::uint32_t admit(const World& world, const CellKey& key, const UnreadHeights& unread);

    void release(std::uint32_t slot);

    [[nodiscard]] std::span<const shader::Cell> cells() const { return cells_; }
    [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }

private:
    [[nodiscard]] std::size_t bucketOf(const CellKey& key) const;

    std::uint32_t slotWords_;
    std::vector<CellKey> keys_;
    std::vector<shader::Cell> cells_;
    std::vector<std::uint32_t> words_;
    std::vector<std::uint32_t> firstInBucket_;
    std::vector<std::uint32_t> nextInBucket_;
    /// A heap. Low slots first means runs of neighbours, which upload together.
    std::vector<std::uint32_t> freeSlots_;
};

}  // namespace sward
