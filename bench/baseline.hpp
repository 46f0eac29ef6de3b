// The usual good way to draw grass, which Sward is timed against: 16-byte instances in 5 m chunks, culled on the CPU,
// sorted nearest first and drawn with multi-draw indirect. Blades have 4 segments to 12 m and 2 to 24 m; past that a
// stable half of them have 1 and are 1.5 times as wide. The blades and shading are the library's own, and so is
// the wind, which the vertex shader reads from a texture. It has blades where the library has near patches.
#pragma once

#include "core/community.hpp"
#include "core/weather.hpp"
#include "instanced.hpp"

namespace sward::app {

class Baseline final : public CountedGrass {
public:
    /// Holds the whole terrain's blades if it can, or else those in range of `centre`. Throws `kUnsupported` if even
    /// they are too many, or if the device has no multi-draw.
    Baseline(const Context& context, const Scene& scene, const Stage& stage, const Point3& centre);

    void prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) override;
    void draw(const gpu::Commands& commands) override;

    [[nodiscard]] std::uint64_t bladesDrawn() const override { return bladesSent_; }
    [[nodiscard]] std::uint64_t trianglesDrawn() const override { return trianglesSent_; }
    [[nodiscard]] std::uint64_t bladeTriangles() const { return bladeTriangles_; }
    [[nodiscard]] std::uint64_t instanceBytesRead() const;
    [[nodiscard]] std::uint64_t deviceBytes() const override {
        return instances_.size() + draws_.size() + params_.size() + wind_.bytes() +
               (meshes_ ? meshes_->deviceBytes() : 0);
    }

    /// What becomes of blades that fail the depth test. Drawing them is only for counting them.
    enum class Hidden { kRejected, kDrawn };
    Hidden hidden = Hidden::kRejected;

private:
    struct Chunk {
        glm::dvec3 low;  ///< Round its roots, in the world.
        glm::dvec3 high;
        std::uint32_t species;
        std::uint32_t first;
        std::uint32_t count;
        std::uint32_t farCount;  ///< The stable half comes first.
    };
    struct Visible {
        std::uint32_t species;
        double metres;
        const Chunk* chunk;
    };

    void scatter(const Context& context, const Region& region, Tier shown);
    void cull(const Shot& shot);

    const Scene& scene_;
    VkExtent2D size_;
    glm::dvec3 origin_{};
    Community community_;
    std::span<const shader::SwardSpecies> species_;
    std::vector<Chunk> chunks_;
    std::vector<Visible> visible_;
    Weather weather_;
    gpu::Buffer instances_;
    gpu::Buffer draws_;
    gpu::Buffer params_;
    gpu::Image wind_;
    gpu::Owned<VkSampler> sampler_;
    gpu::SetLayout setLayout_;
    gpu::DescriptorSet set_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline windPipeline_;
    std::array<gpu::Pipeline, 2> pipelines_;  ///< For each `Hidden`.
    std::optional<InstancedMeshes> meshes_;
    std::uint64_t bladesSent_ = 0;
    std::uint64_t bladeTriangles_ = 0;
    std::uint64_t trianglesSent_ = 0;
};

}  // namespace sward::app
