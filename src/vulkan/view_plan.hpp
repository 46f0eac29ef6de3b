// Settles how a view will work on a device: which rasterisers run, and how much room they get.
#pragma once

#include "gpu/device.hpp"
#include "sward/view.hpp"

namespace sward {

struct ViewPlan {
    /// Throws if the description is wrong or the device cannot meet it.
    ViewPlan(const gpu::Device& device, const ViewDesc& desc);

    Target target;
    Sampling sampling;
    bool usesCompute = false;
    bool usesHardware = false;
    float hardwareWidth = 0;
    std::uint32_t batchCapacity = 0;
    std::uint32_t largeCapacity = 0;
    std::uint32_t meshBatchLimit = 0;
    std::uint32_t triangleGroupLimit = 0;
    Tier shown;
    float smallestMesh;

    [[nodiscard]] std::uint32_t samples() const { return sampling == Sampling::kSingle ? 1 : 4; }
    [[nodiscard]] bool blends() const { return sampling == Sampling::kCoverage; }
    [[nodiscard]] bool shades() const { return target.output == Output::kColor; }
    /// The hardware needs four samples, and the host's target has only one.
    [[nodiscard]] bool hardwareInPrepare() const { return usesHardware && blends(); }
    [[nodiscard]] bool hardwareInDraw() const { return usesHardware && !blends(); }
    /// In a frame in which no blade is wider than `pixels`.
    [[nodiscard]] bool needsHardware(float pixels) const {
        return usesHardware && (!usesCompute || blends() || pixels > hardwareWidth);
    }
    [[nodiscard]] bool composites() const { return usesCompute || blends(); }
    [[nodiscard]] VkDeviceSize visibilityBytes() const;
    [[nodiscard]] VkDeviceSize shadedBytes() const;
};

}  // namespace sward
