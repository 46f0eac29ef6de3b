#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sward/ground.hpp"

namespace sward {

/// The most species that one field can mix.
constexpr std::size_t kMaxSpecies = 32;

constexpr float kMaxPlantHeight = 20;

/// A flower or seed head: ribbons that stand round the tip of a stalk.
struct Head {
    /// 0 for no head, 1 for a round ear or spike, and up to 16 for a plume's branches or a flower's petals.
    std::uint32_t ribbons = 0;
    float length = 0.02f;  ///< Of each ribbon.
    float width = 0.01f;
    float spread = 75;                               ///< The ribbons' angle from the stalk.
    std::vector<Color> colors{{0.8f, 0.8f, 0.72f}};  ///< 1 to 4. Each clump has one of them.
    Color baseColor{0.75f, 0.45f, 0.02f};            ///< Where the ribbons meet.
    bool operator==(const Head&) const = default;
};

/// Where a layer has `value`, this share of the species' density grows. Both are from 0 to 1.
struct CurvePoint {
    float value = 0;
    float density = 0;
    bool operator==(const CurvePoint&) const = default;
};

/// Drifts of plants with bare ground between them, from noise.
struct Patches {
    float size = 12;         ///< Metres from a patch to the next gap, 0.1 to 500.
    float cover = 1;         ///< The share of plants that they keep, 0.001 to 1. At 1 there are no gaps.
    float softness = 0.3f;   ///< Of their edges, 0 to 1.
    std::uint32_t seed = 0;  ///< Species with the same seed and size share their patches.
    bool operator==(const Patches&) const = default;
};

/// Where a species grows. Its density is multiplied by each of these rules.
struct Habitat {
    std::string layer;  ///< A mask. Empty: everywhere.
    /// Up to 16 points in rising order, joined by straight lines and level beyond. Empty: density follows the layer.
    std::vector<CurvePoint> curve;
    std::string cover;                   ///< A class map,
    std::vector<std::uint16_t> classes;  ///< and up to 48 of its classes, in which alone the species grows.
    Interval slope{0, 60};               ///< Up to 90.
    Interval altitude = kAnyHeight;
    float altitudeFade = 0;  ///< Metres inside each of those limits over which the species thins out.
    Patches patches;
    bool operator==(const Habitat&) const = default;
};

/// One kind of plant: where it grows, its shape and its colour. With a head, the blade is its round stalk.
struct Species {
    std::string name = "grass";

    float density = 700;  ///< Plants a square metre of surface where its habitat is best, up to 16,000.
    Habitat habitat;
    float range = 90;  ///< How far from a viewer blades are drawn, up to 2,000. The canopy goes on from there.

    Interval height{0.2f, 0.55f};    ///< A blade's length, root to tip.
    Interval width{0.006f, 0.012f};  ///< A blade's width at the root.
    std::string heightLayer;         ///< A mask that multiplies the length. May be empty.
    float tipWidth = 0.05f;          ///< Width at the tip, as a share of the root's.
    float fullness = 0.7f;           ///< 0 narrows evenly; 1 holds its width until near the tip.
    float lean = 12;                 ///< Mean angle from upright at the root.
    float droop = 55;                ///< Mean further angle that the blade has bent through at its tip.
    float align = 0;                 ///< 0 grows upright, and 1 square to the ground.
    float stiffness = 1;             ///< Divides the wind's effect. Nothing bends or cuts what is `kRigid`.
    float recovery = 8;              ///< Seconds in which trampled plants stand up again, from 0.1 to 3,600.
    float fold = 0.35f;              ///< The share of its width that a thin blade still shows edge-on, up to 0.9.

    float clumpSize = 0.6f;  ///< Metres across a clump, 0.05 to 50.
    float clumping = 0.6f;   ///< How far a clump's plants share height, direction and tint, 0 to 1.
    float tufts = 1;         ///< The share of clumps that hold plants, 0.01 to 1. The mean density stays the same.

    Color rootColor{0.05f, 0.1f, 0.015f};
    Color tipColor{0.17f, 0.29f, 0.04f};
    Color dryColor{0.42f, 0.35f, 0.11f};  ///< The tip's colour in the driest patches.
    float dryness = 0.5f;                 ///< How strongly patches of dry and lush colour show, 0 to 1.
    float tint = 0.2f;                    ///< How far a blade's brightness strays from the mean, 0 to 0.5.
    /// Multiplies the blade's colour, with the tip in row 0. It is resampled to 32 by 128. May be empty.
    Raster<Color> texture;
    std::string colorLayer;  ///< A colour map that multiplies the blade's colour, and not the head's. May be empty.

    float roundness = 0.5f;     ///< How far normals fan out across the blade, 0 to 2.
    float translucency = 0.7f;  ///< Light through the leaf, as a share of what it reflects.
    float sheen = 0.5f;         ///< 0 to 1.
    float selfShadow = 1;       ///< How far plants shade each other and the ground, 0 to 1.

    Head head;

    /// A model to draw in place of the blade. May be empty. `height` is then that of its tallest variant, or the width
    /// of a model that lies flat. Width, outline, lean, droop, `texture` and `head` are not used, and the colours only
    /// for materials that have none.
    std::string model;

    bool operator==(const Species&) const = default;
};

/// Whether a species is of stones or trees: a model that is rigid, over 2.5 m tall or has no `selfShadow`. The canopy
/// does not shade those or the ground under them, so draw them into your shadow maps.
inline bool standsApart(const Species& species) {
    return !species.model.empty() &&
           (species.stiffness == kRigid || species.height.max > 2.5f || species.selfShadow == 0);
}

/// Species that together look like one kind of grassland.
struct Preset {
    std::string name;
    std::vector<Species> species;
};

/// "lawn", "meadow", "prairie", "wheat", "reeds" and "savanna".
std::vector<Preset> presets();

}  // namespace sward
