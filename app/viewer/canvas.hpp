#pragma once

#include "encode.hpp"
#include "host/stage.hpp"
#include "viewer/swapchain.hpp"

namespace sward::app {

/// What a window shows: a stage's picture, with Dear ImGui's panels over it. There can be only one.
class Canvas {
public:
    /// It is for the window's present scale.
    Canvas(const Context& context, const Window& window);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    [[nodiscard]] bool suitsWindow() const { return std::abs(window_.scale() - scale_) < 0.05f; }

    /// Panels may be drawn from this until `finish`.
    static void begin();
    /// The result is for a transfer to read.
    const gpu::Image& finish(const Stage& stage);
    /// What the last `finish` gave.
    [[nodiscard]] ScreenPicture capture() const;

private:
    void resize(VkExtent2D size);

    const Context& context_;
    const Window& window_;
    float scale_;
    gpu::Owned<VkRenderPass> pass_;
    gpu::Owned<VkDescriptorPool> pool_;
    gpu::Image picture_;
    gpu::Image image_;
    gpu::Owned<VkFramebuffer> framebuffer_;
};

}  // namespace sward::app
