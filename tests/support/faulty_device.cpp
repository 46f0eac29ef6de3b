#include "support/faulty_device.hpp"

#include <map>
#include <string_view>
#include <tuple>

#include <vulkan/vulkan_core.h>

namespace sward::test {
namespace {

FaultyDevice* current = nullptr;

template <class Handle>
constexpr bool kIsCostly = std::is_same_v<Handle, VkPipeline> || std::is_same_v<Handle, VkShaderModule>;

}  // namespace

/// Each takes a Vulkan function, and gives one that does the same unless it is time to fail.
struct Interceptors {
    static VkResult verdict() {
        if (current->lost_) return VK_ERROR_DEVICE_LOST;
        if (!current->callsLeft_ || (*current->callsLeft_)-- > 0) return VK_SUCCESS;
        current->callsLeft_.reset();
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }

    template <auto real, class... Arguments>
    static VKAPI_ATTR VkResult VKAPI_CALL fallible(Arguments... arguments) {
        const VkResult result = verdict();
        return result == VK_SUCCESS ? real(arguments...) : result;
    }

    template <auto real, class... Arguments>
    static VKAPI_ATTR VkResult VKAPI_CALL losable(Arguments... arguments) {
        return current->lost_ ? VK_ERROR_DEVICE_LOST : real(arguments...);
    }

    template <auto real, class... Arguments>
    static VKAPI_ATTR VkResult VKAPI_CALL making(Arguments... arguments) {
        if (const VkResult result = verdict(); result != VK_SUCCESS) return result;
        ++current->alive_;
        auto* made = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
        using Handle = std::remove_pointer_t<decltype(made)>;
        if (!kIsCostly<Handle> || current->pipelines_ == Pipelines::kReal) return real(arguments...);
        *made = reinterpret_cast<Handle>(current);
        return VK_SUCCESS;
    }

    template <auto real, class Handle>
    static VKAPI_ATTR void VKAPI_CALL destroying(VkDevice device, Handle handle, const VkAllocationCallbacks* none) {
        --current->alive_;
        if (!kIsCostly<Handle> || current->pipelines_ == Pipelines::kReal) real(device, handle, none);
    }

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL deviceFunction(VkDevice device, const char* name) {
#define SWARD_WRAP(how, name) {#name, reinterpret_cast<PFN_vkVoidFunction>(static_cast<PFN_##name>(how<name>))}
#define SWARD_OWNED(Object) SWARD_WRAP(making, vkCreate##Object), SWARD_WRAP(destroying, vkDestroy##Object)
        static const std::map<std::string_view, PFN_vkVoidFunction> kWrapped{
            SWARD_OWNED(Buffer),
            SWARD_OWNED(DescriptorPool),
            SWARD_OWNED(DescriptorSetLayout),
            SWARD_OWNED(Framebuffer),
            SWARD_OWNED(Image),
            SWARD_OWNED(ImageView),
            SWARD_OWNED(PipelineLayout),
            SWARD_OWNED(QueryPool),
            SWARD_OWNED(RenderPass),
            SWARD_OWNED(Sampler),
            SWARD_OWNED(ShaderModule),
            SWARD_WRAP(making, vkCreateComputePipelines),
            SWARD_WRAP(making, vkCreateGraphicsPipelines),
            SWARD_WRAP(destroying, vkDestroyPipeline),
            SWARD_WRAP(making, vkAllocateMemory),
            SWARD_WRAP(destroying, vkFreeMemory),
            SWARD_WRAP(fallible, vkAllocateDescriptorSets),
            SWARD_WRAP(fallible, vkBindBufferMemory),
            SWARD_WRAP(fallible, vkBindImageMemory),
            SWARD_WRAP(fallible, vkMapMemory),
            SWARD_WRAP(losable, vkGetQueryPoolResults)};
        const auto wrapped = kWrapped.find(name);
        return wrapped == kWrapped.end() ? vkGetDeviceProcAddr(device, name) : wrapped->second;
    }

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instanceFunction(VkInstance instance, const char* name) {
        return std::string_view(name) == "vkGetDeviceProcAddr" ? reinterpret_cast<PFN_vkVoidFunction>(deviceFunction)
                                                               : vkGetInstanceProcAddr(instance, name);
    }
};

FaultyDevice::FaultyDevice(const DeviceDesc& real, Pipelines pipelines) : desc_(real), pipelines_(pipelines) {
    desc_.getInstanceProcAddr = Interceptors::instanceFunction;
    current = this;
}

FaultyDevice::~FaultyDevice() {
    current = nullptr;
}

}  // namespace sward::test
