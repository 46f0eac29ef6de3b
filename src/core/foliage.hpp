// A field's placed plants, found by id and by cell.
#pragma once

#include <unordered_map>

#include "core/shader.hpp"
#include "sward/foliage.hpp"

namespace sward {

/// A square of the map under one kind. Its size follows from the kind's range.
struct FoliageKey {
    std::uint32_t kind = 0;
    std::int32_t row = 0;
    std::int32_t column = 0;
    auto operator<=>(const FoliageKey&) const = default;  // NOLINT(modernize-use-nullptr): there is none.
};

struct FoliageCell {
    std::vector<std::uint32_t> plants;  ///< Indices, in no order.
    std::uint64_t revision = 0;         ///< The foliage's, when this last changed.
};

inline glm::vec4 rotationOf(const Placed& plant) {
    return shader::rotationOf(shader::turned(plant.yaw / 360), normalize(shader::toVec(plant.up)));
}

class Foliage {
public:
    /// It keeps `plants` up to date. Both must outlive it. Throws if a plant is wrong or an id repeats.
    Foliage(const std::vector<PlacedKind>& kinds, std::vector<Placed>& plants);

    void place(const Placed& plant);
    void remove(PlacedId id);

    [[nodiscard]] const Placed* find(PlacedId id) const;
    /// Null if it is empty.
    [[nodiscard]] const FoliageCell* cellAt(const FoliageKey& key) const;
    /// Metres across a kind's cells: a whole number of the ground's.
    [[nodiscard]] double cellSize(std::uint32_t kind) const { return cellSizes_[kind]; }
    /// Goes up with every change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    struct KeyHash {
        std::size_t operator()(const FoliageKey& key) const {
            const glm::uvec3 bits(key.kind, key.row, key.column);
            return shader::swardHash(shader::swardHash(bits.x, bits.y), bits.z);
        }
    };

    void check(const Placed& plant) const;
    [[nodiscard]] FoliageKey keyOf(const Placed& plant) const;
    void enter(std::uint32_t index);
    void leave(std::uint32_t index);

    std::vector<Placed>& plants_;
    std::vector<double> cellSizes_;
    std::vector<std::uint32_t> seats_;  ///< Where each plant is in its cell's list.
    std::unordered_map<PlacedId, std::uint32_t> indices_;
    std::unordered_map<FoliageKey, FoliageCell, KeyHash> cells_;
    std::uint64_t revision_ = 1;
};

}  // namespace sward
