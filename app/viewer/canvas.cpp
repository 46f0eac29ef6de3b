#include "viewer/canvas.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_vulkan.h>
#include <imgui.h>

namespace sward::app {
namespace {

constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkImageUsageFlags kCopyUsage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
constexpr gpu::ImageUse kInPass{gpu::kColorTarget, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};

gpu::Owned<VkRenderPass> makePass(const gpu::Device& device) {
    const VkAttachmentDescription attachment{.format = kFormat,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                             .initialLayout = kInPass.layout,
                                             .finalLayout = kInPass.layout};
    const VkAttachmentReference color{0, kInPass.layout};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = 1,
                                      .pAttachments = &attachment,
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass};
    return device.create(vkCreateRenderPass, vkDestroyRenderPass, info, "creating a render pass");
}

gpu::Owned<VkDescriptorPool> makeFontPool(const gpu::Device& device) {
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                          .maxSets = 1,
                                          .poolSizeCount = 1,
                                          .pPoolSizes = &size};
    return device.create(vkCreateDescriptorPool, vkDestroyDescriptorPool, info, "creating a descriptor pool");
}

void setStyle(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 5;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    // The dark style, with its blues turned to a quieter green.
    for (ImVec4& color : style.Colors) {
        if (color.z > color.x + 0.05f)
            color = {0.3f * color.z + 0.2f * color.x, 0.62f * color.z, 0.75f * color.x, color.w};
    }
    style.Colors[ImGuiCol_SliderGrab].w = 0.55f;
    style.Colors[ImGuiCol_WindowBg].w = 0.88f;
    ImFontConfig font;
    font.SizePixels = std::round(13 * scale);
    font.OversampleH = 1;
    font.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontDefault(&font);
}

VkBufferImageCopy wholeOf(const gpu::Image& image) {
    return {.imageSubresource = kColorLayer, .imageExtent = {image.size().width, image.size().height, 1}};
}

}  // namespace

Canvas::Canvas(const Context& context, const Window& window)
    : context_(context),
      window_(window),
      scale_(window.scale()),
      pass_(makePass(context.device())),
      pool_(makeFontPool(context.device())) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    setStyle(scale_);
    ImGui_ImplGlfw_InitForVulkan(window.get(), true);
    const DeviceDesc& device = context.deviceDesc();
    ImGui_ImplVulkan_InitInfo info{.Instance = device.instance,
                                   .PhysicalDevice = device.physicalDevice,
                                   .Device = device.device,
                                   .QueueFamily = context.queueFamily(),
                                   .Queue = context.queue(),
                                   .DescriptorPool = pool_.get(),
                                   .MinImageCount = 2,
                                   .ImageCount = 2,
                                   .MSAASamples = VK_SAMPLE_COUNT_1_BIT,
                                   .CheckVkResultFn = [](VkResult result) { gpu::require(result, "drawing panels"); }};
    ImGui_ImplVulkan_Init(&info, pass_.get());
    context.run([](const gpu::Commands& commands) { ImGui_ImplVulkan_CreateFontsTexture(commands.get()); });
    ImGui_ImplVulkan_DestroyFontUploadObjects();
}

Canvas::~Canvas() {
    ImGui_ImplVulkan_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Canvas::begin() {
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Canvas::resize(VkExtent2D size) {
    framebuffer_ = {};
    image_ = {context_.device(), {size, kFormat, kCopyUsage | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT}};
    VkImageView view = image_.view();
    const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                       .renderPass = pass_.get(),
                                       .attachmentCount = 1,
                                       .pAttachments = &view,
                                       .width = size.width,
                                       .height = size.height,
                                       .layers = 1};
    framebuffer_ = context_.device().create(vkCreateFramebuffer, vkDestroyFramebuffer, info, "creating a framebuffer");
}

const gpu::Image& Canvas::finish(const Stage& stage) {
    ImGui::Render();
    // The window may have changed size since the panels were laid out.
    ImDrawData* panels = ImGui::GetDrawData();
    const glm::uvec2 size = max(glm::vec2(panels->DisplaySize.x * panels->FramebufferScale.x,
                                          panels->DisplaySize.y * panels->FramebufferScale.y),
                                1.0f);
    if (image_.size() != VkExtent2D{size.x, size.y}) resize({size.x, size.y});
    if (picture_.size() != stage.size())
        picture_ = {context_.device(), {stage.size(), kFormat, kCopyUsage | VK_IMAGE_USAGE_SAMPLED_BIT}};
    context_.run([&](const gpu::Commands& commands) {
        const gpu::Buffer& pixels = stage.develop(commands);
        for (const gpu::Image* image : {&picture_, &image_}) commands.transition(*image, {gpu::kTransfer}, kCopyTarget);
        const VkBufferImageCopy copy = wholeOf(picture_);
        vkCmdCopyBufferToImage(commands.get(), pixels.get(), picture_.get(), kCopyTarget.layout, 1, &copy);
        commands.transition(picture_, kCopyTarget, kCopySource);
        stretch(commands, picture_, image_.get(), image_.size());

        commands.transition(image_, kCopyTarget, kInPass);
        const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                          .renderPass = pass_.get(),
                                          .framebuffer = framebuffer_.get(),
                                          .renderArea = {{}, image_.size()}};
        vkCmdBeginRenderPass(commands.get(), &begin, VK_SUBPASS_CONTENTS_INLINE);
        ImGui_ImplVulkan_RenderDrawData(panels, commands.get());
        vkCmdEndRenderPass(commands.get());
        commands.transition(image_, kInPass, kCopySource);
    });
    return image_;
}

ScreenPicture Canvas::capture() const {
    const auto [width, height] = image_.size();
    const gpu::Buffer pixels(context_.device(), "a screenshot", sizeof(glm::u8vec4) * width * height,
                             VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryUse::kReadback);
    context_.run([&](const gpu::Commands& commands) {
        const VkBufferImageCopy copy = wholeOf(image_);
        vkCmdCopyImageToBuffer(commands.get(), image_.get(), kCopySource.layout, pixels.get(), 1, &copy);
        commands.barrier(gpu::kTransfer, gpu::kHostRead);
    });
    const auto texels = pixels.mapped<const glm::u8vec4>().first(std::size_t{width} * height);
    return {width, height, {texels.begin(), texels.end()}};
}

}  // namespace sward::app
