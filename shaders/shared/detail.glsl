// Which blades of a thinned species are drawn. Each has a threshold from 0 to 1, its place among its cell's ranks.
#ifndef SWARD_DETAIL_GLSL
#define SWARD_DETAIL_GLSL

#include "cell.glsl"
#include "thinning.glsl"

// Blades whose thresholds are within this of the kept share are part of the way through shrinking.
SWARD_FN float shrinkBand(float kept) {
    return 0.15f * min(kept, 1.0f - kept);
}

// No blade with a higher threshold is drawn.
SWARD_FN float lastThreshold(float kept) {
    return kept + shrinkBand(kept);
}

// The ranks that hold every blade with a threshold below `threshold`, given the cell's highest rankLimit().
SWARD_FN uint ranksBelow(uint limit, float threshold) {
    return uint(ceil(float(limit) * threshold / float(1u << kRankBits)));
}

SWARD_FN uint batchesFor(uint items) {
    return (items + kBatchSize - 1u) / kBatchSize;
}

// The share of its width that a blade has. Over thresholds from 0 to 1, its mean is exactly `kept`.
SWARD_FN float presence(float kept, float threshold) {
    return clamp((lastThreshold(kept) - threshold) / max(2.0f * shrinkBand(kept), 1e-9f), 0.0f, 1.0f);
}

// The share of its own response that a blade keeps against the mean, given its species' true width in pixels and
// swardRangeFade(): as to its normal and tint, and as to its depth in the canopy.
SWARD_FN float normalResolved(float pixels, float fade, SwardDetail detail) {
    return mix(1.0f, clamp(0.55f * pixels - 0.1f, 0.0f, 1.0f) * fade, detail.filtering);
}

SWARD_FN float depthResolved(float pixels, float fade, SwardDetail detail) {
    return mix(1.0f, min(0.5f + 0.3f * pixels, 1.0f) * fade * fade, detail.filtering);
}

// The most that being high in the canopy brightens a filtered blade.
const float kMaxDepthGain = 4.0f;

// No part of a plant gets farther than this from its root, in any wind and even once straddling().
SWARD_FN float boundingRadius(SwardSpecies species, float widening) {
    return 1.15f * species.reach + species.widest * widening;
}

#endif
