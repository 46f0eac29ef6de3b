// For a host that lights Sward's plants itself. In the fragment shader of a sward::HostShader:
//
//     #define SWARD_SET 1  // After the host's own sets.
//     #include "sward/surface.glsl"
//
//     void main() {
//         SwardSurface surface = swardSurface();
//         color = vec4(myLighting(surface.position, surface.normal, surface.albedo), 1.0);
//     }
//
// In any other shader, define SWARD_READ_ONLY first, bind View::hostSet(), and call swardLoadSurface() or
// swardLoadColor(). swardLitColor() is Sward's own lighting.
#ifndef SWARD_INCLUDE_SURFACE_GLSL
#define SWARD_INCLUDE_SURFACE_GLSL

#include "lighting.glsl"

layout(set = SWARD_SET, binding = SWARD_RESULT_BINDING) uniform SwardResultBuffer {
    SwardResult swardResult;
};
layout(set = SWARD_SET, binding = SWARD_RESULT_IMAGE_BINDING) uniform usampler2DArray swardResultImage;

uvec4 swardResultTexel(ivec2 pixel, uint layer) {
    return texelFetch(swardResultImage, ivec3(pixel, layer), 0);
}

#include "surface_read.glsl"

#ifndef SWARD_READ_ONLY
// Which of Sward's samples this fragment is for, and the target's samples that it goes to.
layout(location = 0) flat in uvec2 swardSample;

// It writes the fragment's depth and sample mask, and discards it where there is no plant.
SwardSurface swardSurface() {
    SwardSurface surface;
    if (!swardLoadSurface(ivec2(gl_FragCoord.xy), swardSample.x, surface)) discard;
    gl_FragDepth = surface.depth;
    gl_SampleMask[0] = int(swardSample.y);
    return surface;
}

// The same for Output::kColor.
SwardColor swardColor() {
    SwardColor result = swardLoadColor(ivec2(gl_FragCoord.xy), swardSample.x);
    if (result.coverage == 0.0) discard;
    gl_FragDepth = result.depth;
    gl_SampleMask[0] = int(swardSample.y);
    return result;
}
#endif

#endif
