#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sward/ground.hpp"

namespace sward {

/// The most species that one field can mix.
constexpr std::size_t kMaxSpecies = 32;

/// A flower or seed head: ribbons that stand round the tip of a stalk.
struct Head {
    /// 0 for no head, 1 for a round ear or spike, and up to 16 for a plume's branches or a flower's petals.
    std::uint32_t ribbons = 0;
    float length = 0.02f;  ///< Of each ribbon.
    float width = 0.01f;
    float spread = 75;                               ///< The ribbons' angle from the stalk.
    std::vector<Color> colors{{0.8f, 0.8f, 0.72f}};  ///< 1 to 4. Each clump has one of them.
    Color baseColor{0.75f, 0.45f, 0.02f};            ///< Where the ribbons meet.
};

/// One kind of plant: where it grows, its shape and its colour. With a head, the blade is its round stalk.
struct Species {
    std::string name = "grass";

    float density = 700;  ///< Plants a square metre of surface where the layer is full, up to 16,000.
    std::string layer;    ///< The painted layer that scales density. Empty: everywhere. Unknown: nowhere.
    float maxSlope = 60;  ///< Nothing grows on steeper ground. Up to 90.
    float range = 90;     ///< How far from a viewer blades are drawn, up to 2,000. The canopy goes on from there.

    Interval height{0.2f, 0.55f};    ///< A blade's length, root to tip.
    Interval width{0.006f, 0.012f};  ///< A blade's width at the root.
    float tipWidth = 0.05f;          ///< Width at the tip, as a share of the root's.
    float fullness = 0.7f;           ///< 0 narrows evenly; 1 holds its width until near the tip.
    float lean = 12;                 ///< Mean angle from upright at the root.
    float droop = 55;                ///< Mean further angle that the blade has bent through at its tip.
    float stiffness = 1;             ///< Divides the wind's effect.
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

    float roundness = 0.5f;     ///< How far normals fan out across the blade, 0 to 2.
    float translucency = 0.7f;  ///< Light through the leaf, as a share of what it reflects.
    float sheen = 0.5f;         ///< 0 to 1.
    float selfShadow = 1;       ///< How far plants shade each other and the ground, 0 to 1.

    Head head;
};

/// Species that together look like one kind of grassland.
struct Preset {
    std::string name;
    std::vector<Species> species;
};

/// "lawn", "meadow", "prairie", "wheat", "reeds" and "savanna".
std::vector<Preset> presets();

}  // namespace sward
