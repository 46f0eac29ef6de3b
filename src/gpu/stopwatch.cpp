#include "gpu/stopwatch.hpp"

namespace sward::gpu {

Stopwatch::Stopwatch(const Device& device, std::uint32_t marks) : device_(&device), marks_(marks) {
    if (device.limits().timestampComputeAndGraphics == VK_FALSE) return;
    // After a multiview pass has ended, lavapipe 26 still writes a query for each of its views.
    constexpr std::uint32_t kSpare = 32;
    const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = marks + kSpare};
    pool_ = device.create(device.vkCreateQueryPool, device.vkDestroyQueryPool, info, "creating a query pool");
}

void Stopwatch::reset(const Commands& commands) const {
    if (pool_.get() != VK_NULL_HANDLE) device_->vkCmdResetQueryPool(commands.get(), pool_.get(), 0, marks_);
}

void Stopwatch::mark(const Commands& commands, std::uint32_t mark) const {
    if (pool_.get() == VK_NULL_HANDLE) return;
    device_->vkCmdWriteTimestamp(commands.get(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_.get(), mark);
}

Laps Stopwatch::read() const {
    Laps laps{.tickMs = device_->limits().timestampPeriod * 1e-6};
    if (pool_.get() == VK_NULL_HANDLE) return laps;
    const VkResult result = device_->vkGetQueryPoolResults(
        device_->handle(), pool_.get(), 0, marks_, sizeof laps.stamps, laps.stamps.data(), sizeof(Laps::Stamp),
        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT);
    require(result, "reading timestamps");
    return laps;
}

double Laps::between(std::uint32_t first, std::uint32_t second) const {
    const Stamp& start = stamps.at(first);
    const Stamp& end = stamps.at(second);
    if (start.available == 0 || end.available == 0 || end.ticks < start.ticks) return 0;
    return static_cast<double>(end.ticks - start.ticks) * tickMs;
}

double Laps::upTo(std::uint32_t mark) const {
    std::uint32_t before = mark - 1;
    while (before > 0 && stamps.at(before).available == 0) --before;
    return between(before, mark);
}

}  // namespace sward::gpu
