#include "host/reference.hpp"

#include <algorithm>

namespace sward::app {
namespace {

constexpr std::uint32_t kShrink = 3;
static_assert(kShrink * kShrink * 4 == Reference::kSamples);

constexpr std::uint32_t kMaxTileSide = 480;

Scene withFullRange(Scene scene) {
    for (std::size_t i = 0; i < scene.field.desc().species.size(); ++i) {
        Species species = scene.field.desc().species[i];
        species.range = std::max(species.range, kJudgedRange / (1 - kFullDetail.fade));
        scene.field.setSpecies(i, species);
    }
    return scene;
}

std::uint32_t tileSide(std::uint32_t side) {
    return gpu::groupsFor(side, gpu::groupsFor(side, kMaxTileSide));
}

}  // namespace

Reference::Reference(const Context& context, const Scene& scene, VkExtent2D size, Rasteriser rasteriser, Tier shown)
    : scene_(withFullRange(scene)),
      tile_{tileSide(size.width), tileSide(size.height)},
      stage_(context, scene_,
             {.size = tile_, .sampling = Sampling::kMsaa, .shrink = kShrink, .renderer = {.cacheBytes = 0}}),
      grass_(stage_.renderer, stage_.viewDesc(rasteriser)) {
    stage_.frame.detail = kFullDetail;
    stage_.frame.shown = shown;
}

Picture Reference::renderTile(const Shot& shot) {
    for (std::uint32_t part = 0;; ++part) {
        grass_.part = part;
        if (part == 0) {
            stage_.draw(shot, grass_);
        } else {
            stage_.drawMore(shot, grass_);
        }
        const ViewStats stats = grass_.view.stats();
        stats_.bladesConsidered += stats.bladesConsidered;
        stats_.bladesCompute += stats.bladesCompute;
        stats_.bladesHardware += stats.bladesHardware;
        stats_.meshesConsidered += stats.meshesConsidered;
        stats_.tuftsDrawn += stats.tuftsDrawn;
        stats_.scatteredDrawn += stats.scatteredDrawn;
        stats_.placedDrawn += stats.placedDrawn;
        stats_.trianglesDrawn += stats.trianglesDrawn;
        if (stats.bladesRefused + stats.meshesRefused == 0) return stage_.develop();
    }
}

Picture Reference::render(const Shot& shot, const std::function<void(double)>& report) {
    scene_.playTo(shot.time);
    const auto [width, height] = shot.size;
    Picture picture{width, height, std::vector<Pixel>(std::size_t{width} * height)};
    stats_ = {};
    for (std::uint32_t y = 0; y < height; y += tile_.height) {
        for (std::uint32_t x = 0; x < width; x += tile_.width) {
            Shot window = shot;
            window.window = glm::dvec4(x, y, tile_.width, tile_.height) / glm::dvec4(width, height, width, height);
            const Picture tile = renderTile(window);
            for (std::size_t row = 0; row < std::min(tile_.height, height - y); ++row) {
                std::copy_n(&tile.samples[row * tile_.width], std::min(tile_.width, width - x),
                            &picture.samples[(y + row) * width + x]);
            }
            if (report)
                report((y + std::min(tile_.height, height - y) * std::min(1.0, (x + tile_.width) / (1.0 * width))) /
                       height);
        }
    }
    return picture;
}

}  // namespace sward::app
