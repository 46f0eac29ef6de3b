// Where each species may grow, and the clearings where none does, as they are stored.
#ifndef SWARD_RULEBOOK_GLSL
#define SWARD_RULEBOOK_GLSL

#include "integer.glsl"
#include "species.glsl"

// A cell is 2^16 units of 1/16,384 m across.
const uint kSwardCellUnits = 65536u;
const float kSwardCellSize = 4.0f;

// A slope is a gradient with this many bits of fraction. Anything past 88 degrees counts as the steepest.
const uint kSwardSlopeBits = 10u;
const uint kSwardSteepest = 30u << kSwardSlopeBits;

const uint kSwardCurvePoints = 16u;
const uint kSwardClasses = 48u;
// Each species' list is its curve's points, each a value in the low half and its density in the high, then its classes.
const uint kSwardListWords = kSwardCurvePoints + kSwardClasses;

struct SwardRules {
    uvec2 clumpWave;
    uint clumpSalt;
    uint tuftShare;  // See swardIsTuft().
    uvec2 patchWave;
    uint patchSalt;
    uint patchEdge;  // The noise's rise over which a patch fills in, or 0 for no patches,
    int patchStart;  // and its value where one starts.
    uint altitudeFade;
    ivec2 altitude;      // Least and greatest, in units.
    uvec2 slopeSquared;  // Least and greatest.
    uint list;           // Its first word among the lists.
    uint curvePoints;    // 0 for a straight line.
    uint classCount;
    uint unused;
};

// What a node is: a box round others, the box round one clearing's, or a leaf, which is one straight edge.
const uint kSwardBox = 0u;
const uint kSwardShape = 1u;
const uint kSwardStroke = 2u;
const uint kSwardPolygonEdge = 3u;

// A node of a tree of boxes, in depth-first order.
struct SwardClearingNode {
    ivec2 lowCell;  // The cells that it can affect, both ends included.
    ivec2 highCell;
    uvec2 start;      // A place.
    ivec2 direction;  // With 30 bits of fraction.
    ivec2 heights;    // The ground that it affects.
    int extent;       // Along the direction.
    int rise;         // Along z.
    uint radius;
    uint softness;
    uint kind;
    uint next;  // The node after all of its own. The root's is the number of nodes.
};

#endif
