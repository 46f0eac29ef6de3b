// sward/surface.glsl for HLSL and Slang. In the pixel shader of a sward::HostShader:
//
//     #define SWARD_SET 1
//     #include "sward/surface.hlsl"
//
//     float4 main(SwardFragment fragment, out float depth : SV_Depth, out uint mask : SV_Coverage) : SV_Target {
//         SwardSurface surface = swardSurface(fragment, depth, mask);
//         return float4(myLighting(surface.position, surface.normal, surface.albedo), 1);
//     }
//
// In any other shader, bind View::hostSet(), and call swardLoadSurface() or swardLoadColor().
#ifndef SWARD_INCLUDE_SURFACE_HLSL
#define SWARD_INCLUDE_SURFACE_HLSL

#define SWARD_HLSL
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define ivec2 int2
#define uvec3 uint3
#define uvec4 uint4
#define uintBitsToFloat asfloat

#include "surface_type.glsl"

[[vk::binding(SWARD_RESULT_BINDING, SWARD_SET)]] cbuffer SwardResultBuffer {
    SwardResult swardResult;
};
[[vk::binding(SWARD_RESULT_IMAGE_BINDING, SWARD_SET)]] Texture2DArray<uint4> swardResultImage;

uint4 swardResultTexel(int2 pixel, uint layer) {
    return swardResultImage.Load(int4(pixel, layer, 0));
}

#include "surface_read.glsl"

#undef vec2
#undef vec3
#undef vec4
#undef ivec2
#undef uvec3
#undef uvec4
#undef uintBitsToFloat

struct SwardFragment {
    float4 position : SV_Position;
    [[vk::location(0)]] nointerpolation uint2 sampleAndMask : SWARD_SAMPLE;
};

// It discards the fragment where there is no plant.
SwardSurface swardSurface(SwardFragment fragment, out float depth, out uint mask) {
    SwardSurface surface;
    if (!swardLoadSurface(int2(fragment.position.xy), fragment.sampleAndMask.x, surface)) discard;
    depth = surface.depth;
    mask = fragment.sampleAndMask.y;
    return surface;
}

#endif
