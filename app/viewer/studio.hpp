#pragma once

#include "host/stage.hpp"
#include "host/sward_grass.hpp"
#include "viewer/overlay.hpp"

namespace sward::app {

/// How the viewer draws. None of it is saved with the scene.
struct Viewing {
    Overlay overlay = Overlay::kNone;
    std::uint32_t species = 0;  ///< The one that panels and the chart of layers show.
    Rasteriser rasteriser = Rasteriser::kAuto;
    std::optional<float> hardwareWidth;
    bool draft = false;    ///< One sample a pixel, the least detail and no shadow maps, for a slow device.
    float resolution = 1;  ///< The picture's side over the window's.
    float densityScale = 1;
    std::optional<Region> area;
    std::optional<Shot> frozen;  ///< The shot that culling and detail stay with.
};

/// What the last frame cost.
struct FrameReport {
    FrameTiming timing;
    RendererStats renderer;
    ViewStats view;
    double shadowMs = 0;
    std::uint64_t shadowBytes = 0;
    VkExtent2D size{};
};

/// Draws whichever scene it is given, and makes again only what a change calls for.
class Studio {
public:
    explicit Studio(const Context& context) : context_(context) {}

    /// `shot` has the window's size.
    const Stage& draw(const std::shared_ptr<Scene>& scene, const Viewing& viewing, Shot shot,
                      std::span<const LocalWind> winds);

    [[nodiscard]] const FrameReport& report() const { return report_; }

private:
    void fit(const std::shared_ptr<Scene>& scene, const Viewing& viewing, VkExtent2D size);

    /// What the view was made for.
    struct Made {
        DebugView debug;
        Rasteriser rasteriser;
        std::optional<float> hardwareWidth;
        Quality quality;
        bool operator==(const Made&) const = default;
    };

    const Context& context_;
    std::shared_ptr<Scene> scene_;
    bool draft_ = false;
    std::optional<Stage> stage_;
    std::optional<SwardGrass> grass_;
    Made made_{};
    FrameReport report_;
};

}  // namespace sward::app
