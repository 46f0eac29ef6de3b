// The program's small renderer: a terrain, a sky and shadows to stand grass in.
#pragma once

#include "host/grass.hpp"
#include "host/picture.hpp"
#include "host/sun_shadows.hpp"

namespace sward::app {

/// The reference draws blades out to here, and error is judged on what lies within it.
constexpr float kJudgedRange = 500;

/// The colour format that blades are drawn in. The ground and sky are always half floats.
enum class TargetColor : std::uint32_t {
    kHalfFloat = VK_FORMAT_R16G16B16A16_SFLOAT,
    kSrgb8 = VK_FORMAT_R8G8B8A8_SRGB,
};

/// What `Stage::develop` makes.
enum class Film {
    kPicture,  ///< A `Picture`, on the CPU.
    kScreen,   ///< Only sRGB bytes, which stay on the GPU.
};

struct StageDesc {
    VkExtent2D size{};  ///< Of the picture.
    Sampling sampling = Sampling::kSingle;
    TargetColor color = TargetColor::kHalfFloat;
    std::uint32_t shrink = 1;  ///< The target is this many times the picture's size.
    Film film = Film::kPicture;
    Finish finish;  ///< It has no shadows if the scene has none.
    RendererDesc renderer;
    std::optional<DeviceDesc> device;  ///< What the library is told, if not the context's own.
};

struct FrameTiming {
    Timing update;   ///< The library's update, and its blades in the shadow map.
    Timing scenery;  ///< The host's shadows, terrain and sky, with the canopy.
    Timing blades;
};

/// The terrain is drawn as depth and coloured in compute, as a backdrop. Blades go into a clear target with that
/// depth, and the picture is the one over the other. Each step is a submission of its own, so it can be timed alone.
class Stage {
public:
    Stage(const Context& context, const Scene& scene, const StageDesc& desc);

    /// A view that draws into this stage.
    [[nodiscard]] ViewDesc viewDesc(Rasteriser rasteriser = Rasteriser::kRepeatable) const;
    [[nodiscard]] gpu::Attachments attachments() const;
    [[nodiscard]] const SunShadows& shadows() const { return shadows_; }

    FrameTiming draw(const Shot& shot, Grass& grass);
    /// Adds more blades to what was last drawn.
    void drawMore(const Shot& shot, Grass& grass);
    Picture develop();
    /// For `Film::kScreen`: rows of RGBA bytes, which a transfer can then read.
    [[nodiscard]] const gpu::Buffer& develop(const gpu::Commands& commands) const;
    /// A view that was made before needs to be given the viewport.
    void resize(VkExtent2D size);
    [[nodiscard]] VkExtent2D size() const { return desc_.size; }
    /// Call it after editing the ground.
    void reloadGround() { scenery_.forgetGround(); }
    Picture render(const Shot& shot, Grass& grass);

    Renderer renderer;
    /// The next frame's settings. The time, the shadows and, unless there are some here, the viewer come from its shot,
    /// and likewise local winds from the scene's script.
    FrameDesc frame;
    /// Colours the ground by how thickly this species grows.
    std::optional<std::uint32_t> charted;

private:
    FrameId update(const gpu::Commands& commands, const Shot& shot);
    [[nodiscard]] StageParams paramsFor(const Shot& shot) const;
    void bindSets(const gpu::Commands& commands) const;
    void drawScenery(const gpu::Commands& commands, const Shot& shot);
    void drawBlades(const gpu::Commands& commands, const Shot& shot, Grass& grass) const;
    void dispatch(const gpu::Commands& commands, const gpu::Pipeline& pipeline, VkExtent2D size) const;

    const Context& context_;
    const Scene& scene_;
    StageDesc desc_;
    gpu::Image color_;
    gpu::Image depth_;
    gpu::Image backdrop_;
    gpu::Buffer params_;
    gpu::Buffer pixels_;
    gpu::Owned<VkSampler> sampler_;
    gpu::SetLayout setLayout_;
    gpu::DescriptorSet set_;
    Scenery scenery_;
    SunShadows shadows_;
    gpu::Pipeline backdropPipeline_;
    gpu::Pipeline developPipeline_;
};

}  // namespace sward::app
