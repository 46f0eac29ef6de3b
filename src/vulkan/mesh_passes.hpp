#pragma once

#include "vulkan/view_pipelines.hpp"

namespace sward {

/// A view's passes for meshes: one culler for tufts, placed plants and scattered species, and then either rasteriser.
class MeshPasses {
public:
    /// `target` is needed if the hardware may draw them.
    MeshPasses(const RendererState& renderer, const ViewPlan& plan, const ViewPipelines& pipelines,
               const SampleTarget* target);

    /// What a frame's set points to, which must outlast the frame.
    struct Bound {
        std::shared_ptr<gpu::Buffer> posed;
        std::shared_ptr<MeshBuffers> resident;
    };

    /// Makes room for the renderer's frame, and fills in `params.meshes`. Its tables go in the buffer of starts from
    /// `firstStart` on, and it returns where they end.
    std::uint32_t plan(shader::ViewParams& params, std::uint32_t firstStart);
    void bind(const gpu::DescriptorSet& set, Bound& bound) const;

    /// Culls meshes and numbers their triangles. The view's sets must be bound.
    void prepare(const gpu::Commands& commands, const gpu::Buffer& work) const;
    /// Scan-converts their small triangles,
    void rasterise(const gpu::Commands& commands, const gpu::Buffer& work) const;
    /// or else gives them all to the hardware.
    void draw(const gpu::Commands& commands, const gpu::Buffer& work, VkExtent2D size) const;

    [[nodiscard]] std::uint64_t deviceBytes() const { return posed_ ? posed_->size() : 0; }

private:
    const RendererState& renderer_;
    const ViewPlan& plan_;
    std::shared_ptr<gpu::Buffer> posed_;
    gpu::Pipeline cull_;
    gpu::Pipeline count_;
    gpu::Pipeline raster_;
    gpu::Pipeline draw_;
};

}  // namespace sward
