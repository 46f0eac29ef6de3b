#pragma once

#include <bit>

#include <glm/gtc/matrix_transform.hpp>

#include "host/grass.hpp"

namespace sward::app {

/// Blades drawn by the library.
class SwardGrass : public CountedGrass {
public:
    SwardGrass(Renderer& renderer, const ViewDesc& desc) : view(renderer, desc) {}

    void prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) override {
        ViewFrame frame{.clipFromWorld = std::bit_cast<Matrix4>(shot.clipFromRelative()),
                        .origin = shot.camera.position,
                        .depth = {depth},
                        .viewport = viewport,
                        .part = part,
                        .culling = culling};
        if (cullAs) {
            frame.cullAs = std::bit_cast<Matrix4>(
                translate(cullAs->clipFromRelative(), toGlm(shot.camera.position) - toGlm(cullAs->camera.position)));
        }
        view.prepare(commands.get(), frame);
    }
    void draw(const gpu::Commands& commands) override { view.draw(commands.get()); }

    [[nodiscard]] std::uint64_t bladesDrawn() const override { return view.stats().bladesDrawn(); }
    [[nodiscard]] std::uint64_t trianglesDrawn() const override { return view.stats().trianglesDrawn; }
    [[nodiscard]] std::uint64_t deviceBytes() const override { return view.stats().deviceBytes; }

    View view;
    std::optional<std::uint32_t> part;
    std::optional<VkViewport> viewport;
    std::optional<Shot> cullAs;
    Culling culling = Culling::kOn;
};

}  // namespace sward::app
