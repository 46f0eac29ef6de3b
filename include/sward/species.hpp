#pragma once

#include <cstddef>
#include <string>

#include "sward/types.hpp"

namespace sward {

/// The most species that one field can mix.
constexpr std::size_t kMaxSpecies = 32;

/// One kind of plant: where it grows, its shape and its colour.
struct Species {
    std::string name = "grass";

    float density = 400;  ///< Plants a square metre of surface where the layer is full, up to 16,000.
    std::string layer;    ///< The painted layer that scales density. Empty: everywhere. Unknown: nowhere.
    float maxSlope = 60;  ///< Nothing grows on steeper ground. Up to 90.
    float range = 100;    ///< How far from a viewer blades are drawn, up to 2,000.

    Interval height{0.25f, 0.5f};    ///< A blade's length, root to tip.
    Interval width{0.008f, 0.016f};  ///< A blade's width at the root.
    float tipWidth = 0.05f;          ///< Width at the tip, as a share of the root's.
    float fullness = 0.7f;           ///< 0 narrows evenly; 1 holds its width until near the tip.
    float lean = 14;                 ///< Mean angle from upright at the root.
    float droop = 45;                ///< Mean further angle that the blade has bent through at its tip.
    float stiffness = 1;             ///< Divides the wind's effect.

    Color rootColor{0.035f, 0.075f, 0.012f};
    Color tipColor{0.2f, 0.33f, 0.05f};
    float tint = 0.2f;  ///< How far a blade's brightness strays from the mean, as a share of it.
};

}  // namespace sward
