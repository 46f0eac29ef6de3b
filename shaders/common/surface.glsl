// Works out the surface at a point that either rasteriser found.
//
// Detail that the samples cannot resolve would only sparkle. So as a blade narrows below a pixel, its response is
// drawn towards the mean that the canopy's table holds: first the part due to its normal, and then more gently the
// part due to its depth in the canopy. The mean brightness stays, and at the range a blade is the canopy's colour.
#ifndef SWARD_SURFACE_GLSL
#define SWARD_SURFACE_GLSL

#include "../shared/response.glsl"
#include "ray_table.glsl"

// Where a point of a segment is on its ribbon.
struct RibbonPoint {
    vec2 at;  // t, and across from -1 to 1.
    vec3 tangent;
    vec3 halfSide;  // From the middle to the edge where `at.y` is 1.
};

// The segment is flat, so the point's position says.
RibbonPoint pointOnRibbon(Ribbon ribbon, vec4 profile, uint segment, vec3 position) {
    float first = jointAt(ribbon, segment);
    float last = jointAt(ribbon, segment + 1u);
    vec3 tangent = ribbonTangent(ribbon, 0.5 * (first + last));
    vec3 along = tangent - ribbon.side * dot(tangent, ribbon.side);
    vec3 offset = position - ribbon.root - ribbonOffset(ribbon, first);
    float t = clamp(first + dot(offset, along) / (dot(along, along) + 1e-20), first, last);
    float width = mix(profileWidth(profile, first), profileWidth(profile, last), (t - first) / max(last - first, 1e-9));
    float across = dot(offset - tangent * (t - first), ribbon.side) / (ribbon.halfWidth * width + 1e-12);
    return RibbonPoint(vec2(t, clamp(across, -1.0, 1.0)), tangent, ribbon.side * (ribbon.halfWidth * width));
}

// The share of a pixel between the edges of a ribbon that has `point` at `screen`, whose w is 1 / `inverseW`.
float coverOfRibbon(RibbonPoint point, vec2 screen, float inverseW) {
    vec4 tangent = view.screenFromLocal * vec4(point.tangent, 0.0);
    vec4 side = view.screenFromLocal * vec4(point.halfSide, 0.0);
    vec2 along = normalize(tangent.xy - screen * tangent.w + 1e-20);
    vec2 across = vec2(-along.y, along.x);
    float halfWidth = dot(side.xy - screen * side.w, across) * inverseW;
    float middle = point.at.y * halfWidth + dot(0.5 - fract(screen), across);
    vec2 inside = clamp(0.5 + abs(halfWidth) + vec2(middle, -middle), 0.0, 1.0);
    // A thin ribbon misses every sample of some pixels, and makes up for them in those where it is found.
    return max(inside.x + inside.y - 1.0, clamp(0.32 - 0.4 * abs(halfWidth), 0.0, 0.25));
}

vec3 textureRow(uint first, uint row, float across, float sharpness) {
    float x = clamp((0.5 + 0.5 * across) * float(kSwardTextureSize.x) - 0.5, 0.0, float(kSwardTextureSize.x) - 1.001);
    uint texel = first + row * kSwardTextureSize.x + uint(x);
    return mix(swardTexel(first + kSwardTextureRowMeans + row),
               mix(swardTexel(texel), swardTexel(texel + 1u), fract(x)), sharpness);
}

// The image's top row is the tip.
vec3 bladeTexture(uint first, vec2 at, float pixels, float resolved) {
    float y = clamp((1.0 - at.x) * float(kSwardTextureSize.y) - 0.5, 0.0, float(kSwardTextureSize.y) - 1.001);
    float sharpness = smoothstep(2.0, 12.0, pixels);
    vec3 near =
        mix(textureRow(first, uint(y), at.y, sharpness), textureRow(first, uint(y) + 1u, at.y, sharpness), fract(y));
    return mix(swardTexel(first + kSwardTextureMean), near, resolved);
}

// Breaks the mean sunlight at a point into the bars of light and shade that other blades would cast. It keeps the mean.
float dappled(float sunlight, vec3 root, vec3 offset, float amount) {
    uvec2 seed = uvec2(ivec2(root.xz * kSwardUnitsPerMetre + 0.5 + 1024.0 * 1024.0)) * 0x10000u;
    vec3 sun = swardFrame.sky.sunDirection;
    vec2 shadow = vec2(dot(offset.xz, vec2(-sun.z, sun.x)) * 3.0, offset.y + 0.5 * offset.x);
    float noise = swardNoise(seed + uvec2(ivec2(shadow * kSwardUnitsPerMetre)), uvec2(21001u, 9000u)).x;
    return sunlight + clamp(5.0 * noise - 2.5, -1.0, 1.0) * (0.8 * amount * min(sunlight, 1.0 - sunlight));
}

// A fragment's ray, and what is found out on the way to its surface.
struct Ray {
    Turn turn;
    vec2 screen;
    float inverseW;
    float cover;    // With coverage, a leading blade's coverOfRibbon(). Otherwise it is left alone.
    vec2 detail;    // The blades' width in pixels, and normalResolved().
    vec2 reaching;  // Its lightReaching().
};

