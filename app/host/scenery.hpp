#pragma once

#include "host/ground_model.hpp"

namespace sward::app {

/// How much trouble the host takes over what is not grass.
struct Finish {
    bool shadows = true;
    /// Beyond the blades, a square of terrain spans about this many radians at most.
    double squareAngle = 1.0 / 70;
};

/// The host's own opaque things: the ground, any houses, and the script's actors.
class Scenery {
public:
    /// The other two layouts are the stage's and Sward's. All the host's pipelines share the one that results.
    Scenery(const Context& context, const Scene& scene, const Finish& finish, const gpu::Attachments& target,
            VkDescriptorSetLayout stageSet, VkDescriptorSetLayout swardSet);

    /// Call it before each frame, with the GPU idle. Returns whether it loaded the ground anew.
    bool follow(const Point3& camera);
    /// Makes the next `follow` load the ground, as it must after an edit.
    void forgetGround() { ground_.reset(); }

    [[nodiscard]] const GroundModel& ground() const { return *ground_; }
    [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
    [[nodiscard]] VkDescriptorSet set() const { return set_.get(); }

    /// Both need the sets bound. The ground leaves colour clear, for the backdrop to show through.
    void draw(const gpu::Commands& commands, VkExtent2D size, const glm::dvec3& origin,
              const glm::dmat4& clipFromRelative) const;
    void drawDepth(const gpu::Commands& commands, VkExtent2D size, const glm::dvec3& origin,
                   const glm::dmat4& clipFromRelative) const;

private:
    struct Pipelines {
        gpu::Pipeline ground;
        gpu::Pipeline house;
        gpu::Pipeline body;
    };
    /// `desc` is for the terrain, and says where to draw.
    [[nodiscard]] Pipelines makePipelines(gpu::GraphicsDesc desc) const;
    void drawWith(const Pipelines& pipelines, const gpu::Commands& commands, VkExtent2D size, const glm::dvec3& origin,
                  const glm::dmat4& clipFromRelative) const;

    const Context& context_;
    const Scene& scene_;
    Finish finish_;
    gpu::Attachments target_;
    std::unique_ptr<GroundModel> ground_;
    gpu::Owned<VkSampler> smooth_;
    gpu::Owned<VkSampler> exact_;
    gpu::SetLayout setLayout_;
    gpu::DescriptorSet set_;
    gpu::PipelineLayout layout_;
    std::optional<bool> cutsHoles_;  ///< What the pipelines were made for.
    Pipelines color_;
    Pipelines depth_;
};

}  // namespace sward::app
