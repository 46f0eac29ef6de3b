#include "host/instance.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <vector>

#include "gpu/device.hpp"
#include "sward/error.hpp"

namespace sward::app {
namespace {

[[noreturn]] void noDriver() {
    throw Error(ErrorKind::kUnsupported,
                "no Vulkan 1.3 driver was found: install your GPU's driver, or mesa-vulkan-drivers to draw on the CPU");
}

/// Higher is better.
int rankOf(VkPhysicalDeviceType type) {
    constexpr std::array kOrder{VK_PHYSICAL_DEVICE_TYPE_OTHER, VK_PHYSICAL_DEVICE_TYPE_CPU,
                                VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU};
    return static_cast<int>(std::ranges::find(kOrder, type) - kOrder.begin());
}

template <class Function>
Function extension(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

}  // namespace

Instance::Instance(Validation validation, std::vector<const char*> extensions) {
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "sward", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
    const std::array layers{"VK_LAYER_KHRONOS_validation"};
    if (validation == Validation::kOn) {
        info.pNext = &features;
        info.enabledLayerCount = layers.size();
        info.ppEnabledLayerNames = layers.data();
        extensions.insert(extensions.end(),
                          {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
    }
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();
    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) noDriver();
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        throw Error(ErrorKind::kUnsupported,
                    "Vulkan's validation layer was not found: install vulkan-validationlayers");
    }
    gpu::require(result, "creating an instance");
    if (validation == Validation::kOff) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = this};
    gpu::require(extension<PFN_vkCreateDebugUtilsMessengerEXT>(instance_, "vkCreateDebugUtilsMessengerEXT")(
                     instance_, &messenger, nullptr, &messenger_),
                 "creating a debug messenger");
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        extension<PFN_vkDestroyDebugUtilsMessengerEXT>(instance_, "vkDestroyDebugUtilsMessengerEXT")(
            instance_, messenger_, nullptr);
    }
    vkDestroyInstance(instance_, nullptr);
    if (messages_.empty()) return;
    // A destructor cannot throw, and a message about tearing down must still fail the run.
    std::cerr << "sward: Vulkan validation reported:" << messages_ << '\n';
    std::_Exit(1);
}

VkBool32 Instance::report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/, VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                          const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
    auto& instance = *static_cast<Instance*>(self);
    const std::scoped_lock lock(instance.mutex_);
    instance.messages_.append("\n").append(data->pMessage);
    return VK_FALSE;
}

void Instance::checkMessages() {
    const std::scoped_lock lock(mutex_);
    if (!messages_.empty())
        throw Error(ErrorKind::kSystem, "Vulkan validation reported:" + std::exchange(messages_, {}));
}

VkPhysicalDevice Instance::pickDevice(const std::string& name) const {
    std::uint32_t count = 0;
    if (vkEnumeratePhysicalDevices(instance_, &count, nullptr) != VK_SUCCESS) noDriver();
    std::vector<VkPhysicalDevice> devices(count);
    gpu::require(vkEnumeratePhysicalDevices(instance_, &count, devices.data()), "listing devices");

    VkPhysicalDevice best = VK_NULL_HANDLE;
    int bestRank = -1;
    std::string names;
    for (VkPhysicalDevice device : devices) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(device, &properties);
        if (properties.apiVersion < VK_API_VERSION_1_3) continue;
        const std::string_view deviceName = properties.deviceName;
        names.append(names.empty() ? "" : "; ").append(deviceName);
        if (!deviceName.contains(name) || rankOf(properties.deviceType) <= bestRank) continue;
        best = device;
        bestRank = rankOf(properties.deviceType);
    }
    if (names.empty()) noDriver();
    if (best == VK_NULL_HANDLE)
        throw Error(ErrorKind::kBadInput, "--device \"" + name + "\" matches none of: " + names);
    return best;
}

}  // namespace sward::app
