#pragma once

#include <initializer_list>
#include <optional>
#include <span>

#include "gpu/descriptors.hpp"

namespace sward::gpu {

using Spirv = std::span<const std::uint32_t>;
/// Specialization constant n has the nth value.
using Constants = std::span<const std::uint32_t>;
using Pipeline = Owned<VkPipeline>;
using PipelineLayout = Owned<VkPipelineLayout>;

PipelineLayout makeLayout(const Device& device, std::initializer_list<VkDescriptorSetLayout> sets,
                          std::uint32_t pushBytes = 0);

PipelineLayout makeLayout(const Device& device, std::span<const VkDescriptorSetLayout> sets,
                          std::span<const VkPushConstantRange> pushes);

Pipeline makeCompute(const Device& device, VkPipelineLayout layout, Spirv code, Constants constants = {});

/// What a pipeline draws into: formats for dynamic rendering, or a render pass.
struct Attachments {
    VkFormat color = VK_FORMAT_UNDEFINED;
    VkFormat depth = VK_FORMAT_UNDEFINED;
    VkRenderPass renderPass = VK_NULL_HANDLE;
    std::uint32_t subpass = 0;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    std::span<const VkFormat> colors;  ///< In place of `color`, for several.
    std::uint32_t viewMask = 0;
};

enum class Blend {
    kReplace,
    kNoColor,  ///< There is no colour attachment.
    kOver,     ///< By the fragment's alpha.
};

/// A two-sided pipeline that tests and writes depth. Its viewport and scissor are dynamic.
struct GraphicsDesc {
    Spirv vertex;
    Spirv fragment;  ///< Empty for depth alone, which leaves any colour attachment as it is.
    Constants constants;
    std::optional<Constants> fragmentConstants;  ///< If they differ.
    Attachments attachments;
    VkCompareOp depthTest = VK_COMPARE_OP_GREATER;
    Blend blend = Blend::kReplace;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    std::span<const VkVertexInputBindingDescription> vertexBindings;
    std::span<const VkVertexInputAttributeDescription> vertexAttributes;
};

Pipeline makeGraphics(const Device& device, VkPipelineLayout layout, const GraphicsDesc& desc);

}  // namespace sward::gpu
