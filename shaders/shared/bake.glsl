// What the CPU tells the pass that fills the canopy's table.
#ifndef SWARD_BAKE_GLSL
#define SWARD_BAKE_GLSL

const uint kBakeSet = 1u;
const uint kBakeTableBinding = 0u;
const uint kBakeDepthsBinding = 1u;
const uint kBakeCompanyBinding = 2u;

// Slices of a species' reach.
const uint kBakeHeights = 64u;

const uint kBakeDepths = 0u;
const uint kBakeTable = 1u;

struct BakeStep {
    uint stage;
    uint look;
    uint mostRounds;  // The plants that each thread bends for the level directions.
};

#endif
