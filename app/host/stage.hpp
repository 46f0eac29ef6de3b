// The program's small renderer: a terrain and a sky to stand grass on.
#pragma once

#include "host/grass.hpp"
#include "host/picture.hpp"
#include "host/terrain_mesh.hpp"

namespace sward::app {

/// The reference draws blades out to here, and error is judged on what lies within it.
constexpr float kJudgedRange = 500;

/// The colour format that grass is drawn in. The ground and sky are always half floats.
enum class TargetColor : std::uint32_t {
    kHalfFloat = VK_FORMAT_R16G16B16A16_SFLOAT,
    kSrgb8 = VK_FORMAT_R8G8B8A8_SRGB,
};

struct StageDesc {
    VkExtent2D size{};  ///< Of the picture.
    Sampling sampling = Sampling::kSingle;
    TargetColor color = TargetColor::kHalfFloat;
    std::uint32_t shrink = 1;  ///< The target is this many times the picture's size.
};

/// The terrain is drawn as depth and coloured in compute, as a backdrop. Grass goes into a clear target with that
/// depth, and the picture is the one over the other. Each step is a submission of its own, so it can be timed alone.
class Stage {
public:
    Stage(const Context& context, const Scene& scene, const StageDesc& desc);

    /// A view that draws into this stage.
    [[nodiscard]] ViewDesc viewDesc(Rasteriser rasteriser = Rasteriser::kAuto) const;
    [[nodiscard]] gpu::Attachments attachments() const;

    /// Starts a frame.
    void drawGround(const Shot& shot);
    /// Adds grass to it, and may be called again to add more.
    Timing drawGrass(const Shot& shot, Grass& grass);
    Picture develop();

    /// All three.
    Picture render(const Shot& shot, Grass& grass);

private:
    [[nodiscard]] StageParams paramsFor(const Shot& shot) const;
    void beginPass(const gpu::Commands& commands, VkAttachmentLoadOp load) const;
    void endPass(const gpu::Commands& commands) const;
    void dispatch(const gpu::Commands& commands, const gpu::Pipeline& pipeline, VkExtent2D size) const;

    const Context& context_;
    const Scene& scene_;
    StageDesc desc_;
    TerrainMesh terrain_;
    gpu::Image color_;
    gpu::Image depth_;
    gpu::Image backdrop_;
    gpu::Buffer params_;
    gpu::Buffer pixels_;
    gpu::Owned<VkSampler> nearest_;
    gpu::Owned<VkSampler> linear_;
    gpu::SetLayout setLayout_;
    gpu::DescriptorSet set_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline terrainPipeline_;
    gpu::Pipeline backdropPipeline_;
    gpu::Pipeline developPipeline_;
};

}  // namespace sward::app
