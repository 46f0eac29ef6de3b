#pragma once

#include "host/stage.hpp"
#include "host/sward_grass.hpp"

namespace sward::app {

constexpr Detail kFullDetail{.thinWidth = 0, .curveError = 0.005f, .fade = 0.05f, .filtering = 0, .veilDepth = 0};

/// The true picture, which error is measured against: every blade out to `kJudgedRange`, at its own width, with its
/// curve followed to a fiftieth of a pixel. It works in tiles, and in submissions of a bounded number of blades.
class Reference {
public:
    static constexpr std::uint32_t kSamples = 36;

    Reference(const Context& context, const Scene& scene, VkExtent2D size,
              Rasteriser rasteriser = Rasteriser::kRepeatable, Tier shown = Tier::kAll);

    /// It plays its own copy of the scene to the shot's time, and reports the share that is done after each tile.
    Picture render(const Shot& shot, const std::function<void(double)>& report = {});

    /// Sums over the tiles of the last picture. A blade that touches two tiles counts twice.
    [[nodiscard]] const ViewStats& stats() const { return stats_; }

private:
    Picture renderTile(const Shot& shot);

    Scene scene_;
    VkExtent2D tile_;
    Stage stage_;
    SwardGrass grass_;
    ViewStats stats_;
};

}  // namespace sward::app
