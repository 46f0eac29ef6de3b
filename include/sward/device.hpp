// The Vulkan device that Sward borrows from its host.
#pragma once

#include <vulkan/vulkan_core.h>

namespace sward {

/// Optional device features that the host has *enabled*. Sward uses no others.
struct Features {
    bool int64Atomics = false;  ///< `shaderInt64` and `shaderBufferInt64Atomics`: compute takes one sweep, not two.
    bool sampleRateShading = false;  ///< Fills a multisampled target a little faster.
};

/// Turns on the features that Sward can use and the device has, in the structures that the host is about to make its
/// device with, and returns them for `DeviceDesc::enabled`. It turns nothing off. Before Vulkan 1.2 leave `vulkan12`
/// null; a host that then enables `VK_KHR_shader_atomic_int64` itself sets `int64Atomics` itself.
Features enableFeatures(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance,
                        VkPhysicalDevice physicalDevice, VkPhysicalDeviceFeatures& core,
                        VkPhysicalDeviceVulkan12Features* vulkan12);

enum class MemoryUse {
    kDevice,    ///< Only the GPU touches it.
    kUpload,    ///< Mapped and coherent; the CPU writes it.
    kReadback,  ///< Mapped and coherent; the CPU reads it.
};

struct Allocation {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    void* mapped = nullptr;  ///< The first byte of the allocation. Needed unless the use is `kDevice`.
    void* user = nullptr;    ///< The allocator's own.
};

/// A source of device memory. Sward expects nothing of the memory's contents.
class Allocator {
public:
    virtual ~Allocator() = default;
    /// Throws if there is no such memory.
    virtual Allocation allocate(const VkMemoryRequirements& requirements, MemoryUse use) = 0;
    virtual void free(const Allocation& allocation) noexcept = 0;
};

/// Everything here must outlive the Sward objects made from it. The device needs Vulkan 1.1.
struct DeviceDesc {
    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    Features enabled;
    Allocator* allocator = nullptr;                  ///< Null: one `vkAllocateMemory` for each resource.
    VkPipelineCache pipelineCache = VK_NULL_HANDLE;  ///< May be null.
};

}  // namespace sward
