#include "gpu/device.hpp"

#include <string>

#include "sward/error.hpp"

namespace sward::gpu {
namespace {

template <class Function>
Function found(PFN_vkVoidFunction function, const char* name) {
    if (function == nullptr) throw Error(ErrorKind::kUnsupported, std::string("Vulkan has no function ") + name);
    return reinterpret_cast<Function>(function);
}

/// One Vulkan allocation for each resource. Sward makes only a few dozen.
class DirectAllocator final : public Allocator {
public:
    DirectAllocator(const Device& device, const VkPhysicalDeviceMemoryProperties& memory)
        : device_(device), memory_(memory) {}

    Allocation allocate(const VkMemoryRequirements& requirements, MemoryUse use) override {
        const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                        .allocationSize = requirements.size,
                                        .memoryTypeIndex = typeFor(requirements.memoryTypeBits, use)};
        Allocation allocation;
        require(device_.vkAllocateMemory(device_.handle(), &info, nullptr, &allocation.memory), "allocating memory");
        if (use == MemoryUse::kDevice) return allocation;
        const VkResult result =
            device_.vkMapMemory(device_.handle(), allocation.memory, 0, VK_WHOLE_SIZE, 0, &allocation.mapped);
        if (result != VK_SUCCESS) device_.vkFreeMemory(device_.handle(), allocation.memory, nullptr);
        require(result, "mapping memory");
        return allocation;
    }

    void free(const Allocation& allocation) noexcept override {
        device_.vkFreeMemory(device_.handle(), allocation.memory, nullptr);
    }

private:
    [[nodiscard]] std::uint32_t typeFor(std::uint32_t allowed, MemoryUse use) const {
        const VkMemoryPropertyFlags needed =
            use == MemoryUse::kDevice ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
                                      : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        const VkMemoryPropertyFlags liked =
            use == MemoryUse::kReadback ? needed | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : needed;
        for (const VkMemoryPropertyFlags flags : {liked, needed}) {
            for (std::uint32_t i = 0; i < memory_.memoryTypeCount; ++i) {
                if (((allowed >> i) & 1U) != 0 && (memory_.memoryTypes[i].propertyFlags & flags) == flags) return i;
            }
        }
        throw Error(ErrorKind::kUnsupported, "the device has no suitable memory type");
    }

    const Device& device_;
    VkPhysicalDeviceMemoryProperties memory_;
};

std::pair<ErrorKind, std::string> meaningOf(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return {ErrorKind::kOutOfMemory, "out of host memory"};
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return {ErrorKind::kOutOfMemory, "out of device memory"};
        case VK_ERROR_DEVICE_LOST:
            return {ErrorKind::kDeviceLost, "the device was lost"};
        default:
            return {ErrorKind::kSystem, "VkResult " + std::to_string(result)};
    }
}

}  // namespace

void require(VkResult result, const char* what) {
    if (result >= VK_SUCCESS) return;
    const auto [kind, cause] = meaningOf(result);
    throw Error(kind, std::string("Vulkan failed while ") + what + ": " + cause);
}

void requireLimit(std::uint64_t needed, std::uint64_t limit, const char* name) {
    if (needed <= limit) return;
    throw Error(ErrorKind::kUnsupported, "this device's " + std::string(name) + " is " + std::to_string(limit) +
                                             ", and " + std::to_string(needed) + " is needed");
}

PFN_vkVoidFunction instanceFunction(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance,
                                    const char* name) {
    return found<PFN_vkVoidFunction>(getInstanceProcAddr(instance, name), name);
}

VkFormatFeatureFlags Device::featuresOf(VkFormat format) const {
    VkFormatProperties properties{};
    SWARD_INSTANCE_FUNCTION(desc_, vkGetPhysicalDeviceFormatProperties)(desc_.physicalDevice, format, &properties);
    return properties.optimalTilingFeatures;
}

Device::Device(const DeviceDesc& desc) : desc_(desc) {
    if (desc.getInstanceProcAddr == nullptr || desc.instance == VK_NULL_HANDLE ||
        desc.physicalDevice == VK_NULL_HANDLE || desc.device == VK_NULL_HANDLE) {
        throw Error(ErrorKind::kBadInput, "DeviceDesc needs getInstanceProcAddr, instance, physicalDevice and device");
    }
    const auto getDeviceProcAddr = SWARD_INSTANCE_FUNCTION(desc, vkGetDeviceProcAddr);
    SWARD_INSTANCE_FUNCTION(desc, vkGetPhysicalDeviceProperties)(desc.physicalDevice, &properties_);
    VkPhysicalDeviceMemoryProperties memory{};
    SWARD_INSTANCE_FUNCTION(desc, vkGetPhysicalDeviceMemoryProperties)(desc.physicalDevice, &memory);
#define SWARD_LOAD(name) vk##name = found<PFN_vk##name>(getDeviceProcAddr(desc.device, "vk" #name), "vk" #name);
    SWARD_DEVICE_FUNCTIONS(SWARD_LOAD)
#undef SWARD_LOAD
    if (desc.allocator == nullptr) {
        ownAllocator_ = std::make_unique<DirectAllocator>(*this, memory);
        desc_.allocator = ownAllocator_.get();
    }
}

}  // namespace sward::gpu
