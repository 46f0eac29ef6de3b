// What the baseline tells its shaders. This compiles as GLSL and as C++, after the library's shared code.

// Positions are metres from the middle of the baseline's region.
struct BaselineInstance {
    vec3 root;
    uint bits;
};

struct BaselineParams {
    mat4 clipFromLocal;
    SwardSky sky;
    vec3 eye;
    float windScale;  // One over the metres across the wind map.
    uvec2 originPlace;
    vec2 windCorner;
    SwardSpecies species[kSwardSpeciesSlots];
};

struct BaselineDraw {
    uint species;
    uint ribbon;
};

const uint kBaselineWindTexels = 1024u;
const uint kBaselineWindTile = 8u;

// A draw's first vertex is its level of detail times this. Level n has 4 >> n segments.
const uint kBaselineLevelStride = 16u;
const uint kBaselineFarLevel = 2u;
