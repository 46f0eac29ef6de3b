// The usual way to draw mesh plants, which is part of the baseline: 32-byte instances in chunks, culled on the CPU,
// sorted nearest first and drawn indexed, with multi-draw indirect. A chunk has one of the library's own levels of
// detail, chosen by its nearest point.
#pragma once

#include <map>

#include "core/shader.hpp"
#include "host/stage.hpp"

namespace sward::app {

class InstancedMeshes {
public:
    /// Holds the placed plants if they are shown, and the scattered ones in a region if they are. Positions count from
    /// `origin`, and `baselineSet` has the baseline's parameters and wind.
    InstancedMeshes(const Context& context, const Scene& scene, const Stage& stage, const Region& region,
                    const glm::dvec3& origin, VkDescriptorSetLayout baselineSet);

    /// Returns the triangles that it will send.
    std::uint64_t cull(const Shot& shot);
    void draw(const gpu::Commands& commands, VkDescriptorSet baselineSet) const;

    [[nodiscard]] std::uint64_t deviceBytes() const;
    /// The farthest that any is drawn.
    [[nodiscard]] float range() const;

private:
    /// One material of one species or placed kind, and its draws.
    struct Batch {
        float translucency = 0;
        gpu::Image texture;
        std::optional<gpu::DescriptorSet> set;
        std::vector<VkDrawIndexedIndirectCommand> draws;
    };
    struct Part {
        std::size_t batch;
        VkDrawIndexedIndirectCommand draw;
    };
    struct Level {
        float error;
        std::vector<Part> parts;
    };
    struct Kind {
        float range;
        float radius;
        std::vector<std::vector<Level>> variants;
    };
    struct Chunk {
        glm::dvec3 low{HUGE_VAL};  ///< Round its roots.
        glm::dvec3 high{-HUGE_VAL};
        float largest = 0;
        std::size_t kind = 0;
        std::uint32_t variant = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    struct Building;

    void addKind(Building& building, const Model& model, const PlacedKind& kind);
    void upload(Building& building);

    const Context& context_;
    VkExtent2D size_;
    float tolerance_;
    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    gpu::Owned<VkSampler> sampler_;
    gpu::Pipeline plain_;
    gpu::Pipeline textured_;
    std::vector<Batch> batches_;
    std::vector<Kind> kinds_;
    std::vector<Chunk> chunks_;
    std::vector<std::pair<double, const Chunk*>> visible_;
    gpu::Buffer vertices_;
    gpu::Buffer indices_;
    gpu::Buffer instances_;
    gpu::Buffer draws_;
};

}  // namespace sward::app
