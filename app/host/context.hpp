#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gpu/commands.hpp"

namespace sward::app {

struct ContextDesc {
    std::string deviceName;  ///< Part of the name of the device to use. Empty: the most capable.
    bool validate = false;   ///< Runs the validation layer, with synchronization checks. Any message is an error.
    Features allowed{.int64Atomics = true, .sampleRateShading = true};
    bool forBaseline = false;  ///< Enables multi-draw and exact counts of samples, where the device has them.
    /// The instance extensions that a window needs. With any, the device can make swapchains.
    std::vector<const char*> windowExtensions;
};

/// Milliseconds that one submission took.
struct Timing {
    double recordMs = 0;
    double wallMs = 0;  ///< From submitting it to its end.
    double gpuMs = 0;

    Timing operator+(const Timing& other) const {
        return {recordMs + other.recordMs, wallMs + other.wallMs, gpuMs + other.gpuMs};
    }
};

/// The program's own Vulkan instance, device, queue and pipeline cache.
class Context {
public:
    explicit Context(const ContextDesc& desc);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    [[nodiscard]] const DeviceDesc& deviceDesc() const;
    [[nodiscard]] const gpu::Device& device() const;
    [[nodiscard]] VkQueue queue() const;
    [[nodiscard]] std::uint32_t queueFamily() const;
    [[nodiscard]] bool hasMultiDraw() const;
    [[nodiscard]] bool countsSamples() const;
    [[nodiscard]] bool isCpu() const { return device().properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    /// The time that means something on this device: a software driver's timestamps miss work that it puts off.
    [[nodiscard]] double msOf(const Timing& timing) const { return isCpu() ? timing.wallMs : timing.gpuMs; }

    /// Records commands, submits them and waits.
    Timing run(const std::function<void(const gpu::Commands&)>& record) const;  // NOLINT(modernize-use-nodiscard)

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sward::app
