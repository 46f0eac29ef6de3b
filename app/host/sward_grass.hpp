#pragma once

#include "host/grass.hpp"

namespace sward::app {

/// A scene's grass, drawn by the library. This is all that a host needs to do.
class SwardGrass final : public Grass {
public:
    SwardGrass(const DeviceDesc& device, const Scene& scene, const RendererDesc& rendererDesc,
               const ViewDesc& viewDesc);

    void prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) override;
    void draw(const gpu::Commands& commands) override { view.draw(commands.get()); }
    void completed() override { renderer.frameCompleted(newest_); }

    [[nodiscard]] std::uint64_t bladesDrawn() const override { return view.stats().bladesDrawn(); }
    [[nodiscard]] std::uint64_t deviceBytes() const override {
        return renderer.stats().deviceBytes + view.stats().deviceBytes;
    }

    Renderer renderer;
    View view;
    /// The next frame's settings. What the shot and the stage decide is filled in for it.
    FrameDesc frame;
    ViewFrame viewFrame;

private:
    FrameId newest_{};
};

}  // namespace sward::app
