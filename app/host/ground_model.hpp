#pragma once

#include "host/context.hpp"
#include "host/shader.hpp"
#include "host/shot.hpp"

namespace sward::app {

/// A scene's ground on the GPU, drawn as depth.
class GroundModel {
public:
    static std::unique_ptr<GroundModel> of(const Context& context, const Field& field, const Point3& camera);
    virtual ~GroundModel() = default;

    /// False once the camera has gone too near the edge of what was loaded.
    [[nodiscard]] virtual bool serves(const Point3& /*camera*/) const { return true; }
    /// Whether it needs the fragment shader that cuts holes.
    [[nodiscard]] virtual bool hasHoles() const { return false; }
    /// Fills in the parameters that describe the ground.
    virtual void describe(StageParams& params, const Point3& camera) const = 0;
    /// Draws with the bound pipeline, whose push constant is a `TerrainNode`.
    virtual void draw(const gpu::Commands& commands, VkPipelineLayout layout, const glm::dvec3& origin,
                      const glm::dmat4& clipFromRelative, double squareAngle) const = 0;

    /// What the scenery's set holds. Each is a placeholder unless the ground has it.
    gpu::Image heights;
    gpu::Image holes;
    gpu::Image voids;

protected:
    explicit GroundModel(const Context& context);
};

}  // namespace sward::app