SwardResponse filtered(SwardResponse own, vec2 reaching, RayTable table, float paint, float ofNormal, float ofDepth) {
    vec2 gain = mix(swardOpened(table.meanReaching, paint),
                    min(reaching, kMaxDepthGain * swardOpened(table.meanReaching, paint)), ofDepth) /
                table.meanReaching;
    SwardResponse mean = swardScaled(table.mean, gain);
    return SwardResponse(mix(mean.sun, own.sun, ofNormal), mix(mean.sky, own.sky, ofNormal));
}

// For a point `t` of the way, and `rise` metres, along a plant.
SwardResponse respondInCanopy(inout Ray ray, SwardSpecies species, SwardLook look, Shading shading, vec3 root,
                              vec3 position, vec3 normal, float t, float rise) {
    vec3 toEye = normalize(towardsEye(position));
    SwardSight sight = sightOf(position, position);
    float pixels = look.meanWidth * sight.pixelsPerMetre;
    float fade = swardRangeFade(species.range, sight.metres, swardFrame.detail);
    ray.detail = vec2(pixels, normalResolved(pixels, fade, swardFrame.detail));

    // Where a map makes plants short, the canopy's top is as much lower.
    if (species.heightMap != 0u) look.stature.y /= swardHeightScale(species, root + view.viewerFromLocal);
    vec2 reaching = swardOpened(lightReaching(swardFrame.sky, look, rise), shading.paint);
    vec2 ownReaching = reaching;
    if (look.shade > 0.0 && pixels > 1.5)
        ownReaching.x = dappled(reaching.x, root, position - root, min(0.4 * pixels - 0.6, 1.0));
    ray.reaching = ownReaching;
    SwardResponse response = respond(swardFrame.sky, look, t, normal, toEye, ownReaching);
    if (ray.detail.y == 1.0) return response;
    return filtered(response, reaching, tableAlong(ray.turn, shading, toEye), shading.paint, ray.detail.y,
                    depthResolved(pixels, fade, swardFrame.detail));
}

// It leaves out what says which plant this is and how it moves, and what only a host needs.
SwardSurface surfaceOf(SwardLook look, SwardResponse response, SwardColors colors, vec3 position, vec3 normal, float t,
                       vec2 reaching, float sunlight) {
    SwardSurface surface;
    surface.fromViewer = position + view.viewerFromLocal;
    surface.toEye = towardsEye(position);
    surface.normal = normal;
    surface.albedo = mix(colors.root, colors.tip, tipShare(look, t));
    surface.roughness = 1.0 - 0.6 * sqrt(look.sheen);
    surface.translucency = look.translucency;
    surface.sunOcclusion = reaching.x;
    surface.occlusion = reaching.y;
    SwardColoredResponse colored = swardColored(swardFrame.sky, response, colors, normalize(surface.toEye));
    surface.sunResponse = colored.sun * sunlight;
    surface.skyResponse = colored.sky;
    return surface;
}

// On the segments that are drawn, and not on the curve.
vec3 drawnPoint(Ribbon ribbon, vec4 profile, vec2 at) {
    uint joint = min(uint(at.x * ribbon.segments), segmentCount(ribbon) - 1u);
    vec2 ends = vec2(jointAt(ribbon, joint), jointAt(ribbon, joint + 1u));
    ribbon = straddling(ribbon);
    return mix(ribbonPoint(ribbon, profile, ends.x, at.y), ribbonPoint(ribbon, profile, ends.y, at.y),
               (at.x - ends.x) / max(ends.y - ends.x, 1e-9));
}

SwardSurface bladeSurface(inout Ray ray, uint fragment, vec3 position) {
    Posed blade = unpackBlade(posed[fragmentBlade(fragment)]);
    Shading shading = blade.shading;
    SwardLook look = swardLook(shading.look);
    SwardSpecies species = swardSpecies[shading.look / kSwardLooksEach];
    RibbonPoint point = pointOnRibbon(straddling(blade.ribbon), look.profile, fragmentSegment(fragment), position);
    if (kBlends && ray.turn.leads && ray.cover < 1.0) ray.cover = coverOfRibbon(point, ray.screen, ray.inverseW);
    vec2 at = point.at;
    vec3 normal = roundedNormal(look, blade.ribbon, at.x, at.y, normalize(towardsEye(position)));
    SwardResponse response = respondInCanopy(ray, species, look, shading, blade.ribbon.root, position, normal, at.x,
                                             riseAlong(ribbonLength(blade.ribbon), at.x) / blade.shorn);

    SwardColors colors = swardColors(look, shading.tone, shading.brightness);
    if (look.texture != 0u) colors = swardTinted(colors, bladeTexture(look.texture, at, ray.detail.x, ray.detail.y));
    if (species.colorMap != 0u && look.palette == 0u)
        colors = swardTinted(colors, swardMapColor(species.colorMap, blade.ribbon.root + view.viewerFromLocal));
    SwardSurface surface = surfaceOf(look, response, colors, position, normal, at.x, ray.reaching, shading.sunlight);
    surface.species = shading.look / kSwardLooksEach;
    surface.tier = kSwardBladeTier;
    vec3 moved = vec3(0.0);
    if (kMoves) {
        Ribbon earlier = unpackBlade(posed[view.batchCapacity * kBatchSize + fragmentBlade(fragment)]).ribbon;
        // Packing loses a side's sign.
        if (dot(earlier.side, blade.ribbon.side) < 0.0) earlier.side = -earlier.side;
        moved = drawnPoint(blade.ribbon, look.profile, at) - drawnPoint(earlier, look.profile, at);
    }
    surface.motion = motionOf(position, moved);
    return surface;
}

#endif
