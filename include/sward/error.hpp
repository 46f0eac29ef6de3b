#pragma once

#include <stdexcept>
#include <string>

namespace sward {

enum class ErrorKind {
    kBadInput,     ///< A value, a file or the order of calls is wrong.
    kUnsupported,  ///< The device cannot do what was asked.
    kSystem,       ///< Vulkan or the operating system failed.
    kOutOfMemory,  ///< Vulkan, or the host's allocator, has too little. The call may be tried again.
    kDeviceLost,   ///< Destroy the views and the renderer, and make them again on a new device.
};

/// What every Sward call throws. `what()` names the cause.
class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
    [[nodiscard]] ErrorKind kind() const { return kind_; }

private:
    ErrorKind kind_;
};

}  // namespace sward
