#include "vulkan/screen_buffers.hpp"

#include "core/shader.hpp"

namespace sward {
namespace {

using namespace shader;

gpu::ImageDesc resultDesc(const ViewPlan& plan, VkExtent2D size) {
    const bool surfaces = plan.target.output == Output::kSurface;
    return {.size = size,
            .format = surfaces ? VK_FORMAT_R32G32B32A32_UINT : VK_FORMAT_R32G32_UINT,
            .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
            .type = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
            .slices = plan.blends() ? 2 : plan.samples() * (surfaces ? 2 : 1)};
}

}  // namespace

ScreenBuffers::ScreenBuffers(const gpu::Device& device, const ViewPlan& plan, VkExtent2D size)
    : visibility_(device, "the visibility buffer", plan.usesCompute ? plan.visibilityBytes(size) : 0),
      large_(device, "large segments", plan.usesCompute ? sizeof(LargePiece) * largeCapacityFor(size) : 0),
      result_(device, resultDesc(plan, size)) {
    if (plan.usesHardware) target_.emplace(device, size, static_cast<VkSampleCountFlagBits>(plan.samples()));
}

std::uint64_t ScreenBuffers::deviceBytes() const {
    return visibility_.size() + large_.size() + result_.bytes() +
           (target_ ? target_->fragments().bytes() + target_->nearness().bytes() : 0);
}

void ScreenBuffers::bind(const gpu::DescriptorSet& set, VkSampler sampler) const {
    set.bind(kVisibilityBinding, visibility_);
    set.bind(kLargeBinding, large_);
    set.bind(kShadedBinding, {VK_NULL_HANDLE, result_.view(), VK_IMAGE_LAYOUT_GENERAL});
    // These are stand-ins, for views that do not use them.
    for (uint binding = kHostDepthBinding; binding <= kHardwareDepthBinding; ++binding)
        set.bind(binding, {sampler, result_.view(), VK_IMAGE_LAYOUT_GENERAL});
    if (!target_) return;
    set.bind(kHardwareFragmentsBinding,
             {sampler, target_->fragments().view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    set.bind(kHardwareDepthBinding, {sampler, target_->nearness().view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
}

void ScreenBuffers::initialise(const gpu::Commands& commands) const {
    commands.zero(visibility_);
    commands.transition(result_, {gpu::kCompute | gpu::kDrawing}, {gpu::kCompute, VK_IMAGE_LAYOUT_GENERAL});
}

}  // namespace sward
