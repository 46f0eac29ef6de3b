// How many of a species' blades are drawn at a distance, and how wide.
#ifndef SWARD_DETAIL_GLSL
#define SWARD_DETAIL_GLSL

#include "cell.glsl"
#include "species.glsl"

// Past this, widened blades would read as boards, and cover is given up instead.
const float kMaxWidening = 24.0f;

// The last share of the range, over which blades leave.
const float kRangeFade = 0.1f;

// How the viewers see a point: the largest scale and the least distance of any of them.
struct Sight {
    float pixelsPerMetre;
    float metres;
};

const Sight kUnseen = {0.0f, 1e30f};

SWARD_FN Sight withViewer(Sight sight, float focalLength, float metres) {
    Sight result = {max(sight.pixelsPerMetre, focalLength / max(metres, 0.01f)), min(sight.metres, max(metres, 0.01f))};
    return result;
}

struct Thinning {
    float kept;      // The share of blades that is drawn.
    float widening;  // What their width is multiplied by to cover as much as all of them would.
};

// `thinWidth` is Detail::thinWidth. `budget` is 1 unless there is too little room, and then thins the far side first.
SWARD_FN Thinning thinning(SpeciesParams species, Sight sight, float thinWidth, float budget) {
    float pixels = 0.5f * (species.width.x + species.width.y) * sight.pixelsPerMetre;
    float share = min(pixels * budget / max(thinWidth, budget < 1.0f ? 0.01f : 1e-9f), 1.0f);
    float range = species.range * min(8.0f * sqrt(budget), 1.0f);
    float fade = clamp((range - sight.metres) / (kRangeFade * range), 0.0f, 1.0f);
    Thinning result = {share * fade, min(1.0f / share, kMaxWidening)};
    return result;
}

// Blades whose thresholds are within this of the kept share are part of the way through shrinking.
SWARD_FN float shrinkBand(float kept) {
    return 0.25f * min(kept, 1.0f - kept);
}

// No blade with a higher threshold is drawn.
SWARD_FN float lastThreshold(float kept) {
    return kept + shrinkBand(kept);
}

// The batches that hold every blade with a threshold below `threshold`, given the cell's highest rankLimit().
SWARD_FN uint batchesBelow(uint limit, float threshold) {
    return uint(ceil(float(limit) * threshold / float(kBatchSize << kRankBits)));
}

// The share of its width that a blade has. Over thresholds from 0 to 1, its mean is exactly `kept`.
SWARD_FN float presence(float kept, float threshold) {
    return clamp((lastThreshold(kept) - threshold) / max(2.0f * shrinkBand(kept), 1e-9f), 0.0f, 1.0f);
}

// No part of a plant gets farther than this from its root, in any wind.
SWARD_FN float boundingRadius(SpeciesParams species, float widening) {
    return species.reach + 0.75f * species.width.y * widening;
}

#endif
