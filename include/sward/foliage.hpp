// Models that are not a species: foliage that the host places, and patches that stand in for the nearest blades.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sward/types.hpp"

namespace sward {

/// What placed plants of one model share.
struct PlacedKind {
    std::string name;
    std::string model;
    float range = 600;           ///< How far from a viewer they are drawn, up to 20,000. They shrink away before it.
    float stiffness = 12;        ///< Divides the wind's effect: 1 is a blade's, and `kRigid` is for stones.
    float translucency = 0.45f;  ///< Light through a leaf, as a share of what it reflects. Solids let none through.
    Color color{0.1f, 0.19f, 0.03f};  ///< For materials that have none.
};

/// The host chooses these.
enum class PlacedId : std::uint64_t {};

/// One tree, bush or rock. It need not be on the ground, or even over it.
struct Placed {
    PlacedId id{};
    std::uint32_t kind = 0;     ///< Index into `FieldDesc::placedKinds`.
    std::uint32_t variant = 0;  ///< Of its model, counted round if there are fewer.
    Point3 position;
    Point3 up{0, 1, 0};  ///< Where its model's Y points. Any length but zero.
    float yaw = 0;       ///< Turns it about that, from +x towards +z.
    float scale = 1;
    Color tint{1, 1, 1};  ///< Multiplies its colours, by up to 4.
    bool operator==(const Placed&) const = default;
};

/// Copies of a detailed patch of grass, on a grid round the viewers. Blades hide on the ground that they cover.
/// They need ground whose up is +Y and whose heights the CPU has, and lie on its top floor.
struct NearPatches {
    /// Its first variant, 1 to 16 m across. Its origin may be anywhere at the height of its roots.
    std::string model;
    /// Indices of the species whose blades hide. Patches follow the first one's rules, wind, light and colours.
    std::vector<std::uint32_t> species{0};
    float range = 30;         ///< Up to 100. Blades take over again in the last part of it.
    float tolerance = 0.05f;  ///< A patch is left out where the ground strays farther than this from its plane.
};

}  // namespace sward
