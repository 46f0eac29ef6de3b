// For the host's shaders: what trails and lasting marks have done to the plants at a point of ground.
#ifndef SWARD_INCLUDE_WEAR_GLSL
#define SWARD_INCLUDE_WEAR_GLSL

#include "sky.glsl"

layout(set = SWARD_SET, binding = kSwardMarksBinding + kSwardTrailSheet) readonly buffer SwardTrailBuffer {
    uvec2 swardTrailPairs[];
};
layout(set = SWARD_SET, binding = kSwardMarksBinding + kSwardLastingSheet) readonly buffer SwardLastingBuffer {
    uvec2 swardLastingPairs[];
};

// In C++ it is pointers to those two.
struct SwardMarkPairs {
    uint unused;
};

uvec2 swardMarkPair(SwardMarkPairs pairs, uint sheet, uint index) {
    return sheet == kSwardTrailSheet ? swardTrailPairs[index] : swardLastingPairs[index];
}

#include "../../shared/wear.glsl"

// `moment` is kSwardNow or kSwardBefore. The plants are `height` tall, and stand up again in `recovery` seconds.
SwardWear swardWearAt(uint moment, vec3 position, float height, float recovery) {
    SwardMarks marks = swardFrame.marks[moment];
    if (!swardHasMarks(marks)) return kSwardUnworn;
    vec2 inCell = vec2(swardFrame.viewerPlace & 0xffffu) / kSwardUnitsPerMetre;
    vec3 at = position + vec3(inCell.x, swardFrame.viewerHeight, inCell.y);
    ivec3 metres = ivec3(floor(at)) + 4 * ivec3(swardFrame.viewerCell.x, 0, swardFrame.viewerCell.y);
    return swardWearOf(SwardMarkPairs(0u), marks, SwardMarkPoint(metres, at - floor(at)),
                       swardUpAt(swardFrame.up, position), height, recovery);
}

#endif
