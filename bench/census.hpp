// Figures of a frame that are the same on every device.
#pragma once

#include "baseline.hpp"

namespace sward::app {

struct Workload {
    std::uint64_t triangles = 0;
    std::uint64_t samplesCovered = 0;  ///< Hidden ones too.
    /// For Sward, distinct segments and triangles in each pixel. For the baseline, samples that pass the depth test.
    std::uint64_t samplesShaded = 0;
    std::uint64_t bytesMoved = 0;  ///< If no cache saved any access to blades or samples.
    std::uint64_t leastBytes = 0;  ///< If each pass read and wrote each of them once at most. 0 for the baseline.
};

/// Draws one more frame, with a view that counts.
ViewStats takeCensus(Stage& stage, const Shot& shot);

/// Of a view that has such a census.
Workload workloadOf(const ViewStats& census, const ViewDesc& view);

/// Draws two more frames. It leaves the samples at 0 on a device that cannot count them.
Workload workloadOf(const Context& context, Stage& stage, Baseline& baseline, const Shot& shot);

}  // namespace sward::app
