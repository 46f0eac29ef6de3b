#pragma once

#include <memory>

#include "sward/device.hpp"
#include "sward/field.hpp"

namespace sward {

/// `Field::scatter` on the GPU, with the same plants in the same order. It works in bounded steps:
///
///     while (!scatter.done()) { scatter.record(commands); /* submit and wait */ scatter.collect(sink); }
class GpuScatter {
public:
    /// `field` must outlive this and not change meanwhile.
    GpuScatter(const DeviceDesc& device, const Field& field, const Region& region);
    GpuScatter(GpuScatter&&) noexcept;
    GpuScatter& operator=(GpuScatter&&) noexcept;
    ~GpuScatter();

    [[nodiscard]] bool done() const;

    /// Records the next step, outside a render pass.
    void record(VkCommandBuffer commands);

    /// Hands over the plants of the step that was recorded last. The GPU must have finished it.
    void collect(const PlantSink& sink);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace sward
