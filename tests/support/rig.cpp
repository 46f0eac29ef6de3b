#include "support/rig.hpp"

#include <cstring>
#include <numeric>

#include "sward/gpu_scatter.hpp"

namespace sward::test {
namespace {

ViewDesc viewDescOf(const app::Stage& stage, const RigDesc& desc) {
    ViewDesc view = stage.viewDesc(desc.rasteriser);
    view.hardwareWidth = desc.hardwareWidth;
    view.maxBlades = desc.maxBlades;
    view.census = desc.census;
    return view;
}

RendererDesc rendererDescOf(const RigDesc& desc) {
    RendererDesc renderer = desc.renderer;
    renderer.finesse = desc.finesse;
    return renderer;
}

template <class Measure>
double sumOver(const Picture& a, const Picture& b, Measure measure) {
    return std::inner_product(a.samples.begin(), a.samples.end(), b.samples.begin(), 0.0, std::plus{}, measure);
}

}  // namespace

Rig::Rig(const app::Context& context, const Scene& scene, const RigDesc& desc)
    : stage(context, scene,
            {.size = desc.size, .sampling = desc.sampling, .renderer = rendererDescOf(desc), .device = desc.device}),
      grass(stage.renderer, viewDescOf(stage, desc)),
      size_(desc.size) {}

std::vector<Plant> plantsOnBoth(const app::Context& context, const Field& field) {
    std::vector<Plant> plants;
    for (GpuScatter scatter(context.deviceDesc(), field, {{-1e9, -1e9}, {1e9, 1e9}}); !scatter.done();) {
        context.run([&](const gpu::Commands& commands) { scatter.record(commands.get()); });
        scatter.collect([&](std::span<const Plant> some) { plants.insert(plants.end(), some.begin(), some.end()); });
    }
    EXPECT_FALSE(plants.empty());
    EXPECT_TRUE(plants == plantsIn(field));
    return plants;
}

FrameId abandonedFrame(const app::Context& context, const std::function<FrameId(const gpu::Commands&)>& record) {
    FrameId frame{};
    const auto abandon = [&](const gpu::Commands& commands) {
        frame = record(commands);
        gpu::require(vkEndCommandBuffer(commands.get()), "ending commands");
        throw Error(ErrorKind::kSystem, "abandoned");
    };
    EXPECT_THAT([&] { context.run(abandon); }, refusesWith("abandoned"));
    return frame;
}

Scene sceneOf(FieldDesc field, const Sky& sky) {
    return {.field = Field(std::move(field)), .sky = sky, .shadows = false};
}

std::size_t differingPixels(const Picture& a, const Picture& b) {
    return static_cast<std::size_t>(sumOver(a, b, [](const app::Pixel& p, const app::Pixel& q) {
        return p.redGreen != q.redGreen || p.blueCover != q.blueCover || p.nearness != q.nearness;
    }));
}

double visiblyDifferent(const Picture& a, const Picture& b) {
    const auto apart = [](const app::Pixel& p, const app::Pixel& q) {
        return any(greaterThan(abs(srgbOf(p) - srgbOf(q)), glm::vec3(6)));
    };
    return sumOver(a, b, apart) / static_cast<double>(a.samples.size());
}

double meanCover(const Picture& picture) {
    return std::transform_reduce(picture.samples.begin(), picture.samples.end(), 0.0, std::plus{}, app::coverOf) /
           static_cast<double>(picture.samples.size());
}

glm::dvec3 meanColor(const Picture& picture, std::uint32_t first, std::uint32_t end) {
    const auto rows = std::span(picture.samples)
                          .subspan(std::size_t{first} * picture.columns, std::size_t{end - first} * picture.columns);
    glm::dvec3 sum(0);
    for (const app::Pixel& pixel : rows) sum += linearOf(pixel);
    return sum / static_cast<double>(rows.size());
}

glm::dvec3 positionAt(const Picture& picture, const Shot& shot, glm::uvec2 pixel) {
    const glm::dvec2 clip = (glm::dvec2(pixel) + 0.5) * 2.0 / glm::dvec2(picture.columns, picture.rows) - 1.0;
    const glm::dvec4 point =
        inverse(shot.clipFromRelative()) * glm::dvec4(clip, picture.at(pixel.x, pixel.y).nearness, 1);
    return glm::dvec3(point) / point.w;
}

}  // namespace sward::test
