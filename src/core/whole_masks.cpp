#include "core/whole_masks.hpp"

#include "core/lattice.hpp"

namespace sward {
namespace {

/// They fill the largest buffer that every device allows.
constexpr std::size_t kMaxWords = 1U << 25U;

}  // namespace

void WholeMasks::add(const Mask& mask) {
    const std::size_t end = words_.size() + (mask.samples.size() + 1) / 2;
    if (end > kMaxWords) return;
    starts_.emplace_back(&mask, words_.size());
    words_.resize(end);
    update(mask, {0, mask.rows});
}

glm::uvec2 WholeMasks::update(const Mask& mask, glm::uvec2 rows) {
    const std::optional<std::uint32_t> start = startOf(mask);
    if (!start) return {};
    const glm::uvec2 changed(rows.x * mask.columns / 2, maskWords(rows.y * mask.columns));
    for (std::size_t i = changed.x; i < changed.y; ++i) {
        words_[*start + i] =
            mask.samples[2 * i] | (std::uint32_t{mask.samples[std::min(2 * i + 1, mask.samples.size() - 1)]} << 16U);
    }
    return changed + *start;
}

std::optional<std::uint32_t> WholeMasks::startOf(const Mask& mask) const {
    for (const auto& [held, start] : starts_) {
        if (held == &mask) return start;
    }
    return std::nullopt;
}

}  // namespace sward
