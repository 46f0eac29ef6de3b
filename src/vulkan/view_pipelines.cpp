#include "vulkan/view_pipelines.hpp"

#include <algorithm>

namespace sward {
namespace {

using namespace shader;

std::vector<VkDescriptorType> viewBindingTypes() {
    std::vector types(kHostDepthBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    types[kParamsBinding] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    types[kShadedBinding] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    types.resize(kHardwareDepthBinding + 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    return types;
}

}  // namespace

ViewPipelines::ViewPipelines(const ViewPlan& plan, const RendererState& renderer)
    : device_(renderer.device()),
      setLayout_(device_, viewBindingTypes()),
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
    constants_[kMovesId] = static_cast<VkBool32>(plan.moves);
    constants_[kFillsImageId] = static_cast<VkBool32>(plan.delivery == Delivery::kImage);
    constants_[kOccludesId] = static_cast<VkBool32>(plan.occludes);
    constants_[kCountsId] = static_cast<VkBool32>(plan.counts);
    constants_[kDebugId] = static_cast<uint>(plan.debug);
    constants_[kHasModelsId] = static_cast<VkBool32>(renderer.meshes() != nullptr);
    constants_[kMeshGroundId] =
        static_cast<VkBool32>(std::holds_alternative<MeshGround>(renderer.world().desc().ground));
}

gpu::Pipeline ViewPipelines::compute(gpu::Spirv code, Disturbance disturbance) const {
    auto constants = constants_;
    constants[kDisturbedId] = static_cast<VkBool32>(disturbance == Disturbance::kSome);
    return gpu::makeCompute(device_, layout(), code, constants);
}

gpu::Pipeline ViewPipelines::graphics(gpu::Spirv vertex, gpu::Spirv fragment, const SampleTarget& target) const {
    return gpu::makeGraphics(
        device_, layout(),
        {.vertex = vertex, .fragment = fragment, .constants = constants_, .attachments = target.attachments()});
}

}  // namespace sward
