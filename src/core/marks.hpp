#pragma once

#include "core/trails.hpp"

namespace sward {

/// A field's trails and lasting marks.
class Marks {
public:
    explicit Marks(const MarkBudget& budget);

    [[nodiscard]] const Sheet& sheet(std::uint32_t kind) const {
        return kind == shader::kSwardTrailSheet ? trails.sheet() : lasting;
    }
    [[nodiscard]] bool empty() const { return trails.sheet().empty() && lasting.empty(); }
    [[nodiscard]] MarkUsage usage() const;
    /// Each sheet starts at 0.
    [[nodiscard]] shader::SwardMarks params(const Yielding& yielding, double time) const {
        return {trails.sheet().params(), lasting.params(), ticksOf(time), yielding.tallest};
    }

    /// See `Field::saveMarks` and `Field::loadMarks`.
    [[nodiscard]] std::vector<std::byte> save() const;
    void load(std::span<const std::byte> blob);

    Trails trails;
    Sheet lasting;

private:
    MarkBudget budget_;
};

/// What the marks have done, by the field's own time, to a species whose tallest plants are `height`.
shader::SwardWear wearAt(const World& world, std::size_t species, const glm::dvec3& root, float height);

}  // namespace sward
