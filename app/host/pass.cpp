#include "host/pass.hpp"

namespace sward::app {
namespace {

constexpr gpu::ImageUse kColorInPass{gpu::kColorTarget, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
constexpr gpu::ImageUse kDepthInPass{gpu::kDepthTarget, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};

}  // namespace

void drawPass(const gpu::Commands& commands, const PassDesc& pass, const std::function<void()>& draw) {
    const bool keeps = pass.load == VK_ATTACHMENT_LOAD_OP_LOAD || pass.depthLayer != VK_NULL_HANDLE;
    const gpu::ImageUse before = keeps ? kResting : gpu::ImageUse{kResting.use};
    if (pass.color != nullptr) commands.transition(*pass.color, before, kColorInPass);
    commands.transition(*pass.depth, before, kDepthInPass);

    const auto attachment = [&](VkImageView view, VkImageLayout layout) {
        return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = view,
                                         .imageLayout = layout,
                                         .loadOp = pass.load};
    };
    const VkRenderingAttachmentInfo color =
        attachment(pass.color == nullptr ? VK_NULL_HANDLE : pass.color->view(), kColorInPass.layout);
    const VkRenderingAttachmentInfo depth =
        attachment(pass.depthLayer == VK_NULL_HANDLE ? pass.depth->view() : pass.depthLayer, kDepthInPass.layout);
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{0, 0}, pass.depth->size()},
                               .layerCount = 1,
                               .colorAttachmentCount = pass.color == nullptr ? 0U : 1U,
                               .pColorAttachments = &color,
                               .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands.get(), &info);
    draw();
    vkCmdEndRendering(commands.get());

    if (pass.color != nullptr) commands.transition(*pass.color, kColorInPass, kResting);
    commands.transition(*pass.depth, kDepthInPass, kResting);
}

}  // namespace sward::app
