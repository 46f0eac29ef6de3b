// Reads a view's result, as GLSL or as HLSL. The includer defines `swardResult`, and swardResultTexel() for a pixel of
// the viewport and a layer. A colour is one layer to a sample, and a surface two.
#ifndef SWARD_INCLUDE_SURFACE_READ_GLSL
#define SWARD_INCLUDE_SURFACE_READ_GLSL

float swardHostDepth(float nearness) {
    return (swardResult.flags & kSwardReversedDepth) != 0u ? nearness : 1.0 - nearness;
}

// From the field's axes to the host's, or back.
vec3 swardTurned(vec3 v) {
    return (swardResult.flags & kSwardZUp) != 0u ? v.xzy : v;
}

struct SwardColor {
    vec3 color;
    float coverage;  // Blend it over the picture by this. It is 0 where there is no plant.
    float depth;
};

// For Output::kColor and kDepth. `pixel` is in the host's target, and must be in the viewport.
SwardColor swardLoadColor(ivec2 pixel, uint sampleIndex) {
    uvec4 bits = swardResultTexel(pixel - swardResult.corner, sampleIndex);
    SwardColor result;
    result.color = swardUnpackColor(bits.x);
    result.coverage = swardResult.blends != 0u ? float(bits.y >> 24u) / 255.0 : float(min(bits.y, 1u));
    result.depth = swardHostDepth(swardNearnessOf(bits.y, swardResult.blends != 0u));
    return result;
}

// For Output::kSurface. Returns whether the sample has a plant.
bool swardLoadSurface(ivec2 pixel, uint sampleIndex, out SwardSurface surface) {
    pixel -= swardResult.corner;
    uvec4 a = swardResultTexel(pixel, 2u * sampleIndex);
    uvec4 b = swardResultTexel(pixel, 2u * sampleIndex + 1u);
    float nearness = uintBitsToFloat(a.x);
    vec2 screen = vec2(pixel) + swardSamplePosition((swardResult.flags & kSwardFourSamples) != 0u, sampleIndex);
    vec4 place = swardResult.viewerFromScreen[0] * screen.x + swardResult.viewerFromScreen[1] * screen.y +
                 swardResult.viewerFromScreen[2] * nearness + swardResult.viewerFromScreen[3];
    surface.fromViewer = place.xyz / place.w;
    surface.toEye = swardResult.eye.xyz - surface.fromViewer * swardResult.eye.w;
    surface.position = swardResult.viewerInHost.xyz + swardTurned(surface.fromViewer) * swardResult.viewerInHost.w;
    surface.depth = swardHostDepth(nearness);
    surface.motion = vec2(int(a.y << 16u) >> 16, int(a.y) >> 16) * (kSwardMotionLimit / 32767.0);

    vec2 folded = vec2(a.z & 0xffffu, a.z >> 16u) / 32767.0 - 1.0;
    float rise = 1.0 - abs(folded.x) - abs(folded.y);
    folded += vec2(folded.x > 0.0 ? 1.0 : -1.0, folded.y > 0.0 ? 1.0 : -1.0) * min(rise, 0.0);
    surface.normal = swardTurned(normalize(vec3(folded.x, rise, folded.y)));
    surface.albedo = swardUnpackColor(a.w);
    surface.sunResponse = swardUnpackColor(b.x);
    surface.skyResponse = swardUnpackColor(b.y);
    vec4 shares = vec4(uvec4(b.z, b.z >> 8u, b.z >> 16u, b.z >> 24u) & 255u) / 255.0;
    surface.roughness = shares.x;
    surface.translucency = shares.y;
    surface.occlusion = shares.z;
    surface.sunOcclusion = shares.w;
    surface.species = b.w >> 8u;
    surface.tier = b.w & 255u;
    return a.x != 0u;
}

#endif
