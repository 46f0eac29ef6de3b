#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sward/ground.hpp"

#include <glm/glm.hpp>

namespace sward {

/// Masks so fine that one copy of the whole is smaller than each cell's copy of its part. Two texels share a word.
class WholeMasks {
public:
    /// Takes a mask in if there is room. It must stay where it is.
    void add(const Mask& mask);
    /// Copies some rows again: the first, and the one after the last. Returns the same of the words that changed.
    glm::uvec2 update(const Mask& mask, glm::uvec2 rows);

    /// Its first word, if it was taken in.
    [[nodiscard]] std::optional<std::uint32_t> startOf(const Mask& mask) const;
    [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }

private:
    std::vector<std::pair<const Mask*, std::uint32_t>> starts_;
    std::vector<std::uint32_t> words_;
};

}  // namespace sward
