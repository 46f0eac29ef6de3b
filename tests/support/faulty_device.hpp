#pragma once

#include <cstdint>
#include <optional>

#include "sward/device.hpp"

namespace sward::test {

enum class Pipelines {
    kReal,
    kPretend,  ///< They and their shaders cost no time, and cannot be used.
};

/// Stands between Sward and Vulkan, fails the calls that it is told to, and counts what is alive. Only one may exist.
class FaultyDevice {
public:
    explicit FaultyDevice(const DeviceDesc& real, Pipelines pipelines = Pipelines::kReal);
    FaultyDevice(const FaultyDevice&) = delete;
    FaultyDevice& operator=(const FaultyDevice&) = delete;
    ~FaultyDevice();

    [[nodiscard]] const DeviceDesc& desc() const { return desc_; }

    /// Of the calls that can run out of memory, so many succeed, and then one fails.
    void failAfter(std::optional<std::uint32_t> calls) { callsLeft_ = calls; }
    /// Every call that can fail then does.
    void lose() { lost_ = true; }
    /// Objects and allocations.
    [[nodiscard]] std::int64_t alive() const { return alive_; }

private:
    friend struct Interceptors;

    DeviceDesc desc_;
    Pipelines pipelines_;
    std::optional<std::uint32_t> callsLeft_;
    bool lost_ = false;
    std::int64_t alive_ = 0;
};

}  // namespace sward::test
