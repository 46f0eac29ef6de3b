// The visibility buffer holds 64 bits a sample: nearness above a fragment, or 0 where there is no grass.
//
// Four samples that lie one under another share a 32-byte sector: the four of a pixel, or with one sample a pixel,
// four pixels. A "band" is a row of sectors. Blades are mostly upright, so four lanes that walk a blade together
// cost the memory system one atomic operation and not four.
#ifndef SWARD_VISIBILITY_GLSL
#define SWARD_VISIBILITY_GLSL

#include "view.glsl"

const uint kSectorSamples = 4u;
const uint kBandRows = kSectorSamples / kSamples;

uint sectorIndex(uint x, uint band) {
    return band * view.size.x + x;
}

#endif
