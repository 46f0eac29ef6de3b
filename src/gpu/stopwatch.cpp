#include "gpu/stopwatch.hpp"

namespace sward::gpu {

Stopwatch::Stopwatch(const Device& device, std::uint32_t marks) : device_(&device), marks_(marks) {
    if (device.limits().timestampComputeAndGraphics == VK_FALSE) return;
    const VkQueryPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = marks};
    pool_ = device.create(device.vkCreateQueryPool, device.vkDestroyQueryPool, info, "creating a query pool");
}

void Stopwatch::reset(const Commands& commands) const {
    if (pool_.get() != VK_NULL_HANDLE) device_->vkCmdResetQueryPool(commands.get(), pool_.get(), 0, marks_);
}

void Stopwatch::mark(const Commands& commands, std::uint32_t mark) const {
    if (pool_.get() == VK_NULL_HANDLE) return;
    device_->vkCmdWriteTimestamp(commands.get(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_.get(), mark);
}

double Stopwatch::between(std::uint32_t first, std::uint32_t second) const {
    const auto read = [&](std::uint32_t mark, std::uint64_t& ticks) {
        return pool_.get() != VK_NULL_HANDLE &&
               device_->vkGetQueryPoolResults(device_->handle(), pool_.get(), mark, 1, sizeof ticks, &ticks,
                                              sizeof ticks, VK_QUERY_RESULT_64_BIT) == VK_SUCCESS;
    };
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    if (!read(first, start) || !read(second, end) || end < start) return 0;
    return static_cast<double>(end - start) * device_->limits().timestampPeriod * 1e-6;
}

}  // namespace sward::gpu
