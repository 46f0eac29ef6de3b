// Draws test scenes through the program's host. Every validation message fails the test.
#pragma once

#include "host/stage.hpp"
#include "host/sward_grass.hpp"
#include "support/fields.hpp"

namespace sward::test {

using app::Picture;
using app::Shot;

/// Each test has a device of its own, with no multi-draw, draw count or first instance.
class GpuTest : public testing::Test {
protected:
    explicit GpuTest(const app::ContextDesc& desc = {.validate = true}) : context(desc) {}

    app::Context context;
};

/// What a `Rig` has, for tests that make their own renderer.
inline const RendererDesc kDraft{.finesse = Finesse::kDraft};

struct RigDesc {
    VkExtent2D size{160, 96};
    Sampling sampling = Sampling::kSingle;
    Rasteriser rasteriser = Rasteriser::kCompute;
    std::optional<float> hardwareWidth;
    std::uint32_t maxBlades = 1U << 19U;
    Census census = Census::kOff;
    Finesse finesse = Finesse::kDraft;  ///< In place of the renderer's. A full one is most of a small test's time.
    RendererDesc renderer;
    std::optional<DeviceDesc> device;  ///< What the library is told, in place of the context's own.
};

class Rig {
public:
    Rig(const app::Context& context, const Scene& scene, const RigDesc& desc = {});

    Picture render(const SceneCamera& camera, double time = 0) { return stage.render({camera, size_, time}, grass); }
    [[nodiscard]] ViewStats stats() const { return grass.view.stats(); }

    app::Stage stage;
    app::SwardGrass grass;

private:
    VkExtent2D size_;
};

/// All of a field's plants as the GPU scatters them. The test fails unless the CPU gives the same.
std::vector<Plant> plantsOnBoth(const app::Context& context, const Field& field);

/// Records a frame and never submits it.
FrameId abandonedFrame(const app::Context& context, const std::function<FrameId(const gpu::Commands&)>& record);

/// With no shadow maps.
Scene sceneOf(FieldDesc field, const Sky& sky = {});

/// Looks across `mixedField()` from head height.
inline const SceneCamera kAcrossMixed{.position = {-6, 1.4, -5}, .lookAt = {4, 0, 6}};

/// Pixels that differ in any bit of colour, cover or depth.
std::size_t differingPixels(const Picture& a, const Picture& b);

/// The share of pixels whose colours are more than a few levels apart.
double visiblyDifferent(const Picture& a, const Picture& b);

/// The share of pixels in which the two rasterisers may differ. Hardware snaps corners to 1/256 of a pixel, or to as
/// little as 1/16, which moves some edges across a sample.
inline double snappedShare(const app::Context& context) {
    return context.device().limits().subPixelPrecisionBits < 8 ? 0.13 : 0.02;
}

/// The share of the picture that grass covers.
double meanCover(const Picture& picture);

/// In linear light, from row `first` up to `end`.
glm::dvec3 meanColor(const Picture& picture, std::uint32_t first, std::uint32_t end);

/// What a pixel of a single-sample picture shows, relative to the camera.
glm::dvec3 positionAt(const Picture& picture, const Shot& shot, glm::uvec2 pixel);

}  // namespace sward::test
