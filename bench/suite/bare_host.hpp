// Times the library as hosts call it, with no terrain or sky round it.
#pragma once

#include "suite/suite.hpp"

namespace sward::app {

/// Each is the median frame from a scene's first camera, at 1920×1080 with four samples unless it says otherwise.
Timing timeThroughCpp(const Suite& suite, const Scene& scene);
Timing timeThroughC(const Suite& suite, const std::string& scene);
/// Two views 64 mm apart, from one update.
Timing timeStereo(const Suite& suite, const Scene& scene);
/// A depth map of 2048 texels across 24 m round the camera, seen from the sun.
Timing timeCascade(const Suite& suite, const Scene& scene, Delivery delivery);

/// Milliseconds, with a warm pipeline cache.
struct StartUp {
    double renderer = 0;
    double view = 0;
    double frame = 0;  ///< From recording the first to its end.

    [[nodiscard]] double total() const { return renderer + view + frame; }
};

StartUp timeStartUp(const Suite& suite, const Scene& scene);

}  // namespace sward::app
