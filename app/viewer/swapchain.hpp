#pragma once

#include "host/context.hpp"
#include "viewer/window.hpp"

namespace sward::app {

/// The images of a window. The GPU is idle between frames, so it needs no semaphores.
class Swapchain {
public:
    Swapchain(const Context& context, const Window& window);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    /// Shows an image that a transfer can read, stretched over the window. It skips a frame that a resize has spoilt.
    void present(const gpu::Image& image);

private:
    /// Returns whether the window has any size.
    bool rebuild();

    const Context& context_;
    const Window& window_;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    gpu::Owned<VkSwapchainKHR> swapchain_;
    std::vector<VkImage> images_;
    VkExtent2D size_{};
    gpu::Owned<VkFence> acquired_;
};

constexpr gpu::ImageUse kCopySource{gpu::kTransfer, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
constexpr gpu::ImageUse kCopyTarget{gpu::kTransfer, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
constexpr VkImageSubresourceLayers kColorLayer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

/// Stretches all of one image over all of another, between those layouts.
void stretch(const gpu::Commands& commands, const gpu::Image& from, VkImage to, VkExtent2D size);

inline bool operator==(VkExtent2D a, VkExtent2D b) {
    return a.width == b.width && a.height == b.height;
}

}  // namespace sward::app
