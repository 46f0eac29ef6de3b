// What grows where. Nothing here needs a GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sward/clearing.hpp"
#include "sward/foliage.hpp"
#include "sward/ground.hpp"
#include "sward/interaction.hpp"
#include "sward/model.hpp"
#include "sward/species.hpp"

namespace sward {

struct FieldDesc {
    std::uint32_t seed = 1;
    Ground ground;
    std::vector<Layer> layers;
    std::vector<Species> species{Species{}};
    std::map<ClearingId, Clearing> clearings;
    std::vector<Model> models;  ///< The rest refer to them by name.
    std::optional<NearPatches> patches;
    std::vector<PlacedKind> placedKinds;
    std::vector<Placed> placed;  ///< In any order, each with an id of its own.
    MarkBudget marks;
};

/// One plant, at rest. Its height is what cutting and scorching have left.
struct Plant {
    std::uint32_t species = 0;  ///< Index into `FieldDesc::species`.
    Point3 root;
    Point3 axis;  ///< The way it grows, of unit length.
    float height = 0;
    float width = 0;
    float yaw = 0;              ///< The way it faces, from +x towards +z, 0 to 360.
    std::uint32_t bits = 0;     ///< The random bits that its size, shape and tint come from.
    std::uint32_t variant = 0;  ///< Of its species' model, if that has one.
    bool operator==(const Plant&) const = default;
};

/// Receives plants a few thousand at a time. The span lasts for the call.
using PlantSink = std::function<void(std::span<const Plant>)>;

/// A line down through the map. It meets the highest ground that is at most 1 mm above `top`.
struct Plumb {
    double x = 0;
    double z = 0;
    double top = std::numeric_limits<double>::infinity();
};

/// What grows at a point.
struct Probe {
    std::optional<double> ground;  ///< Its height. Nothing outside the ground, in a hole, or where it has no data.
    float density = 0;             ///< Plants a square metre of surface.
    float height = 0;              ///< Their mean length, after any cutting, or 0 if there are none.
    float pressed = 0;             ///< From 0 for upright to 1 for flat, at the time of the last `Field::advance`.
    float scorch = 0;              ///< From 0 to 1.
};

/// A layer that a species names and the field lacks. That species grows nowhere.
struct MissingLayer {
    std::size_t species = 0;
    std::string name;
};

class World;

/// A ground and the species on it. Its const calls are safe from many threads at once. A renderer shows each change
/// at its next update, and scatters again only the cells that the change touched.
class Field {
public:
    /// Throws an `Error` that names the first value out of range. So does each change, which then changes nothing.
    explicit Field(FieldDesc desc);
    Field(const Field& other);
    Field(Field&&) noexcept;
    Field& operator=(Field) noexcept;
    ~Field();

    [[nodiscard]] const FieldDesc& desc() const;
    /// The least part of the map that holds all the ground.
    [[nodiscard]] Region bounds() const;
    /// The longest range of any species.
    [[nodiscard]] float range() const;
    [[nodiscard]] std::vector<MissingLayer> missingLayers() const;

    [[nodiscard]] std::optional<double> groundHeight(const Plumb& at) const;
    /// All species together.
    [[nodiscard]] Probe probe(const Plumb& at) const;
    [[nodiscard]] Probe probe(const Plumb& at, std::size_t species) const;
    /// Hands over every plant rooted in a region, ordered by 4 m cell (row after row), species and rank.
    void scatter(const Region& region, const PlantSink& sink) const;

    [[nodiscard]] std::optional<Placed> findPlaced(PlacedId id) const;

    /// A higher density adds plants and moves none.
    void setSpecies(std::size_t index, Species species);
    /// Each of these three replaces the block of a raster that starts at `first`.
    void setHeights(GridIndex first, const Raster<float>& heights);
    void setHoles(GridIndex first, const Mask& holes);
    /// For a mask or a class map.
    void setLayer(std::string_view name, GridIndex first, const Raster<std::uint16_t>& texels);
    /// Replaces a `MeshGround`'s triangles. Plants move only in the 4 m cubes whose triangles differ.
    void setMesh(TriangleMesh mesh);
    /// Reports that the host's tiles or height image have changed in a region.
    void reload(const Region& region);
    /// Adds a clearing, or replaces the one that has this id.
    void setClearing(ClearingId id, Clearing clearing);
    void removeClearing(ClearingId id);
    /// Adds a placed plant, or replaces the one that has its id.
    void place(const Placed& plant);
    /// Does nothing if no plant has the id.
    void removePlaced(PlacedId id);

    /// Moves on to a time, on the clock of `FrameDesc::time`, at which these are all the colliders. They press plants
    /// down, and leave trails that recover as that clock runs. An earlier time clears the trails.
    void advance(double time, std::span<const Collider> colliders = {});
    /// Leaves a mark that stays until it is regrown. For a mower, treat a `Path` from where it was to where it is.
    void treat(const Area& area, const Treatment& treatment);
    [[nodiscard]] MarkUsage markUsage() const;
    /// The trails and lasting marks, in a form that every later version reads.
    [[nodiscard]] std::vector<std::byte> saveMarks() const;
    /// Replaces them. Trails are as old at the time of the last `advance` as they were when they were saved.
    void loadMarks(std::span<const std::byte> blob);

    /// For the library's own use.
    [[nodiscard]] const World& world() const { return *world_; }

private:
    std::unique_ptr<World> world_;
};

}  // namespace sward
