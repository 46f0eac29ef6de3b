#pragma once

#include <vulkan/vulkan_core.h>

#include <mutex>
#include <string>
#include <vector>

namespace sward::app {

enum class Validation { kOff, kOn };

class Instance {
public:
    Instance(Validation validation, std::vector<const char*> extensions);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    [[nodiscard]] VkInstance get() const { return instance_; }

    /// The most capable Vulkan 1.3 device whose name holds `name`.
    [[nodiscard]] VkPhysicalDevice pickDevice(const std::string& name) const;

    /// Throws if validation has reported anything since the last call.
    void checkMessages();

private:
    static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT,
                                                 VkDebugUtilsMessageTypeFlagsEXT,
                                                 const VkDebugUtilsMessengerCallbackDataEXT* data, void* self);

    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    std::mutex mutex_;
    std::string messages_;
};

}  // namespace sward::app
