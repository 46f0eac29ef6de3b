// What the program's host tells its shaders. This compiles as GLSL and as C++.
#ifndef SWARD_HOST_SHARED_GLSL
#define SWARD_HOST_SHARED_GLSL

const uint kStageBinding = 0u;
const uint kHeightsBinding = 1u;
const uint kDepthBinding = 2u;
const uint kColorBinding = 3u;
const uint kBackdropBinding = 4u;
const uint kPixelsBinding = 5u;

const uint kStageTile = 8u;

// A terrain node is this many squares across, with a skirt of one more all round to hide cracks.
const uint kNodeSquares = 32u;
const uint kNodeVertices = kNodeSquares + 3u;

// Positions are relative to the camera.
struct StageParams {
    mat4 relativeFromClip;
    vec3 sunDirection;
    float hazeDensity;
    vec3 sunColor;
    float judgedRange;  // See Pixel::judged.
    vec3 ambientColor;
    uint shrink;  // The target's pixels across one of the picture's.
    vec3 hazeColor;
    uint samples;
    vec3 soilColor;
    float unused;
    vec2 cameraSample;  // Where the camera is in the heightmap.
    vec2 spacing;
};

struct TerrainNode {
    mat4 clipFromRelative;
    vec3 corner;  // Of the node's first sample, at height 0.
    uint stride;
    uvec2 first;
    vec2 spacing;
};

// One pixel of a finished picture.
struct Pixel {
    uint srgb;      // Red, green and blue bytes, then `judged`: 255 where there is grass, or ground within judgedRange.
    uint redGreen;  // Linear, as half floats.
    uint blueCover;  // With the share of the pixel that grass covers.
    float nearness;  // The depth of its first sample.
};

#endif
