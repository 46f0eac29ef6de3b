#include "viewer/swapchain.hpp"

#include <algorithm>

#include "sward/error.hpp"

namespace sward::app {
namespace {

/// The pictures are already sRGB, so the format must not encode them again.
VkSurfaceFormatKHR plainFormat(VkPhysicalDevice device, VkSurfaceKHR surface) {
    std::uint32_t count = 0;
    gpu::require(vkGetPhysicalDeviceSurfaceFormatsKHR(device, surface, &count, nullptr), "listing a window's formats");
    std::vector<VkSurfaceFormatKHR> formats(count);
    gpu::require(vkGetPhysicalDeviceSurfaceFormatsKHR(device, surface, &count, formats.data()),
                 "listing a window's formats");
    for (const VkSurfaceFormatKHR& format : formats) {
        const bool plain = format.format == VK_FORMAT_B8G8R8A8_UNORM || format.format == VK_FORMAT_R8G8B8A8_UNORM ||
                           format.format == VK_FORMAT_A2R10G10B10_UNORM_PACK32;
        if (plain && format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return format;
    }
    throw Error(ErrorKind::kUnsupported, "the window has no plain sRGB format");
}

void transition(const gpu::Commands& commands, VkImage image, VkImageLayout before, VkImageLayout after) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = gpu::kTransfer.access,
                                       .dstAccessMask = gpu::kTransfer.access,
                                       .oldLayout = before,
                                       .newLayout = after,
                                       .image = image,
                                       .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands.get(), gpu::kTransfer.stages, gpu::kTransfer.stages, 0, 0, nullptr, 0, nullptr, 1,
                         &barrier);
}

VkOffset3D cornerOf(VkExtent2D size) {
    return {static_cast<std::int32_t>(size.width), static_cast<std::int32_t>(size.height), 1};
}

}  // namespace

void stretch(const gpu::Commands& commands, const gpu::Image& from, VkImage to, VkExtent2D size) {
    const VkImageBlit blit{kColorLayer, {{}, cornerOf(from.size())}, kColorLayer, {{}, cornerOf(size)}};
    vkCmdBlitImage(commands.get(), from.get(), kCopySource.layout, to, kCopyTarget.layout, 1, &blit,
                   from.size() == size ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
}

Swapchain::Swapchain(const Context& context, const Window& window)
    : context_(context),
      window_(window),
      acquired_(context.device().create(vkCreateFence, vkDestroyFence,
                                        VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                                        "creating a fence")) {
    const DeviceDesc& device = context.deviceDesc();
    gpu::require(glfwCreateWindowSurface(device.instance, window.get(), nullptr, &surface_), "creating a surface");
    VkBool32 presents = VK_FALSE;
    if (glfwGetPhysicalDevicePresentationSupport(device.instance, device.physicalDevice, context.queueFamily()) ==
        GLFW_TRUE)
        vkGetPhysicalDeviceSurfaceSupportKHR(device.physicalDevice, context.queueFamily(), surface_, &presents);
    if (presents == VK_TRUE) return;
    vkDestroySurfaceKHR(device.instance, surface_, nullptr);
    throw Error(ErrorKind::kUnsupported, std::string(context.device().properties().deviceName) +
                                             " cannot draw to this display; --device picks another");
}

Swapchain::~Swapchain() {
    vkQueueWaitIdle(context_.queue());
    swapchain_ = {};
    vkDestroySurfaceKHR(context_.deviceDesc().instance, surface_, nullptr);
}

bool Swapchain::rebuild() {
    VkPhysicalDevice device = context_.deviceDesc().physicalDevice;
    const VkSurfaceFormatKHR format = plainFormat(device, surface_);
    VkSurfaceCapabilitiesKHR can{};
    gpu::require(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device, surface_, &can), "measuring a window");
    size_ = {std::clamp(window_.pixels().width, can.minImageExtent.width, can.maxImageExtent.width),
             std::clamp(window_.pixels().height, can.minImageExtent.height, can.maxImageExtent.height)};
    if (size_.width == 0 || size_.height == 0) return false;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = can.minImageCount,
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = size_,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = can.currentTransform,
        // The lowest bit is the opaque one, where there is that. The pictures' alpha is 1.
        .compositeAlpha =
            static_cast<VkCompositeAlphaFlagBitsKHR>(can.supportedCompositeAlpha & -can.supportedCompositeAlpha),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = swapchain_.get()};
    swapchain_ = context_.device().create(vkCreateSwapchainKHR, vkDestroySwapchainKHR, info, "creating a swapchain");
    std::uint32_t count = 0;
    gpu::require(vkGetSwapchainImagesKHR(context_.device().handle(), swapchain_.get(), &count, nullptr),
                 "listing images");
    images_.resize(count);
    gpu::require(vkGetSwapchainImagesKHR(context_.device().handle(), swapchain_.get(), &count, images_.data()),
                 "listing images");
    return true;
}

void Swapchain::present(const gpu::Image& image) {
    if (size_ != window_.pixels() && !rebuild()) return;
    const auto succeeded = [&](VkResult result) {
        if (result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR) {
            size_ = {};
        } else {
            gpu::require(result, "showing a frame");
        }
        return result != VK_ERROR_OUT_OF_DATE_KHR;
    };
    VkDevice device = context_.device().handle();
    VkSwapchainKHR swapchain = swapchain_.get();
    VkFence fence = acquired_.get();
    const VkExtent2D size = size_;
    std::uint32_t index = 0;
    if (!succeeded(vkAcquireNextImageKHR(device, swapchain, UINT64_MAX, VK_NULL_HANDLE, fence, &index))) return;
    gpu::require(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX), "waiting for a window's image");
    gpu::require(vkResetFences(device, 1, &fence), "resetting a fence");
    context_.run([&](const gpu::Commands& commands) {
        transition(commands, images_[index], VK_IMAGE_LAYOUT_UNDEFINED, kCopyTarget.layout);
        stretch(commands, image, images_[index], size);
        transition(commands, images_[index], kCopyTarget.layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    });
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain,
                                .pImageIndices = &index};
    succeeded(vkQueuePresentKHR(context_.queue(), &info));
}

}  // namespace sward::app
