#include "core/check.hpp"
#include "gpu/device.hpp"

namespace sward {

Features enableFeatures(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance,
                        VkPhysicalDevice physicalDevice, VkPhysicalDeviceFeatures& core,
                        VkPhysicalDeviceVulkan12Features* vulkan12) {
    if (getInstanceProcAddr == nullptr || instance == VK_NULL_HANDLE || physicalDevice == VK_NULL_HANDLE)
        Check().refuse("enableFeatures", "needs getInstanceProcAddr, instance and physicalDevice");
    const DeviceDesc desc{getInstanceProcAddr, instance};
    VkPhysicalDeviceVulkan12Features has12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 has{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                  .pNext = vulkan12 != nullptr ? &has12 : nullptr};
    SWARD_INSTANCE_FUNCTION(desc, vkGetPhysicalDeviceFeatures2)(physicalDevice, &has);

    const Features features{
        .int64Atomics = has.features.shaderInt64 == VK_TRUE && has12.shaderBufferInt64Atomics == VK_TRUE,
        .sampleRateShading = has.features.sampleRateShading == VK_TRUE};
    if (features.int64Atomics && vulkan12 != nullptr) core.shaderInt64 = vulkan12->shaderBufferInt64Atomics = VK_TRUE;
    if (features.sampleRateShading) core.sampleRateShading = VK_TRUE;
    return features;
}

}  // namespace sward
