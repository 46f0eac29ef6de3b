// How many of a species' plants are drawn at a distance, and how wide.
#ifndef SWARD_THINNING_GLSL
#define SWARD_THINNING_GLSL

#include "species.glsl"

// Past this, widened blades would read as boards, and the canopy makes up the cover instead.
const float kSwardMaxWidening = 24.0f;

// See sward::Detail.
struct SwardDetail {
    float thinWidth;
    float curveError;
    float fade;
    float filtering;
};

// How the viewers see a point: the largest scale and the least distance of any of them.
struct SwardSight {
    float pixelsPerMetre;
    float metres;
};

const SwardSight kSwardUnseen = {0.0f, 1e30f};

SWARD_FN SwardSight swardWithViewer(SwardSight sight, float focalLength, float metres) {
    SwardSight result = {max(sight.pixelsPerMetre, focalLength / max(metres, 0.01f)),
                         min(sight.metres, max(metres, 0.01f))};
    return result;
}

// From 1 near the viewer to 0 at the range.
SWARD_FN float swardRangeFade(float range, float metres, SwardDetail detail) {
    return smoothstep(0.0f, detail.fade * range, range - metres);
}

struct SwardThinning {
    float kept;      // The share of plants that is drawn.
    float widening;  // What their width is multiplied by, to cover as much as all of them would until they fade.
};

// `budget` is 1 unless there is too little room, and then thins the far side first.
SWARD_FN SwardThinning swardThinning(SwardSpecies species, SwardSight sight, SwardDetail detail, float budget) {
    float pixels = max(species.looks[kSwardBladeLook].meanWidth, species.headSize.y) * sight.pixelsPerMetre;
    // Sparse plants would show as specks if they were widened as early as a mass of blades can be, and a mass can
    // bear to widen faster than it recedes.
    float share =
        min(pixels * mix(3.0f, 1.0f, species.crowding) * budget / max(detail.thinWidth, budget < 1.0f ? 0.01f : 1e-9f),
            1.0f);
    if (share < 1.0f) share = pow(share, 1.0f + 0.35f * species.crowding);
    float fade = swardRangeFade(species.range * min(8.0f * sqrt(budget), 1.0f), sight.metres, detail);
    SwardThinning result = {share * fade, min(1.0f / share, kSwardMaxWidening)};
    return result;
}

#endif
