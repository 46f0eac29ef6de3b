#include "vulkan/composite.hpp"

#include "core/check.hpp"
#include "spirv/composite_depth_only_frag.hpp"
#include "spirv/composite_each_sample_frag.hpp"
#include "spirv/composite_frag.hpp"
#include "spirv/composite_masked_frag.hpp"
#include "spirv/composite_masked_multiview_vert.hpp"
#include "spirv/composite_masked_vert.hpp"
#include "spirv/composite_multiview_vert.hpp"
#include "spirv/composite_vert.hpp"

namespace sward {
namespace {

using namespace shader;
using gpu::Spirv;

constexpr uint kSpirvMagic = 0x07230203;

/// A byte for each of Sward's four samples: those of a target, in their standard places, that are nearest to it.
uint sampleMasksFor(uint targetSamples) {
    return targetSamples == 2 ? 0x01000002 : targetSamples == 4 ? 0x08040201 : 0x42308409;
}

/// The core formats come in runs of one layout, in which the unsigned and signed integers are always at the same place.
bool isInteger(VkFormat format) {
    const auto inRuns = [&](VkFormat firstUint, VkFormat lastSint, int run) {
        return format >= firstUint && format <= lastSint && (format - firstUint) % run < 2;
    };
    return inRuns(VK_FORMAT_R8_UINT, VK_FORMAT_A8B8G8R8_SINT_PACK32, 7) ||
           inRuns(VK_FORMAT_A2R10G10B10_UINT_PACK32, VK_FORMAT_A2B10G10R10_SINT_PACK32, 6) ||
           inRuns(VK_FORMAT_R16_UINT, VK_FORMAT_R16G16B16A16_SINT, 7) ||
           inRuns(VK_FORMAT_R32_UINT, VK_FORMAT_R64G64B64A64_SINT, 3);
}

void requireFormat(const gpu::Device& device, VkFormat format, VkFormatFeatureFlags features, const std::string& use) {
    if ((device.featuresOf(format) & features) != features || format == VK_FORMAT_S8_UINT)
        throw Error(ErrorKind::kUnsupported,
                    "this device cannot use VkFormat " + std::to_string(format) + " as " + use);
}

void checkTarget(const gpu::Device& device, const ViewPlan& plan, const std::optional<HostShader>& shader) {
    const Check check("ViewDesc::");
    const Target& target = plan.target;
    if (shader ? !plan.shades() : target.output == Output::kSurface)
        check.refuse("shader", "is needed to draw Output::kSurface, and cannot go with kDepth");
    if (shader && (shader->spirv.size() < 5 || shader->spirv.front() != kSpirvMagic))
        check.refuse("shader->spirv", "is not SPIR-V");
    if (shader) {
        check.within("shader->colorFormats.size()", static_cast<double>(shader->colorFormats.size()), 1,
                     device.limits().maxColorAttachments);
        check.within("shader->setLayouts.size()", static_cast<double>(shader->setLayouts.size()), 0,
                     device.limits().maxBoundDescriptorSets - 1);
    }
    if (target.viewMask != 0 && (target.viewIndex > 31 || ((target.viewMask >> target.viewIndex) & 1U) == 0))
        check.refuse("target.viewIndex", "is not one of target.viewMask's");
    if ((device.limits().framebufferDepthSampleCounts & target.samples) == 0)
        throw Error(ErrorKind::kUnsupported,
                    "this device has no targets of " + std::to_string(target.samples) + " samples");
    if (target.renderPass != VK_NULL_HANDLE) return;

    if ((!shader && (target.colorFormat != VK_FORMAT_UNDEFINED) != plan.shades()) ||
        target.depthFormat == VK_FORMAT_UNDEFINED)
        check.refuse("target", "needs a render pass, or the formats of just the attachments that its output has");
    requireFormat(device, target.depthFormat, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, "a depth attachment");
    for (const VkFormat format :
         shader ? shader->colorFormats : std::span(&target.colorFormat, plan.shades() ? 1 : 0)) {
        requireFormat(device, format, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, "a colour attachment");
        if (!shader && isInteger(format))
            check.refuse("target.colorFormat", "holds integers, which only a host's shader can write");
        if (plan.blends())
            requireFormat(device, format, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT, "a target to blend into");
    }
}

Spirv vertexCode(bool masked, bool multiview) {
    if (masked) return multiview ? Spirv(spirv::kCompositeMaskedMultiviewVert) : spirv::kCompositeMaskedVert;
    return multiview ? Spirv(spirv::kCompositeMultiviewVert) : spirv::kCompositeVert;
}

}  // namespace

Composite::Composite(const RendererState& renderer, const ViewPlan& plan, const std::optional<HostShader>& shader) {
    const gpu::Device& device = renderer.device();
    checkTarget(device, plan, shader);
    const Target& target = plan.target;
    const HostShader host = shader.value_or(HostShader{});
    std::vector sets(host.setLayouts.begin(), host.setLayouts.end());
    sets.push_back(renderer.frameSetLayout());
    setIndex_ = static_cast<uint>(host.setLayouts.size());
    layout_ = gpu::makeLayout(device, sets, host.pushConstants);

    const bool msaa = plan.sampling == Sampling::kMsaa;
    const bool eachSample = msaa && !shader && target.samples == 4 && device.desc().enabled.sampleRateShading;
    const bool masked = shader || (msaa && !eachSample);
    layers_ = msaa && masked ? 4 : 1;
    Spirv fragment = plan.shades() ? Spirv(spirv::kCompositeFrag) : spirv::kCompositeDepthOnlyFrag;
    if (msaa) fragment = eachSample ? Spirv(spirv::kCompositeEachSampleFrag) : spirv::kCompositeMaskedFrag;

    std::array<uint, kConstantCount> constants{};
    constants[kSampleMasksId] = layers_ > 1 ? sampleMasksFor(target.samples) : 0;
    constants[kViewIndexId] = target.viewIndex;
    const VkVertexInputBindingDescription strips{0, sizeof(Strip), VK_VERTEX_INPUT_RATE_INSTANCE};
    const VkVertexInputAttributeDescription strip{.format = VK_FORMAT_R32G32B32A32_UINT};
    const gpu::Blend blend = plan.blends() ? gpu::Blend::kOver : gpu::Blend::kReplace;
    pipeline_ = gpu::makeGraphics(
        device, layout(),
        {.vertex = vertexCode(masked, target.viewMask != 0),
         .fragment = shader ? host.spirv : fragment,
         .constants = constants,
         .fragmentConstants = gpu::Constants(),
         .attachments = {target.colorFormat, target.depthFormat, target.renderPass, target.subpass,
                         static_cast<VkSampleCountFlagBits>(target.samples), host.colorFormats, target.viewMask},
         .depthTest = target.depthOrder == DepthOrder::kReversed ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS,
         .blend = plan.shades() ? blend : gpu::Blend::kNoColor,
         .vertexBindings = {&strips, 1},
         .vertexAttributes = {&strip, 1}});
}

void Composite::draw(const gpu::Commands& commands, VkDescriptorSet hostSet, const gpu::Buffer& work,
                     const VkRect2D& rect) const {
    commands.bindGraphics(pipeline_, rect.extent, rect.offset);
    commands.bindSets(VK_PIPELINE_BIND_POINT_GRAPHICS, layout(), {hostSet}, setIndex_);
    VkBuffer buffer = work.get();
    const VkDeviceSize strips = offsetof(Work, strips);
    commands.device().vkCmdBindVertexBuffers(commands.get(), 0, 1, &buffer, &strips);
    commands.device().vkCmdDraw(commands.get(), 6 * layers_, gpu::groupsFor(rect.extent.width, kStripWidth), 0, 0);
}

}  // namespace sward
