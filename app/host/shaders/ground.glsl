// The terrain's colour: soil under Sward's canopy. A host's own terrain shader does the same.

#include "heights.glsl"

// Stones in some of the squares of a lattice, each a dome with a dark rim. It adds to soilGrain().
vec3 stones(uvec2 place, uvec2 wave, float footprint) {
    float shown = swardResolved(0.25 * kSwardWaveSpan / length(vec2(wave)), footprint);
    if (shown == 0.0) return vec3(0.0);
    SwardClump stone = swardClump(place, wave, 77u);
    float radius = 20.0 + 70.0 * swardClumpHeight(stone) * swardClumpHeight(stone);
    vec2 offset = vec2(stone.offset) * vec2(0.8 + 0.5 * swardClumpYaw(stone), 1.0) / radius;
    float edge = length(offset);
    if (!swardIsTuft(stone, 14000u) || edge > 1.5) return vec3(0.0);
    vec2 axis = normalize(vec2(wave));
    float inside = 1.0 - smoothstep(0.8, 1.0, edge);
    return shown * vec3(mix(0.9 * (edge - 1.5), 0.1 + 0.7 * swardClumpTint(stone), inside),
                        0.7 * inside * vec2(dot(offset, axis), offset.y * axis.x - offset.x * axis.y));
}

// Mottled earth: a brightness round 1, and a tilt of its normal.
vec3 soilGrain(uvec2 place, float footprint) {
    vec3 grain = vec3(1.0, 0.0, 0.0);
    uvec2 wave = uvec2(700u, 310u);
    for (float size = 1.3; size > 0.003 && swardResolved(size, footprint) > 0.0; size /= 2.24) {
        vec2 noise = (swardNoise(place, wave) - 0.5) * swardResolved(size, footprint);
        grain += vec3(0.3 * noise.x + 0.15 * noise.y, noise * 0.2) * (size < 0.03 ? 1.6 : 0.8);
        wave = swardFinerWave(wave);
    }
    return grain + stones(place, uvec2(9100u, 4300u), footprint) + stones(place, uvec2(11003u, 27011u), footprint);
}

uvec2 wallPlace(vec3 fromViewer, bool facesX) {
    uvec2 place = swardPlaceAt(fromViewer);
    return uvec2(facesX ? place.y : place.x, swardHeightUnits(swardFrame.viewerHeight + fromViewer.y));
}

// Near the camera, the shadows that blades really cast stand in for their mean.
float sunThroughGrass(vec3 position, float mean) {
    float weight = 1.0 - smoothstep(0.55, 0.95, length(position) / max(stage.grassShadowRadius, 1e-6));
    if (weight == 0.0) return mean;
    vec3 p = (stage.grassShadowFromRelative * vec4(position, 1.0)).xyz;
    vec2 size = vec2(textureSize(grassShadow, 0));
    vec2 texel = (0.5 * p.xy + 0.5) * size + 0.5;
    vec2 along = fract(texel);
    float lit = 0.0;
    // A 3 by 3 box that slides smoothly over 4 by 4 texels.
    for (int i = 0; i < 4; ++i) {
        vec2 side = vec2(i & 1, i >> 1);
        vec4 clear = step(textureGather(grassShadow, (floor(texel) + 2.0 * side - 1.0) / size), vec4(p.z));
        vec2 lower = mix(1.0 - along, vec2(1.0), side);
        vec2 upper = mix(vec2(1.0), along, side);
        lit += dot(clear, vec4(lower.x * upper.y, upper.x * upper.y, upper.x * lower.y, lower.x * lower.y));
    }
    return mix(mean, lit / 9.0, weight);
}

vec3 heightfieldNormal(vec3 position) {
    vec3 normal = terrainNormal(position);
    vec3 toEye = normalize(-position);
    if (dot(normal, toEye) >= 0.06) return normal;
    // On a crest the ground turns edge-on within one pixel, most of which shows the slope just before it.
    vec3 before = terrainNormal(position + toEye * (0.025 * length(position)));
    return normalize(
        mix(normal, before, step(dot(normal, toEye), dot(before, toEye)) * min(1.0 - dot(normal, toEye) / 0.06, 1.0)));
}

// From dark blue where a species does not grow to yellow where all of it does.
vec3 chartColor(vec3 fromViewer, vec3 normal, float footprint) {
    float growth = swardGrowthAt(stage.chartedSpecies - 1u, swardGroundAt(fromViewer, normal, footprint));
    vec3 color = mix(mix(vec3(0.015, 0.01, 0.07), vec3(0.01, 0.14, 0.14), min(2.0 * growth, 1.0)),
                     vec3(0.36, 0.32, 0.02), max(2.0 * growth - 1.0, 0.0));
    return color * (0.6 + 0.6 * max(dot(normal, swardFrame.sky.sunDirection), 0.0));
}

vec3 groundColor(vec3 position, vec3 normal) {
    SwardSky sky = swardFrame.sky;
    vec3 toEye = normalize(-position);
    vec3 fromViewer = position + stage.viewerFromRelative;
    float footprint = stage.pixelAngle * length(position) / max(dot(normal, toEye), 0.02);
    if (stage.chartedSpecies != 0u) return chartColor(fromViewer, normal, footprint);

    float sun = swardCloudLightAt(fromViewer) * swardShadowAt(fromViewer, normal);
    SwardCanopy grass = swardCanopy(fromViewer, normal, toEye, footprint, sun);
    vec3 color = grass.color;
    if (grass.cover < 0.999) {
        // Soil is filtered for the mean side of the pixel's footprint, or it would blur at low angles.
        vec3 size = abs(normal);
        uvec2 place = size.y > 0.5 ? swardPlaceAt(fromViewer) : wallPlace(fromViewer, size.x > size.z);
        vec3 grain = soilGrain(place, sqrt(footprint * stage.pixelAngle * length(position)));
        // Soil slides off steep ground, and leaves paler rock.
        float bare = smoothstep(0.75, 0.5, dot(normal, swardUpAt(swardFrame.up, fromViewer)));
        vec3 albedo = mix(stage.soilColor, stage.soilColor.r * vec3(1.05, 0.97, 0.85), bare);
        float facing = max(dot(normalize(normal + vec3(grain.y, 0.0, grain.z)), sky.sunDirection), 0.0);
        vec3 light = sky.sunColor * (facing * sun * sunThroughGrass(position, grass.groundSun)) +
                     sky.ambientColor * grass.groundSky;
        color += (1.0 - grass.cover) * albedo * max(grain.x, 0.2) * light;
    }
    return swardHaze(sky, color, -position);
}
