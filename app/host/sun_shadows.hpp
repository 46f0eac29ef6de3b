#pragma once

#include "host/scenery.hpp"
#include "sward/view.hpp"

namespace sward::app {

/// The host's shadow maps: cascades of the scenery and large meshes, which everything receives, and one small map of
/// the plants round the camera, which only the ground does.
class SunShadows {
public:
    SunShadows(const Context& context, const Scene& scene, const Finish& finish, Renderer& renderer);

    /// Places the maps for a frame. What it returns lasts until the next call.
    std::optional<Shadows> aim(const Point3& camera, const Point3& sunDirection);

    void invalidate() {
        for (Cascade& cascade : cascades_) cascade.stale = true;
    }

    /// Draws the cascades that have moved. The scenery's sets must be bound.
    void drawScenery(const gpu::Commands& commands, const Scenery& scenery);
    /// After that. It leaves other sets bound.
    void drawMeshes(const gpu::Commands& commands);
    /// After the renderer's update.
    void drawGrass(const gpu::Commands& commands);

    [[nodiscard]] const gpu::Image& grassMap() const { return grassMap_; }
    /// How far from the camera the grass map holds good. 0 if it is not drawn in this frame.
    [[nodiscard]] float grassRadius() const { return grassRadius_; }
    /// From positions relative to the camera.
    [[nodiscard]] const glm::dmat4& grassMatrix() const { return grassMatrix_; }
    /// Zeros if the grass map is not drawn in this frame.
    [[nodiscard]] ViewStats grassStats() const {
        return grassView_ && grassRadius_ > 0 ? grassView_->stats() : ViewStats{};
    }
    /// Of the cascades' views of meshes.
    [[nodiscard]] std::vector<ViewStats> cascadeStats() const;

private:
    struct Cascade {
        gpu::Owned<VkImageView> layer;
        glm::dvec3 centre{};
        glm::dmat4 clipFromCentre{0};
        bool stale = true;
        std::optional<View> meshes;  ///< If it has any, they sway, and it is drawn in every frame.
    };

    const Scene& scene_;
    bool enabled_;
    gpu::Image cascadeMaps_;
    gpu::Image grassMap_;
    std::array<Cascade, kMaxCascades> cascades_;
    std::array<Matrix4, kMaxCascades> matrices_{};
    std::optional<View> grassView_;
    Point3 camera_;
    glm::dmat4 grassMatrix_{1};
    float grassRadius_ = 0;
    bool hadActors_ = false;
};

}  // namespace sward::app
