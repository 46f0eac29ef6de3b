#pragma once

#include <vector>

#include "core/cell_range.hpp"

namespace sward {

constexpr std::uint32_t kEverySpecies = ~0U;

/// A change to a field's ground, layers or clearings.
struct Edit {
    CellRange cells;
    std::uint32_t species = kEverySpecies;  ///< A bit for each whose sites in those cells may have changed.
    std::size_t layer = 0;
    glm::uvec2 layerRows{};   ///< The first that changed, and the one after the last. Empty if no layer did.
    glm::uvec2 wholeWords{};  ///< The same for the words of `WholeMasks`.
};

/// The least span that holds two others, any of which may be empty.
inline glm::uvec2 spanning(glm::uvec2 a, glm::uvec2 b) {
    if (a.x == a.y || b.x == b.y) return a.x == a.y ? b : a;
    return {std::min(a.x, b.x), std::max(a.y, b.y)};
}

/// The latest edits, for any number of renderers to catch up with.
class Journal {
public:
    void add(const Edit& edit) {
        edits_.resize(kKept);
        edits_[count_++ % kKept] = edit;
    }

    /// An edit that only starting afresh can follow.
    void addUpheaval() { forgotten_ = ++count_; }

    [[nodiscard]] std::uint64_t count() const { return count_; }

    /// Visits the edits after the first `seen`. Returns false, having visited none, if some are forgotten.
    template <class Visit>
    [[nodiscard]] bool replay(std::uint64_t seen, Visit visit) const {
        if (seen < forgotten_ || count_ - seen > kKept) return false;
        for (; seen < count_; ++seen) visit(edits_[seen % kKept]);
        return true;
    }

private:
    static constexpr std::size_t kKept = 4096;

    std::vector<Edit> edits_;
    std::uint64_t count_ = 0;
    std::uint64_t forgotten_ = 0;
};

}  // namespace sward
