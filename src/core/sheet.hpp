// A sparse map in one array that shaders read as it is. See shared/marks.glsl.
#pragma once

#include <span>
#include <vector>

#include "core/shader.hpp"

namespace sward {

struct SquareKey {
    glm::ivec2 coord{};
    std::uint32_t tag = 0;
    bool operator==(const SquareKey&) const = default;
};

struct SheetLayout {
    std::uint32_t pagePairs = 0;
    std::uint32_t slots = 0;  ///< A power of two.
    std::uint32_t pages = 0;

    /// `tableShare` of the bytes, at most, go to the table.
    static SheetLayout within(std::uint64_t bytes, std::uint32_t pagePairs, double tableShare);
    [[nodiscard]] std::uint32_t pairs() const { return 2 * slots + pages * pagePairs; }
};

/// It takes no memory until it is first written, and no more after that.
class Sheet {
public:
    explicit Sheet(const SheetLayout& layout) : layout_(layout) {}

    [[nodiscard]] const SheetLayout& layout() const { return layout_; }
    /// All that has ever been written.
    [[nodiscard]] std::span<const glm::uvec2> pairs() const { return pairs_; }
    [[nodiscard]] bool empty() const { return squares_ == 0; }
    [[nodiscard]] shader::SwardSheet params() const { return {0, empty() ? 0 : layout_.slots - 1}; }
    [[nodiscard]] std::uint32_t freeSquares() const { return layout_.slots / 2 - squares_; }
    [[nodiscard]] std::uint32_t freePages() const { return layout_.pages - pagesUsed_; }
    /// Of the table or of the pages, whichever is fuller.
    [[nodiscard]] double fullness() const;

    /// 0 if there is no such square.
    [[nodiscard]] std::uint32_t contentOf(const SquareKey& key) const;
    /// In order of their keys.
    [[nodiscard]] std::vector<SquareKey> keys() const;
    /// A content of 0 removes the square. Any page that it had is freed. A new square needs room.
    void setContent(const SquareKey& key, std::uint32_t content);
    /// Gives a square a page of zeros, for which there must be room, and returns its first pair.
    std::uint32_t addPage(const SquareKey& key);
    [[nodiscard]] std::uint32_t pageNumber(std::uint32_t first) const {
        return (first - 2 * layout_.slots) / layout_.pagePairs;
    }

    void write(std::uint32_t index, glm::uvec2 pair) {
        if (std::bit_cast<std::uint64_t>(pairs_[index]) == std::bit_cast<std::uint64_t>(pair)) return;
        pairs_[index] = pair;
        note(index);
    }

    /// Takes the squares of another sheet, with this one's layout.
    void replace(Sheet other);

    /// Goes up with every pair that is written.
    [[nodiscard]] std::uint64_t changeCount() const { return changes_; }
    /// Whether `changed` still knows of every change after the first `seen`.
    [[nodiscard]] bool remembers(std::uint64_t seen) const {
        return seen >= forgotten_ && changes_ - seen <= journal_.size();
    }
    [[nodiscard]] std::uint32_t changed(std::uint64_t change) const { return journal_[change & (journal_.size() - 1)]; }

private:
    void note(std::uint32_t index) { journal_[changes_++ & (journal_.size() - 1)] = index; }
    void prepare();
    /// The square's slot, or the empty one where it would go.
    [[nodiscard]] std::uint32_t slotOf(const SquareKey& key) const;
    [[nodiscard]] SquareKey keyIn(std::uint32_t slot) const { return {pairs_[2 * slot], pairs_[2 * slot + 1].x}; }
    void vacate(std::uint32_t slot);

    SheetLayout layout_;
    std::vector<glm::uvec2> pairs_;
    std::vector<std::uint32_t> freed_;  ///< The first pairs of pages.
    std::uint32_t squares_ = 0;
    std::uint32_t pagesUsed_ = 0;
    std::vector<std::uint32_t> journal_;
    std::uint64_t changes_ = 0;
    std::uint64_t forgotten_ = 0;
};

/// Whether a square's content is a page, whose first pair is half of it.
inline bool isPage(std::uint32_t content) {
    return content != 0 && (content & shader::kSwardEvenSquare) == 0;
}

}  // namespace sward
