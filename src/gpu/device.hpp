// A borrowed Vulkan device: its functions, limits and memory. Nothing in this folder knows about grass.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "sward/device.hpp"

// clang-format off
#define SWARD_DEVICE_FUNCTIONS(F) \
    F(AllocateDescriptorSets) F(AllocateMemory) F(BindBufferMemory) F(BindImageMemory) F(CmdBeginRenderPass) \
    F(CmdBindDescriptorSets) F(CmdBindIndexBuffer) F(CmdBindPipeline) F(CmdBindVertexBuffers) \
    F(CmdClearColorImage) F(CmdCopyBuffer) \
    F(CmdDispatch) F(CmdDispatchIndirect) F(CmdDraw) F(CmdDrawIndexedIndirect) F(CmdDrawIndirect) \
    F(CmdEndRenderPass) F(CmdFillBuffer) \
    F(CmdPipelineBarrier) F(CmdPushConstants) F(CmdResetQueryPool) F(CmdSetScissor) F(CmdSetViewport) \
    F(CmdUpdateBuffer) F(CmdWriteTimestamp) F(CreateBuffer) F(CreateComputePipelines) F(CreateDescriptorPool) \
    F(CreateDescriptorSetLayout) F(CreateFramebuffer) F(CreateGraphicsPipelines) F(CreateImage) F(CreateImageView) \
    F(CreatePipelineLayout) F(CreateQueryPool) F(CreateRenderPass) F(CreateSampler) F(CreateShaderModule) \
    F(DestroyBuffer) F(DestroyDescriptorPool) F(DestroyDescriptorSetLayout) F(DestroyFramebuffer) F(DestroyImage) \
    F(DestroyImageView) F(DestroyPipeline) F(DestroyPipelineLayout) F(DestroyQueryPool) F(DestroyRenderPass) \
    F(DestroySampler) F(DestroyShaderModule) F(FreeMemory) F(GetBufferMemoryRequirements) \
    F(GetImageMemoryRequirements) F(GetQueryPoolResults) F(MapMemory) F(UpdateDescriptorSets)
// clang-format on

namespace sward::gpu {

/// Throws an `Error` that names `what` unless the result is a success.
void require(VkResult result, const char* what);

/// Throws an `Error` that names one of the device's limits if that is too low.
void requireLimit(std::uint64_t needed, std::uint64_t limit, const char* name);

/// Throws if there is no such function.
PFN_vkVoidFunction instanceFunction(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance,
                                    const char* name);
#define SWARD_INSTANCE_FUNCTION(desc, name) \
    reinterpret_cast<PFN_##name>(sward::gpu::instanceFunction((desc).getInstanceProcAddr, (desc).instance, #name))

/// Owns one Vulkan object of a device.
template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
    }

    [[nodiscard]] Handle get() const { return handle_; }

private:
    void swap(Owned& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
    }

    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

class Device {
public:
    explicit Device(const DeviceDesc& desc);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

#define SWARD_DECLARE(name) PFN_vk##name vk##name = nullptr;
    SWARD_DEVICE_FUNCTIONS(SWARD_DECLARE)
#undef SWARD_DECLARE

    [[nodiscard]] VkDevice handle() const { return desc_.device; }
    [[nodiscard]] const DeviceDesc& desc() const { return desc_; }
    [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return properties_; }
    [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
    [[nodiscard]] Allocator& allocator() const { return *desc_.allocator; }

    /// With optimal tiling.
    [[nodiscard]] VkFormatFeatureFlags featuresOf(VkFormat format) const;

    /// Calls a `vkCreate…` function and owns what it makes.
    template <class Info, class Handle>
    Owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                         Owned<Handle>::Destroy destroy, const Info& info, const char* what) const {
        Handle made = VK_NULL_HANDLE;
        require(make(handle(), &info, nullptr, &made), what);
        return {handle(), made, destroy};
    }

private:
    DeviceDesc desc_;
    VkPhysicalDeviceProperties properties_{};
    std::unique_ptr<Allocator> ownAllocator_;
};

}  // namespace sward::gpu
