#include "support/host.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>

namespace sward::test {
namespace {

/// Not every device can multisample full floats.
VkFormat colorFormatOf(const HostPassDesc& desc) {
    return desc.samples > 1 ? VK_FORMAT_R16G16B16A16_SFLOAT : VK_FORMAT_R32G32B32A32_SFLOAT;
}

gpu::Image imageOf(const app::Context& context, const HostPassDesc& desc, VkFormat format, std::uint32_t samples) {
    const VkImageUsageFlags usage = format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                                   : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return {context.device(),
            {desc.size, format, usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, static_cast<VkSampleCountFlagBits>(samples),
             VK_IMAGE_VIEW_TYPE_2D_ARRAY, desc.views}};
}

gpu::Owned<VkRenderPass> makePass(const gpu::Device& device, const HostPassDesc& desc) {
    const auto attachment = [](VkFormat format, std::uint32_t samples) {
        return VkAttachmentDescription{.format = format,
                                       .samples = static_cast<VkSampleCountFlagBits>(samples),
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                       .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    };
    const std::array attachments{attachment(colorFormatOf(desc), desc.samples),
                                 attachment(VK_FORMAT_D32_SFLOAT, desc.samples), attachment(colorFormatOf(desc), 1)};
    const std::array<VkAttachmentReference, 3> uses{
        {{0, VK_IMAGE_LAYOUT_GENERAL}, {1, VK_IMAGE_LAYOUT_GENERAL}, {2, VK_IMAGE_LAYOUT_GENERAL}}};
    const std::array<VkSubpassDescription, 2> subpasses{{{.pDepthStencilAttachment = &uses[1]},
                                                         {.colorAttachmentCount = 1,
                                                          .pColorAttachments = uses.data(),
                                                          .pResolveAttachments = desc.samples > 1 ? &uses[2] : nullptr,
                                                          .pDepthStencilAttachment = &uses[1]}}};
    const gpu::Use inside = gpu::kColorTarget | gpu::kDepthTarget;
    const gpu::Use outside = inside | gpu::kTransfer;
    const auto after = [](std::uint32_t first, std::uint32_t second, gpu::Use before, gpu::Use then) {
        return VkSubpassDependency{first, second, before.stages, then.stages, before.access, then.access};
    };
    const std::array order{after(VK_SUBPASS_EXTERNAL, 0, outside, inside),
                           after(VK_SUBPASS_EXTERNAL, 1, outside, inside), after(0, 1, inside, inside),
                           after(1, VK_SUBPASS_EXTERNAL, inside, outside)};
    const std::array masks{(1U << desc.views) - 1, (1U << desc.views) - 1};
    const VkRenderPassMultiviewCreateInfo multiview{VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO, nullptr, 2,
                                                    masks.data()};
    const VkRenderPassCreateInfo info{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      desc.views > 1 ? &multiview : nullptr,
                                      0,
                                      desc.samples > 1 ? 3U : 2U,
                                      attachments.data(),
                                      2,
                                      subpasses.data(),
                                      4,
                                      order.data()};
    return device.create(device.vkCreateRenderPass, device.vkDestroyRenderPass, info, "creating a pass");
}

}  // namespace

HostPass::HostPass(const app::Context& context, const HostPassDesc& desc)
    : desc_(desc),
      color_(imageOf(context, desc, colorFormatOf(desc), desc.samples)),
      depth_(imageOf(context, desc, VK_FORMAT_D32_SFLOAT, desc.samples)),
      resolved_(imageOf(context, desc, colorFormatOf(desc), 1)),
      readback_(context.device(), "pixels", sizeof(glm::vec4) * desc.size.width * desc.size.height * desc.views,
                gpu::kStorageUsage, MemoryUse::kReadback),
      pass_(makePass(context.device(), desc)) {
    const gpu::Device& device = context.device();
    const std::array views{color_.view(), depth_.view(), resolved_.view()};
    const VkFramebufferCreateInfo info{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                       nullptr,
                                       0,
                                       pass_.get(),
                                       desc.samples > 1 ? 3U : 2U,
                                       views.data(),
                                       desc.size.width,
                                       desc.size.height,
                                       1};
    framebuffer_ =
        device.create(device.vkCreateFramebuffer, device.vkDestroyFramebuffer, info, "creating a framebuffer");
}

Target HostPass::target(Output output) const {
    return {.size = desc_.size,
            .renderPass = pass_.get(),
            .subpass = 1,
            .depthOrder = desc_.depthOrder,
            .output = output,
            .samples = desc_.samples,
            .viewMask = desc_.views > 1 ? (1U << desc_.views) - 1 : 0};
}

void HostPass::record(const gpu::Commands& commands, const std::function<void()>& draw) const {
    std::array<VkClearValue, 3> clears{};
    clears[1].depthStencil = {desc_.depthOrder == DepthOrder::kStandard ? 1.0f : 0.0f, 0};
    const VkRenderPassBeginInfo begin{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      nullptr,
                                      pass_.get(),
                                      framebuffer_.get(),
                                      {{}, desc_.size},
                                      3,
                                      clears.data()};
    vkCmdBeginRenderPass(commands.get(), &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdNextSubpass(commands.get(), VK_SUBPASS_CONTENTS_INLINE);
    draw();
    vkCmdEndRenderPass(commands.get());
    const VkBufferImageCopy whole{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, desc_.views},
                                  .imageExtent = {desc_.size.width, desc_.size.height, 1}};
    vkCmdCopyImageToBuffer(commands.get(), (desc_.samples > 1 ? resolved_ : color_).get(),
                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, readback_.get(), 1, &whole);
    commands.barrier(gpu::kTransfer, gpu::kHostRead | gpu::kTransfer);
}

Pixels HostPass::pixels() const {
    Pixels all(readback_.mapped<glm::vec4>().begin(), readback_.mapped<glm::vec4>().end());
    for (std::size_t i = 0; i < all.size() && desc_.samples > 1; ++i)
        all[i] = glm::unpackHalf4x16(readback_.mapped<glm::uint64>()[i]);
    return all;
}

glm::dmat4 clipFromField(const SceneCamera& camera, VkExtent2D size) {
    return scale(glm::dmat4(1), {1, -1, 1}) *
           glm::perspectiveRH_ZO(glm::radians(double{camera.fov}), 1.0 * size.width / size.height, 0.3, 200.0) *
           lookAt(app::toGlm(camera.position), app::toGlm(camera.lookAt), {0, 1, 0});
}

double meanAlpha(std::span<const glm::vec4> pixels) {
    double sum = 0;
    for (const glm::vec4& pixel : pixels) sum += pixel.a;
    return sum / static_cast<double>(pixels.size());
}

double shareApart(std::span<const glm::vec4> a, std::span<const glm::vec4> b, float tolerance) {
    double apart = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        apart += all(lessThanEqual(abs(a[i] - b[i]), glm::vec4(tolerance))) ? 0 : 1;
    return apart / static_cast<double>(a.size());
}

}  // namespace sward::test
