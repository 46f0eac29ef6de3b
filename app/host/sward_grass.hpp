#pragma once

#include <bit>

#include "host/grass.hpp"

namespace sward::app {

/// Blades drawn by the library.
class SwardGrass final : public Grass {
public:
    SwardGrass(Renderer& renderer, const ViewDesc& desc) : view(renderer, desc) {}

    void prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) override {
        view.prepare(commands.get(), {.clipFromWorld = std::bit_cast<Matrix4>(shot.clipFromRelative()),
                                      .origin = shot.camera.position,
                                      .depth = {depth},
                                      .part = part,
                                      .culling = culling});
    }
    void draw(const gpu::Commands& commands) override { view.draw(commands.get()); }

    [[nodiscard]] std::uint64_t bladesDrawn() const override { return view.stats().bladesDrawn(); }
    [[nodiscard]] std::uint64_t trianglesDrawn() const override { return view.stats().trianglesDrawn; }
    [[nodiscard]] std::uint64_t deviceBytes() const override { return view.stats().deviceBytes; }

    View view;
    std::optional<std::uint32_t> part;
    Culling culling = Culling::kOn;
};

}  // namespace sward::app
