#pragma once

#include "host/terrain_mesh.hpp"

namespace sward::app {

/// The host's own opaque things: the terrain and any houses.
class Scenery {
public:
    /// The other two layouts are the stage's and Sward's. All the host's pipelines share the one that results.
    Scenery(const Context& context, const Scene& scene, const gpu::Attachments& target, VkDescriptorSetLayout stageSet,
            VkDescriptorSetLayout swardSet);

    [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
    [[nodiscard]] VkDescriptorSet set() const { return set_.get(); }

    /// Both need the sets bound. Terrain leaves colour clear, for the backdrop to show through.
    void draw(const gpu::Commands& commands, VkExtent2D size, const glm::dvec3& origin,
              const glm::dmat4& clipFromRelative) const;
    void drawDepth(const gpu::Commands& commands, VkExtent2D size, const glm::dvec3& origin,
                   const glm::dmat4& clipFromRelative) const;

private:
    struct Pipelines {
        gpu::Pipeline terrain;
        gpu::Pipeline house;
    };
    void drawWith(const Pipelines& pipelines, const gpu::Commands& commands, VkExtent2D size, const glm::dvec3& origin,
                  const glm::dmat4& clipFromRelative) const;

    const Scene& scene_;
    TerrainMesh terrain_;
    gpu::Owned<VkSampler> sampler_;
    gpu::SetLayout setLayout_;
    gpu::DescriptorSet set_;
    gpu::PipelineLayout layout_;
    Pipelines color_;
    Pipelines depth_;
};

}  // namespace sward::app
