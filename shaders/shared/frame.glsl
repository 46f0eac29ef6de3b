// What all views of a frame and the host's own shaders are told.
#ifndef SWARD_FRAME_GLSL
#define SWARD_FRAME_GLSL

#include "local_wind.glsl"
#include "marks.glsl"
#include "sky.glsl"
#include "thinning.glsl"

const uint kSwardFrameBinding = 0u;
const uint kSwardSpeciesBinding = 1u;
const uint kSwardAtlasBinding = 2u;
const uint kSwardCanopyBinding = 3u;
const uint kSwardCloudBinding = 4u;
const uint kSwardShadowBinding = 5u;
const uint kSwardBookBinding = 6u;
const uint kSwardMarksBinding = 9u;  // One for each sheet, after those of result.glsl.

const uint kSwardViewerSlots = 4u;
const uint kSwardCascadeSlots = 4u;

// Moments: this frame, and the one before it.
const uint kSwardNow = 0u;
const uint kSwardBefore = 1u;

// Positions are metres from the frame's first viewer.
struct SwardFrame {
    SwardSky sky;
    SwardDetail detail;
    SwardSky earlierSky;
    vec4 viewers[2u * kSwardViewerSlots];  // Position and focal length: now, and then in the frame before.
    // To a cascade's texture coordinates and nearness to the sun, which runs from 0 to 1.
    mat4 shadowFromViewer[kSwardCascadeSlots];
    vec4 shadowTexels;  // The size of each cascade's texels.
    mat4 cloudFromViewer;
    vec4 area;  // Least x and z, then greatest.
    vec4 up;    // See swardUpAt().
    uvec2 viewerPlace;
    ivec2 viewerCell;
    vec2 viewerOnGround;  // From the ground's least corner.
    vec2 shadowNearness;  // A stored depth times x, plus y.
    uint viewerCount;
    uint cascadeCount;
    uint speciesCount;
    uint hasCloudTexture;
    float densityScale;
    float viewerHeight;
    float viewerAltitude;  // Along up, if that is a direction.
    uint showsCanopy;
    SwardMarks marks[2];  // For each moment, as these are.
    SwardLocalWind localWinds[2u * kSwardLocalWindSlots];
};

// `up` is a direction with a w of 0, or the centre of a planet with a w of 1.
SWARD_FN vec3 swardUpAt(vec4 up, vec3 position) {
    return up.w == 0.0f ? vec3(up) : normalize(position - vec3(up) + 1e-9f);
}

// The canopy's table holds the mean response of each look as it is seen from each direction. Along x is the azimuth
// from the sun's; along y the elevation, then the gust, then the field; along z the path, then the look.
const uint kSwardAzimuths = 24u;
const uint kSwardElevations = 9u;
const float kSwardElevationStep = kSwardTau / 28.0f;  // The second elevation is level, and the last straight up.
const uint kSwardGusts = 3u;
// Fields: SwardResponse::sun and ::sky, then the look's share of what is seen, its optical depth for a path of 1,
// and the means of lightReaching().
const uint kSwardTableFields = 3u;
// A path is how many times the canopy's thickness a ray crosses, times the paint. Each is twice the one before.
const uint kSwardPaths = 12u;
const float kSwardShortestPath = 0.25f;

// A blade's texture in the atlas: this many texels, then the mean of each row, then the mean as seen from afar.
const uvec2 kSwardTextureSize = uvec2(32u, 128u);
const uint kSwardTextureRowMeans = kSwardTextureSize.x * kSwardTextureSize.y;
const uint kSwardTextureMean = kSwardTextureRowMeans + kSwardTextureSize.y;

#endif
