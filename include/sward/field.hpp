// What grows where. Nothing here needs a GPU.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sward/ground.hpp"
#include "sward/species.hpp"

namespace sward {

struct FieldDesc {
    std::uint32_t seed = 1;
    Terrain terrain;
    std::vector<Layer> layers;
    std::vector<Species> species{Species{}};
};

/// One plant, at rest.
struct Plant {
    std::uint32_t species = 0;  ///< Index into `FieldDesc::species`.
    Point3 root;
    float height = 0;
    float width = 0;
    float yaw = 0;           ///< The way it faces, from +x towards +z, 0 to 360.
    std::uint32_t bits = 0;  ///< The random bits that its size, shape and tint come from.
    bool operator==(const Plant&) const = default;
};

/// Receives plants a few thousand at a time. The span lasts for the call.
using PlantSink = std::function<void(std::span<const Plant>)>;

/// A terrain and the species on it. Its const calls are safe from many threads at once.
class Field {
public:
    /// Throws an `Error` that names the first value out of range.
    explicit Field(FieldDesc desc);

    [[nodiscard]] const FieldDesc& desc() const { return desc_; }

    /// Replaces one species; a renderer shows it at its next update. A higher density adds plants and moves none.
    void setSpecies(std::size_t index, Species species);

    /// Goes up with every change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// The longest range of any species.
    [[nodiscard]] float range() const;

    /// The height of the terrain's triangle at a point, or nothing outside the terrain.
    [[nodiscard]] std::optional<double> groundHeight(Point2 point) const;

    /// Hands over every plant rooted in a region, ordered by 4 m cell (row after row), species and rank.
    void scatter(const Region& region, const PlantSink& sink) const;

private:
    FieldDesc desc_;
    std::uint64_t revision_ = 0;
};

}  // namespace sward
