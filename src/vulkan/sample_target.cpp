#include "vulkan/sample_target.hpp"

#include <array>

namespace sward {
namespace {

constexpr VkFormat kFragmentFormat = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkFormat kNearnessFormat = VK_FORMAT_D32_SFLOAT;

VkAttachmentDescription attachment(VkFormat format, VkSampleCountFlagBits samples) {
    return {.format = format,
            .samples = samples,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
}

gpu::Owned<VkRenderPass> makePass(const gpu::Device& device, VkSampleCountFlagBits samples) {
    const std::array attachments{attachment(kFragmentFormat, samples), attachment(kNearnessFormat, samples)};
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
    const gpu::Use target = gpu::kColorTarget | gpu::kDepthTarget;
    const std::array<VkSubpassDependency, 2> dependencies{{
        {VK_SUBPASS_EXTERNAL, 0, gpu::kCompute.stages, target.stages, 0, target.access},
        {0, VK_SUBPASS_EXTERNAL, target.stages, gpu::kCompute.stages, target.access, gpu::kCompute.access},
    }};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = attachments.size(),
                                      .pAttachments = attachments.data(),
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass,
                                      .dependencyCount = dependencies.size(),
                                      .pDependencies = dependencies.data()};
    return device.create(device.vkCreateRenderPass, device.vkDestroyRenderPass, info, "creating a render pass");
}

}  // namespace

bool SampleTarget::suits(const gpu::Device& device, std::uint32_t samples) {
    return (device.featuresOf(kNearnessFormat) & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0 &&
           (samples == 1 || device.limits().standardSampleLocations == VK_TRUE);
}

SampleTarget::SampleTarget(const gpu::Device& device, VkExtent2D size, VkSampleCountFlagBits samples)
    : samples_(samples),
      fragments_(device,
                 {size, kFragmentFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, samples}),
      nearness_(device, {size, kNearnessFormat,
                         VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, samples}),
      pass_(makePass(device, samples)) {
    const std::array views{fragments_.view(), nearness_.view()};
    const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                       .renderPass = pass_.get(),
                                       .attachmentCount = views.size(),
                                       .pAttachments = views.data(),
                                       .width = size.width,
                                       .height = size.height,
                                       .layers = 1};
    framebuffer_ =
        device.create(device.vkCreateFramebuffer, device.vkDestroyFramebuffer, info, "creating a framebuffer");
}

void SampleTarget::begin(const gpu::Commands& commands, VkExtent2D size) const {
    const std::array<VkClearValue, 2> zeros{};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pass_.get(),
                                     .framebuffer = framebuffer_.get(),
                                     .renderArea = {{0, 0}, size},
                                     .clearValueCount = zeros.size(),
                                     .pClearValues = zeros.data()};
    commands.device().vkCmdBeginRenderPass(commands.get(), &info, VK_SUBPASS_CONTENTS_INLINE);
}

}  // namespace sward
