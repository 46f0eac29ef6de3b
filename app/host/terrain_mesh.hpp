#pragma once

#include "host/context.hpp"
#include "host/shot.hpp"

namespace sward::app {

/// A scene's terrain on the GPU. It is drawn as a quadtree, with every one of its triangles wherever blades stand.
class TerrainMesh {
public:
    TerrainMesh(const Context& context, const Field& field);

    [[nodiscard]] const gpu::Image& heights() const { return heights_; }

    /// Draws with the bound pipeline, whose push constant is a `TerrainNode`.
    void draw(const gpu::Commands& commands, VkPipelineLayout layout, const glm::dvec3& camera,
              const glm::dmat4& clipFromRelative) const;

private:
    const Field& field_;
    Interval heightRange_;
    gpu::Image heights_;
    gpu::Buffer indices_;
};

}  // namespace sward::app
