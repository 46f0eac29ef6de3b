#include "gpu/pipelines.hpp"

#include <array>
#include <vector>

namespace sward::gpu {
namespace {

template <class Container>
std::uint32_t countOf(const Container& container) {
    return static_cast<std::uint32_t>(container.size());
}

/// A shader module with its constants, for as long as a pipeline is being made.
class Stage {
public:
    Stage(const Device& device, VkShaderStageFlagBits stage, Spirv code, Constants constants)
        : stage_(stage), entries_(constants.size()) {
        constexpr std::uint32_t kSize = sizeof(std::uint32_t);
        for (std::uint32_t i = 0; i < entries_.size(); ++i) entries_[i] = {i, i * kSize, kSize};
        constants_ = {countOf(entries_), entries_.data(), constants.size_bytes(), constants.data()};
        if (code.empty()) return;
        const VkShaderModuleCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
        module_ =
            device.create(device.vkCreateShaderModule, device.vkDestroyShaderModule, info, "creating a shader module");
    }

    [[nodiscard]] VkPipelineShaderStageCreateInfo info() const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = stage_,
                .module = module_.get(),
                .pName = "main",
                .pSpecializationInfo = &constants_};
    }

private:
    VkShaderStageFlagBits stage_;
    std::vector<VkSpecializationMapEntry> entries_;
    VkSpecializationInfo constants_{};
    Owned<VkShaderModule> module_;
};

VkPipelineColorBlendAttachmentState blendState(Blend blend) {
    return {.blendEnable = blend == Blend::kOver ? VK_TRUE : VK_FALSE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                              VK_COLOR_COMPONENT_A_BIT};
}

VkPipelineRenderingCreateInfo renderingInfo(const Attachments& attachments) {
    const bool stencil =
        attachments.depth >= VK_FORMAT_D16_UNORM_S8_UINT && attachments.depth <= VK_FORMAT_D32_SFLOAT_S8_UINT;
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .viewMask = attachments.viewMask,
            .colorAttachmentCount = attachments.colors.empty() ? (attachments.color == VK_FORMAT_UNDEFINED ? 0U : 1U)
                                                               : countOf(attachments.colors),
            .pColorAttachmentFormats = attachments.colors.empty() ? &attachments.color : attachments.colors.data(),
            .depthAttachmentFormat = attachments.depth,
            .stencilAttachmentFormat = stencil ? attachments.depth : VK_FORMAT_UNDEFINED};
}

}  // namespace

PipelineLayout makeLayout(const Device& device, std::initializer_list<VkDescriptorSetLayout> sets,
                          std::uint32_t pushBytes) {
    const VkPushConstantRange push{kAllStages, 0, pushBytes};
    return makeLayout(device, std::span(sets), std::span(&push, pushBytes > 0 ? 1 : 0));
}

PipelineLayout makeLayout(const Device& device, std::span<const VkDescriptorSetLayout> sets,
                          std::span<const VkPushConstantRange> pushes) {
    requireLimit(sets.size(), device.limits().maxBoundDescriptorSets, "maxBoundDescriptorSets");
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = countOf(sets),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = countOf(pushes),
                                          .pPushConstantRanges = pushes.data()};
    return device.create(device.vkCreatePipelineLayout, device.vkDestroyPipelineLayout, info,
                         "creating a pipeline layout");
}

Pipeline makeCompute(const Device& device, VkPipelineLayout layout, Spirv code, Constants constants) {
    const Stage stage(device, VK_SHADER_STAGE_COMPUTE_BIT, code, constants);
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage.info(), .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    require(device.vkCreateComputePipelines(device.handle(), device.desc().pipelineCache, 1, &info, nullptr, &pipeline),
            "creating a compute pipeline");
    return {device.handle(), pipeline, device.vkDestroyPipeline};
}

Pipeline makeGraphics(const Device& device, VkPipelineLayout layout, const GraphicsDesc& desc) {
    const Stage vertex(device, VK_SHADER_STAGE_VERTEX_BIT, desc.vertex, desc.constants);
    const Stage fragment(device, VK_SHADER_STAGE_FRAGMENT_BIT, desc.fragment,
                         desc.fragmentConstants.value_or(desc.constants));
    const std::array stages{vertex.info(), fragment.info()};
    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = countOf(desc.vertexBindings),
                                                     .pVertexBindingDescriptions = desc.vertexBindings.data(),
                                                     .vertexAttributeDescriptionCount = countOf(desc.vertexAttributes),
                                                     .pVertexAttributeDescriptions = desc.vertexAttributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = desc.topology};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = desc.attachments.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = desc.depthTest};
    const std::vector colors(std::max<std::size_t>(desc.attachments.colors.size(), 1),
                             desc.fragment.empty() ? VkPipelineColorBlendAttachmentState{} : blendState(desc.blend));
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = desc.blend == Blend::kNoColor ? 0U : countOf(colors),
        .pAttachments = colors.data()};
    const std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = countOf(dynamicStates),
                                                   .pDynamicStates = dynamicStates.data()};
    const VkPipelineRenderingCreateInfo rendering = renderingInfo(desc.attachments);
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = desc.attachments.renderPass == VK_NULL_HANDLE ? &rendering : nullptr,
        .stageCount = desc.fragment.empty() ? 1U : 2U,
        .pStages = stages.data(),
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout,
        .renderPass = desc.attachments.renderPass,
        .subpass = desc.attachments.subpass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    require(
        device.vkCreateGraphicsPipelines(device.handle(), device.desc().pipelineCache, 1, &info, nullptr, &pipeline),
        "creating a graphics pipeline");
    return {device.handle(), pipeline, device.vkDestroyPipeline};
}

}  // namespace sward::gpu
