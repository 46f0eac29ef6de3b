// Dynamic rendering into images that otherwise rest where shaders can read them.
#pragma once

#include <functional>

#include "gpu/commands.hpp"

namespace sward::app {

constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
constexpr VkImageUsageFlags kDepthUsage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
constexpr gpu::ImageUse kResting{gpu::kCompute | gpu::kDrawing, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};

struct PassDesc {
    const gpu::Image* color = nullptr;
    const gpu::Image* depth = nullptr;
    VkImageView depthLayer = VK_NULL_HANDLE;  ///< Null for the whole image. Other layers keep what they hold.
    VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_CLEAR;  ///< Clearing is to zeros.
};

void drawPass(const gpu::Commands& commands, const PassDesc& pass, const std::function<void()>& draw);

}  // namespace sward::app
