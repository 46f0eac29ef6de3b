// Reads the canopy's table along a pixel's ray. That is slow, so the nearest fragment lends what it read to the rest.
#ifndef SWARD_RAY_TABLE_GLSL
#define SWARD_RAY_TABLE_GLSL

#include "posed.glsl"

const uint kTilePixels = kShadeTile.x * kShadeTile.y;
const uint kSharedPixels = kSamples == 1u ? 1u : kTilePixels;

// A fragment's place in its tile.
struct Turn {
    uint pixel;
    bool leads;  // It is the nearest there. A barrier comes between it and the rest.
};

// A look's means.
struct RayTable {
    SwardResponse mean;
    vec2 meanReaching;
};

shared uint lentLooks[kSharedPixels];
shared uint lentHalves[5][kSharedPixels];  // The table holds half floats too.

void clearLoan(uint pixel) {
    lentLooks[pixel] = ~0u;
}

RayTable tableAlong(Turn turn, Shading shading, vec3 toEye) {
    vec2 pairs[5];
    if (!turn.leads && lentLooks[turn.pixel] == shading.look) {
        for (uint i = 0u; i < 5u; ++i) pairs[i] = unpackHalf2x16(lentHalves[i][turn.pixel]);
        return RayTable(SwardResponse(vec4(pairs[0], pairs[1]), vec4(pairs[2], pairs[3])), pairs[4]);
    }
    vec2 direction = swardTableDirection(toEye);
    SwardResponse mean = swardMeanResponse(shading.look, direction, shading.pathIndex, shading.gust);
    vec2 reaching = vec2(1.0);
    if (swardLook(shading.look).shade > 0.0)
        reaching = max(swardTableField(shading.look, 2u, direction, shading.pathIndex, shading.gust).zw, 1e-3);
    if (kSamples > 1u && turn.leads) {
        pairs = vec2[](mean.sun.xy, mean.sun.zw, mean.sky.xy, mean.sky.zw, reaching);
        for (uint i = 0u; i < 5u; ++i) lentHalves[i][turn.pixel] = packHalf2x16(pairs[i]);
        lentLooks[turn.pixel] = shading.look;
    }
    return RayTable(mean, reaching);
}

#endif
