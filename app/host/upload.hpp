// Makes a resource in device memory with some contents, and waits until shaders can read it.
#pragma once

#include "host/context.hpp"

namespace sward::app {

gpu::Buffer uploadBuffer(const Context& context, VkBufferUsageFlags usage, std::span<const std::byte> bytes);

/// With more than one level, texels are four bytes, and each level follows the last.
gpu::Image uploadImage(const Context& context, VkExtent2D size, VkFormat format, std::span<const std::byte> bytes,
                       std::uint32_t levels = 1);

}  // namespace sward::app
