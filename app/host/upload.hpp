// Makes a resource in device memory with some contents, and waits until shaders can read it.
#pragma once

#include "host/context.hpp"

namespace sward::app {

gpu::Buffer uploadBuffer(const Context& context, VkBufferUsageFlags usage, std::span<const std::byte> bytes);

gpu::Image uploadImage(const Context& context, VkExtent2D size, VkFormat format, std::span<const std::byte> bytes);

}  // namespace sward::app
