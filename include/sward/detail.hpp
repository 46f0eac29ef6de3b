#pragma once

namespace sward {

enum class Quality { kLow, kMedium, kHigh, kUltra };

/// How much error may be traded for time. Pixels are as the nearest viewer sees them. The defaults are `kHigh`.
struct Detail {
    float thinWidth = 0.85f;  ///< Where blades get narrower than this, fewer and wider ones stand in. 0: never.
    float curveError = 0.3f;  ///< How far segments may stray from a wide blade's curve; a thin one's, 4 times as far.
    float rangeScale = 1;     ///< Multiplies every species' range.
    float fade = 0.35f;       ///< The last share of the range, over which blades give way to the canopy.
    float filtering = 1;      ///< How far the shading and sway of blades narrower than a pixel are smoothed, 0 to 1.
    /// Leaves out the low parts of blades that lie behind this optical depth of unbroken grass, which lets through
    /// exp(-depth) of them. 0: never.
    float veilDepth = 5;

    static constexpr Detail of(Quality quality) {
        switch (quality) {
            case Quality::kLow:
                return {.thinWidth = 1.8f, .curveError = 0.9f, .rangeScale = 0.45f, .veilDepth = 4};
            case Quality::kMedium:
                return {.thinWidth = 1.3f, .curveError = 0.5f, .rangeScale = 0.7f, .veilDepth = 4};
            case Quality::kUltra:
                return {.thinWidth = 0.5f, .curveError = 0.15f, .rangeScale = 1.3f, .veilDepth = 7};
            default:
                return {};
        }
    }

    /// One sample a pixel cannot tell blades that are narrower than a pixel from fewer, wider ones.
    [[nodiscard]] constexpr Detail forOneSample() const {
        Detail coarser = *this;
        coarser.thinWidth *= 1.7f;
        return coarser;
    }
};

}  // namespace sward
