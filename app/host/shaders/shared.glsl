// What the program's host tells its shaders. This compiles as GLSL and as C++.
#ifndef SWARD_HOST_SHARED_GLSL
#define SWARD_HOST_SHARED_GLSL

// Set 0 is the scenery's, set 1 the stage's, and set 2 Sward's.
const uint kHeightsBinding = 0u;
const uint kHolesBinding = 1u;
const uint kVoidsBinding = 2u;

const uint kStageBinding = 0u;
const uint kDepthBinding = 1u;
const uint kColorBinding = 2u;
const uint kGrassShadowBinding = 3u;
const uint kBackdropBinding = 4u;
const uint kPixelsBinding = 5u;

const uint kChannelDepthBinding = 0u;
const uint kChannelsBinding = 1u;

const float kSkyDepth = 1e10f;
const float kSkyDistance = 24.0f;  // As a power of two.

const uint kStageTile = 8u;

// A terrain node is this many squares across, with a skirt of one more all round to hide cracks.
const uint kNodeSquares = 32u;
const uint kNodeVertices = kNodeSquares + 3u;

const uint kHouseVertices = 5u * 36u;

const uint kBodySquares = 15u;  // Across a side. It is odd.
const uint kBodyVertices = 36u * kBodySquares * kBodySquares;

// Positions are relative to the camera.
struct StageParams {
    mat4 relativeFromClip;
    mat4 grassShadowFromRelative;  // To the clip space of the map that the grass is drawn into.
    vec3 soilColor;
    float judgedRange;        // See Pixel::srgb.
    vec3 viewerFromRelative;  // Add it to get a position for Sward's includes.
    float pixelAngle;
    vec2 cameraSample;  // Where the camera is in the heightmap.
    vec2 spacing;
    uint shrink;  // The target's pixels across one of the picture's.
    uint samples;
    float grassShadowRadius;  // 0 if there is no such map.
    uint smoothsOutlines;
    uint groundIsMesh;
    uint chartedSpecies;  // From 1. The ground shows how thickly it grows.
    uvec2 unused1;
};

struct TerrainNode {
    mat4 clipFromRelative;
    vec3 corner;  // Of the node's first sample, at height 0.
    uint stride;
    uvec2 first;
    vec2 spacing;
};

struct HouseDraw {
    mat4 clipFromRelative;
    vec3 position;
    float yaw;  // Radians.
    vec3 size;
};

struct BodyDraw {
    mat4 clipFromRelative;
    vec3 centre;
    float radius;
    vec3 along;
    float halfAlong;
    vec3 up;
    float halfUp;
    vec3 color;
    float halfAcross;
};

struct ChannelParams {
    mat4 relativeFromClip;
    mat4 earlierFromRelative;  // To the last frame's clip space.
};

struct PixelChannels {
    vec3 normal;
    float depth;  // Metres along the camera's axis.
    vec2 motion;
    float species;  // This and the tier are as in SwardSurface, or -1 and 0 where there is no plant.
    float tier;
};

// One pixel of a finished picture.
struct Pixel {
    uint srgb;       // Red, green and blue bytes, then 255 if it shows grass, or ground within judgedRange.
    uint redGreen;   // Linear, as half floats.
    uint blueCover;  // With the share of the pixel that blades and houses cover.
    float nearness;  // The depth of its first sample.
};

#endif
