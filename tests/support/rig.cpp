#include "support/rig.hpp"

#include <cstring>
#include <numeric>

namespace sward::test {
namespace {

ViewDesc viewDescOf(const app::Stage& stage, const RigDesc& desc) {
    ViewDesc view = stage.viewDesc(desc.rasteriser);
    view.hardwareWidth = desc.hardwareWidth;
    view.maxBlades = desc.maxBlades;
    return view;
}

template <class Measure>
double sumOver(const Picture& a, const Picture& b, Measure measure) {
    return std::inner_product(a.samples.begin(), a.samples.end(), b.samples.begin(), 0.0, std::plus{}, measure);
}

}  // namespace

Rig::Rig(const app::Context& context, const Scene& scene, const RigDesc& desc)
    : stage(context, scene,
            {.size = desc.size, .sampling = desc.sampling, .renderer = desc.renderer, .device = desc.device}),
      grass(stage.renderer, viewDescOf(stage, desc)),
      size_(desc.size) {}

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

}  // namespace sward::test
