// A view's result, as its image holds it. Unlike the rest of this folder, this file also compiles as HLSL.
#ifndef SWARD_RESULT_GLSL
#define SWARD_RESULT_GLSL

#ifdef SWARD_HLSL
#define SWARD_CONST static const
#else
#define SWARD_CONST const
#endif

// They are among those of frame.glsl.
#define SWARD_RESULT_BINDING 7
#define SWARD_RESULT_IMAGE_BINDING 8

// As sward::Tier.
SWARD_CONST uint kSwardPatchTier = 1u;
SWARD_CONST uint kSwardBladeTier = 2u;
SWARD_CONST uint kSwardScatteredTier = 8u;
SWARD_CONST uint kSwardApartTier = 16u;
SWARD_CONST uint kSwardPlacedTier = 32u;

// The most that a motion vector can be, in pixels.
SWARD_CONST float kSwardMotionLimit = 1024.0f;

// "Screen" is x and y in pixels from the viewport's corner, and z as nearness: 1 at the near plane and 0 at the far.
struct SwardResult {
    vec4 viewerFromScreen[4];  // The columns of a matrix, to the field's metres from the first viewer.
    vec4 eye;                  // In those: a position and 1, or for an orthographic view the way to it and 0.
    vec4 viewerInHost;         // From the view's origin, with the host's units in a metre.
    ivec2 corner;              // Of the viewport, in the target.
    uint blends;               // 1 for Sampling::kCoverage.
    uint flags;
};

SWARD_CONST uint kSwardReversedDepth = 1u;
SWARD_CONST uint kSwardZUp = 2u;
SWARD_CONST uint kSwardFourSamples = 4u;

#endif
