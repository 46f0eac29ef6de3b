#pragma once

#include "host/ground_model.hpp"

namespace sward::app {

/// A heightfield, drawn as a quadtree with every one of its triangles out to `bladeRange`.
class TerrainModel : public GroundModel {
public:
    TerrainModel(const Context& context, const Terrain& terrain, float bladeRange);

    [[nodiscard]] bool hasHoles() const override { return hasHoles_; }
    void describe(StageParams& params, const Point3& camera) const override;
    void draw(const gpu::Commands& commands, VkPipelineLayout layout, const glm::dvec3& origin,
              const glm::dmat4& clipFromRelative, double squareAngle) const override;

private:
    glm::dvec2 corner_;
    glm::dvec2 spacing_;
    double bladeRange_;
    Interval heightRange_;
    bool hasHoles_ = false;
    gpu::Buffer indices_;
};

}  // namespace sward::app
