// A host with other conventions than the program's: a classic render pass, and depth that is 0 at the near plane.
#include <bit>

#include <glm/gtc/matrix_transform.hpp>

#include "support/rig.hpp"

namespace sward::test {
namespace {

constexpr VkExtent2D kSize{160, 96};

class ClassicHost : public GpuTest {
protected:
    ClassicHost() {
        const gpu::Device& device = context.device();
        const VkAttachmentDescription attachment{.format = VK_FORMAT_D32_SFLOAT,
                                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                                 .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                 .finalLayout = kAttached.layout};
        const VkAttachmentReference reference{0, kAttached.layout};
        const VkSubpassDescription subpass{.pDepthStencilAttachment = &reference};
        const VkRenderPassCreateInfo passInfo{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                              .attachmentCount = 1,
                                              .pAttachments = &attachment,
                                              .subpassCount = 1,
                                              .pSubpasses = &subpass};
        pass_ = device.create(device.vkCreateRenderPass, device.vkDestroyRenderPass, passInfo, "creating a pass");
        VkImageView view = depth_.view();
        const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = pass_.get(),
                                           .attachmentCount = 1,
                                           .pAttachments = &view,
                                           .width = kSize.width,
                                           .height = kSize.height,
                                           .layers = 1};
        framebuffer_ =
            device.create(device.vkCreateFramebuffer, device.vkDestroyFramebuffer, info, "creating a framebuffer");
    }

    std::span<const float> depthOf(const Field& field, const Shot& shot, const glm::dmat4& clipFromWorld,
                                   Rasteriser rasteriser) {
        Renderer renderer(context.deviceDesc(), field);
        View view(renderer, {.target = {.size = kSize, .renderPass = pass_.get(), .output = Output::kDepth},
                             .rasteriser = rasteriser});
        const Viewer viewer = shot.viewer();
        context.run([&](const gpu::Commands& commands) {
            renderer.update(commands.get(), {.viewers = {&viewer, 1}, .detail = Detail{}.forOneSample()});
            view.prepare(commands.get(), {.clipFromWorld = std::bit_cast<Matrix4>(clipFromWorld)});
            const VkClearValue farthest{.depthStencil = {1, 0}};
            const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                              .renderPass = pass_.get(),
                                              .framebuffer = framebuffer_.get(),
                                              .renderArea = {{}, kSize},
                                              .clearValueCount = 1,
                                              .pClearValues = &farthest};
            vkCmdBeginRenderPass(commands.get(), &begin, VK_SUBPASS_CONTENTS_INLINE);
            view.draw(commands.get());
            vkCmdEndRenderPass(commands.get());
            commands.transition(depth_, kAttached, {gpu::kTransfer, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL});
            const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0, 1},
                                           .imageExtent = {kSize.width, kSize.height, 1}};
            vkCmdCopyImageToBuffer(commands.get(), depth_.get(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, readback_.get(),
                                   1, &region);
            commands.barrier(gpu::kTransfer, gpu::kHostRead);
        });
        return readback_.mapped<const float>();
    }

private:
    static constexpr gpu::ImageUse kAttached{gpu::kDepthTarget, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};

    gpu::Image depth_{
        context.device(),
        {kSize, VK_FORMAT_D32_SFLOAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}};
    gpu::Buffer readback_{context.device(), "depths", sizeof(float) * kSize.width* kSize.height, gpu::kStorageUsage,
                          MemoryUse::kReadback};
    gpu::Owned<VkRenderPass> pass_;
    gpu::Owned<VkFramebuffer> framebuffer_;
};

TEST_F(ClassicHost, SeesTheSameBladesAtTheSameDepths) {
    const Scene scene = sceneOf(flatField(8, {.density = 60, .width = {0.03f, 0.05f}}));
    const Shot shot{{.position = {4, 2, 0}, .lookAt = {4, 0, 3}}, kSize};
    const Picture picture = Rig(context, scene).render(shot.camera);
    const glm::dvec3 eye = app::toGlm(shot.camera.position);
    const glm::dmat4 clipFromWorld = scale(glm::dmat4(1), {1, -1, 1}) *
                                     glm::perspectiveRH_ZO(glm::radians(45.0), 160.0 / 96, 0.5, 40.0) *
                                     lookAt(eye, app::toGlm(shot.camera.lookAt), {0, 1, 0});
    for (const Rasteriser rasteriser : {Rasteriser::kCompute, Rasteriser::kHardware}) {
        const std::span<const float> depths = depthOf(scene.field, shot, clipFromWorld, rasteriser);
        int differing = 0;
        for (std::uint32_t i = 0; i < depths.size(); ++i) {
            const glm::dvec4 clip =
                clipFromWorld * glm::dvec4(eye + positionAt(picture, shot, {i % kSize.width, i / kSize.width}), 1);
            differing += std::abs(depths[i] - (coverOf(picture.samples[i]) > 0 ? clip.z / clip.w : 1)) > 1e-4 ? 1 : 0;
        }
        EXPECT_LT(differing, 0.01 * static_cast<double>(depths.size()));
    }
    EXPECT_GT(meanCover(picture), 0.2);
}

}  // namespace
}  // namespace sward::test
