// Settles how a view will work on a device: which rasterisers run, and how much room they get.
#pragma once

#include "gpu/device.hpp"
#include "sward/view.hpp"

namespace sward {

/// The pieces of large segments that there is room for.
std::uint32_t largeCapacityFor(VkExtent2D size);

/// Which rasterisers run in one frame.
struct Split {
    float hardwareWidth = 0;  ///< As `ViewParams` has it.

    [[nodiscard]] bool usesCompute() const { return hardwareWidth > 0; }
    [[nodiscard]] bool usesHardware() const;
};

struct ViewPlan {
    /// Throws if the description is wrong or the device cannot meet it.
    ViewPlan(const gpu::Device& device, const ViewDesc& desc);

    Target target;  ///< With its samples filled in.
    Sampling sampling;
    Delivery delivery;
    Tier shown;
    float smallestMesh;
    DebugView debug;
    bool moves;     ///< Plants are also posed as they were a frame ago.
    bool occludes;  ///< The host's depth culls.
    bool counts;
    bool usesCompute = false;  ///< This and the next: in any frame.
    bool usesHardware = false;
    std::uint32_t sweeps;                ///< Of the compute rasteriser.
    std::optional<float> hardwareWidth;  ///< As `ViewParams` has it. Unset: it is tuned.
    std::uint32_t batchCapacity = 0;
    std::uint32_t meshBatchLimit = 0;
    std::uint32_t triangleGroupLimit = 0;

    [[nodiscard]] std::uint32_t samples() const { return sampling == Sampling::kSingle ? 1 : 4; }
    [[nodiscard]] bool blends() const { return sampling == Sampling::kCoverage; }
    [[nodiscard]] bool shades() const { return target.output != Output::kDepth; }
    [[nodiscard]] VkDeviceSize visibilityBytes(VkExtent2D size) const;
    [[nodiscard]] VkDeviceSize bytesForBlade() const;
    [[nodiscard]] VkDeviceSize bytesForMesh() const;
};

}  // namespace sward
