#include "host/context.hpp"

#include <vector>

#include "gpu/stopwatch.hpp"
#include "host/instance.hpp"
#include "host/stopwatch.hpp"
#include "sward/error.hpp"

namespace sward::app {
namespace {

std::uint32_t drawingFamily(VkPhysicalDevice device) {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (std::uint32_t i = 0; i < count; ++i) {
        if ((families[i].queueFlags & kNeeded) == kNeeded) return i;
    }
    throw Error(ErrorKind::kUnsupported, "the Vulkan device has no queue for both graphics and compute");
}

}  // namespace

/// A logical device with the features that the description allows and the hardware has.
struct LogicalDevice {
    LogicalDevice(const Instance& instance, const ContextDesc& wanted)
        : desc{vkGetInstanceProcAddr, instance.get(), instance.pickDevice(wanted.deviceName)},
          family(drawingFamily(desc.physicalDevice)) {
        VkPhysicalDeviceFeatures has{};
        vkGetPhysicalDeviceFeatures(desc.physicalDevice, &has);
        multiDraw = wanted.forBaseline && has.multiDrawIndirect == VK_TRUE && has.drawIndirectFirstInstance == VK_TRUE;
        countsSamples = wanted.forBaseline && has.occlusionQueryPrecise == VK_TRUE;
        // Every Vulkan 1.3 device has these two.
        VkPhysicalDeviceVulkan13Features vulkan13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                  .dynamicRendering = VK_TRUE};
        VkPhysicalDeviceVulkan11Features vulkan11{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &vulkan13, .multiview = VK_TRUE};
        VkPhysicalDeviceVulkan12Features vulkan12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                                  .pNext = &vulkan11};
        VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &vulkan12};
        features.features.multiDrawIndirect = features.features.drawIndirectFirstInstance =
            static_cast<VkBool32>(multiDraw);
        features.features.occlusionQueryPrecise = static_cast<VkBool32>(countsSamples);
        desc.enabled = enableFeatures(vkGetInstanceProcAddr, desc.instance, desc.physicalDevice, features.features,
                                      wanted.allowed.int64Atomics ? &vulkan12 : nullptr);
        desc.enabled.sampleRateShading = desc.enabled.sampleRateShading && wanted.allowed.sampleRateShading;
        features.features.sampleRateShading = static_cast<VkBool32>(desc.enabled.sampleRateShading);
        const float priority = 1;
        const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = family,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
        const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
        const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &features,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queues,
                                      .enabledExtensionCount = wanted.windowExtensions.empty() ? 0U : 1U,
                                      .ppEnabledExtensionNames = &swapchain};
        gpu::require(vkCreateDevice(desc.physicalDevice, &info, nullptr, &desc.device), "creating a device");
        vkGetDeviceQueue(desc.device, family, 0, &queue);
        // Without one, pipelines are only slower to make.
        const VkPipelineCacheCreateInfo cache{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
        if (vkCreatePipelineCache(desc.device, &cache, nullptr, &desc.pipelineCache) != VK_SUCCESS)
            desc.pipelineCache = VK_NULL_HANDLE;
    }
    LogicalDevice(const LogicalDevice&) = delete;
    LogicalDevice& operator=(const LogicalDevice&) = delete;
    ~LogicalDevice() {
        vkDestroyPipelineCache(desc.device, desc.pipelineCache, nullptr);
        vkDestroyDevice(desc.device, nullptr);
    }

    DeviceDesc desc;
    std::uint32_t family;
    VkQueue queue = VK_NULL_HANDLE;
    bool multiDraw = false;
    bool countsSamples = false;
};

struct Context::State {
    explicit State(const ContextDesc& desc)
        : instance(desc.validate ? Validation::kOn : Validation::kOff, desc.windowExtensions),
          logical(instance, desc),
          device(logical.desc),
          stopwatch(device, 2) {
        const VkCommandPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .queueFamilyIndex = logical.family};
        pool = device.create(vkCreateCommandPool, vkDestroyCommandPool, info, "creating a command pool");
        const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = pool.get(),
                                              .commandBufferCount = 1};
        gpu::require(vkAllocateCommandBuffers(device.handle(), &one, &commands), "allocating a command buffer");
    }

    Instance instance;
    LogicalDevice logical;
    gpu::Device device;
    gpu::Stopwatch stopwatch;
    gpu::Owned<VkCommandPool> pool;
    VkCommandBuffer commands = VK_NULL_HANDLE;
};

Context::Context(const ContextDesc& desc) : state_(std::make_unique<State>(desc)) {}
Context::~Context() = default;

const DeviceDesc& Context::deviceDesc() const {
    return state_->logical.desc;
}

const gpu::Device& Context::device() const {
    return state_->device;
}

VkQueue Context::queue() const {
    return state_->logical.queue;
}

std::uint32_t Context::queueFamily() const {
    return state_->logical.family;
}

bool Context::hasMultiDraw() const {
    return state_->logical.multiDraw;
}

bool Context::countsSamples() const {
    return state_->logical.countsSamples;
}

Timing Context::run(const std::function<void(const gpu::Commands&)>& record) const {
    State& s = *state_;
    gpu::require(vkResetCommandPool(s.device.handle(), s.pool.get(), 0), "resetting commands");
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    gpu::require(vkBeginCommandBuffer(s.commands, &begin), "beginning commands");
    const gpu::Commands commands(s.device, s.commands);
    s.stopwatch.reset(commands);
    s.stopwatch.mark(commands, 0);
    Timing timing;
    Stopwatch watch;
    record(commands);
    timing.recordMs = watch.lap();
    s.stopwatch.mark(commands, 1);
    gpu::require(vkEndCommandBuffer(s.commands), "ending commands");

    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &s.commands};
    watch.lap();
    gpu::require(vkQueueSubmit(s.logical.queue, 1, &submit, VK_NULL_HANDLE), "submitting commands");
    gpu::require(vkQueueWaitIdle(s.logical.queue), "waiting for the GPU");
    timing.wallMs = watch.lap();
    timing.gpuMs = s.stopwatch.read().upTo(1);
    s.instance.checkMessages();
    return timing;
}

}  // namespace sward::app
