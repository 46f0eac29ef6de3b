#include "vulkan/view_pipelines.hpp"

#include <algorithm>

namespace sward {
namespace {

using namespace shader;

std::vector<VkDescriptorType> bindingTypes(const ViewPlan& plan) {
    std::vector types(kHostDepthBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    types[kParamsBinding] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    if (plan.blends())
        types.resize((plan.usesHardware ? kHardwareDepthBinding : kHostDepthBinding) + 1,
                     VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    return types;
}

}  // namespace

ViewPipelines::ViewPipelines(const ViewPlan& plan, const RendererState& renderer)
    : device_(renderer.device()),
      plan_(plan),
      setLayout_(device_, bindingTypes(plan)),
      layout_(
          gpu::makeLayout(device_, {renderer.setLayout(), setLayout_.get(), renderer.frameSetLayout()}, sizeof(uint))) {
    const VkPhysicalDeviceLimits& limits = device_.limits();
    constants_[kGroupSizeId] =
        std::min({512U, limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]});
    constants_[kSamplesId] = plan.samples();
    constants_[kBlendsId] = static_cast<VkBool32>(plan.blends());
    constants_[kReversedDepthId] = static_cast<VkBool32>(plan.target.depthOrder == DepthOrder::kReversed);
    constants_[kUsesComputeId] = static_cast<VkBool32>(plan.usesCompute);
    constants_[kUsesHardwareId] = static_cast<VkBool32>(plan.usesHardware);
    constants_[kShadesId] = static_cast<VkBool32>(plan.shades());
    constants_[kHasModelsId] = static_cast<VkBool32>(renderer.meshes() != nullptr);
    constants_[kMeshGroundId] =
        static_cast<VkBool32>(std::holds_alternative<MeshGround>(renderer.world().desc().ground));
}

gpu::Pipeline ViewPipelines::compute(gpu::Spirv code) const {
    return gpu::makeCompute(device_, layout(), code, constants_);
}

gpu::Pipeline ViewPipelines::graphics(gpu::GraphicsDesc desc) const {
    desc.constants = constants_;
    return gpu::makeGraphics(device_, layout(), desc);
}

gpu::Pipeline ViewPipelines::forTarget(gpu::Spirv vertex, gpu::Spirv fragment) const {
    const Target& target = plan_.target;
    const gpu::Blend blend = plan_.blends() ? gpu::Blend::kOver : gpu::Blend::kReplace;
    const VkSampleCountFlagBits samples =
        plan_.sampling == Sampling::kMsaa ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
    return graphics(
        {.vertex = vertex,
         .fragment = fragment,
         .attachments = {target.colorFormat, target.depthFormat, target.renderPass, target.subpass, samples},
         .depthTest = target.depthOrder == DepthOrder::kReversed ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS,
         .blend = plan_.shades() ? blend : gpu::Blend::kNoColor});
}

}  // namespace sward
