// For the host's terrain shader: the grass that is not drawn as blades, and the shade that grass puts on the ground.
//
//     #define SWARD_SET 1  // Where Renderer::hostSet() is bound.
//     #include "sward/canopy.glsl"
//
//     float sun = swardCloudLightAt(position) * swardShadowAt(position, normal);
//     SwardCanopy grass = swardCanopy(position, normal, normalize(toEye), footprint, sun);
//     vec3 light = sunlight * sun * grass.groundSun + skylight * grass.groundSky;
//     vec3 color = grass.color + (1.0 - grass.cover) * albedo * light;
//
// Grass is treated as a cloud of leaves that light crosses by Beer's law (Ross, "The Radiation Regime and
// Architecture of Plant Stands", 1981), with the leaves' area and response measured from the species' own blades.
#ifndef SWARD_INCLUDE_CANOPY_GLSL
#define SWARD_INCLUDE_CANOPY_GLSL

#include "growth.glsl"

struct SwardCanopy {
    vec3 color;       // Already multiplied by the cover, and not yet hazed.
    float cover;      // The share of the ground that it hides.
    float groundSun;  // The share of sunlight that reaches the ground through all the grass, drawn or not,
    float groundSky;  // and of skylight.
};

// What all species share at a point of ground.
struct SwardSpot {
    vec3 position;
    uvec2 place;
    vec3 normal;
    vec3 toEye;
    float footprint;
    float sunlight;
    vec2 direction;  // In the table.
    float paint;     // The most of any species.
    float gust;
    vec2 patches;
    SwardWear wear;
};

// The marks on the thickest species at a point, averaged along the `footprint` that a pixel covers.
struct SwardGroundWear {
    SwardWear wear;
    uint species;
    float leafArea;
};

SwardGroundWear swardGroundWear(SwardGround ground, vec3 normal, vec3 toEye) {
    SwardGroundWear found = SwardGroundWear(kSwardUnworn, 0u, 0.0);
    if (!swardHasMarks(swardFrame.marks[kSwardNow])) return found;
    for (uint i = 0u; i < swardFrame.speciesCount; ++i) {
        float area = swardSpecies[i].recovery > 0.0 ? swardSpecies[i].leafArea * swardGrowthAt(i, ground) : 0.0;
        if (area > found.leafArea) found.species = i;
        found.leafArea = max(found.leafArea, area);
    }
    if (found.leafArea == 0.0) return found;
    vec3 stride = normalize(toEye - normal * dot(toEye, normal) + vec3(1e-6, 0.0, 0.0)) * ground.footprint;
    float taps = clamp(ceil(ground.footprint * kSwardMarkSamples * 0.5), 1.0, 4.0);
    for (float tap = 0.0; tap < taps; ++tap) {
        SwardWear one = swardSpeciesWear(kSwardNow, swardSpecies[found.species],
                                         ground.position + stride * ((tap + 0.5) / taps - 0.5));
        SwardWear mean = found.wear;
        float share = 1.0 / (tap + 1.0);
        found.wear = SwardWear(mix(mean.lean, one.lean, share), mix(mean.pressed, one.pressed, share),
                               mix(mean.shorn, one.shorn, share), mix(mean.scorch, one.scorch, share));
    }
    return found;
}

// The share of its height that a species has left there.
float swardLeftOf(SwardGroundWear ground, uint index) {
    if (ground.wear.shorn == 1.0 || swardSpecies[index].recovery == 0.0) return 1.0;
    return min(ground.wear.shorn *
                   max(swardSpecies[ground.species].height.y / swardSpecies[index].height.y, ground.wear.shorn),
               1.0);
}

// The colours of a look in one clump, or over all clumps once they are too small to see.
SwardColors swardMeanColors(SwardSpecies species, SwardLook look, SwardSpot spot, SwardClump clump, float resolved) {
    // Plants lean across a clump's border and blur it.
    float distinct = resolved * max(1.3 - dot(vec2(clump.offset), vec2(clump.offset)) / 20000.0, 0.0);
    float brightness = swardBrightness(species, 0.5, mix(0.5, swardClumpTint(clump), distinct), spot.patches);
    // Tall clumps stand in more light.
    brightness *= 1.0 + (swardClumpHeight(clump) - 0.5) * (0.6 * distinct * species.clumping * min(look.shade, 1.0));
    brightness *= swardWornBrightness(spot.wear, spot.toEye);
    SwardColors colors = swardColors(
        look, look.palette == 0u ? swardWornTone(spot.wear, species.dryness * spot.patches.x) : swardClumpColor(clump),
        brightness);
    if (look.palette > 0u) {
        vec3 mean = (look.colors[0] + look.colors[1] + look.colors[2] + look.colors[3]).rgb / float(look.palette);
        colors.tip = mix(mean * brightness, colors.tip, resolved);
    }
    vec3 pattern = look.texture == 0u ? vec3(1.0) : swardTexel(look.texture + kSwardTextureMean);
    if (species.colorMap != 0u && look.palette == 0u) pattern *= swardMapColor(species.colorMap, spot.position);
    return swardTinted(colors, pattern);
}

// Sums over the looks that are not drawn as blades.
struct SwardUndrawn {
    vec3 color;
    float weight;
    float depth;  // Optical, for a path of 1.
};

void swardAddUndrawn(inout SwardUndrawn sum, uint index, float amount, SwardSpot spot) {
    SwardSpecies species = swardSpecies[index];
    float clumpSize = kSwardWaveSpan / length(vec2(species.clumpWave));
    float resolved = swardResolved(clumpSize, spot.footprint);
    SwardClump clump = SwardClump(ivec2(0), 0u);
    if (resolved > 0.0) clump = swardClump(spot.place, species.clumpWave, species.clumpSalt);
    // From a low angle a ray passes several clumps on its way down, and a mass of plants hides the gaps between them.
    float sine = max(dot(spot.normal, spot.toEye), 1e-3);
    float run = 2.0 * species.crowding * species.standing * sqrt(max(1.0 - sine * sine, 0.0)) / sine;
    amount *= mix(1.0, swardIsTuft(clump, species.tuftShare) ? float(kSwardAllClumps) / float(species.tuftShare) : 0.0,
                  swardResolved(clumpSize, spot.footprint + run));
    float pathIndex = swardPathIndex(spot.paint, species.evenness, spot.normal, spot.toEye);

    for (uint look = index * kSwardLooksEach; look <= index * kSwardLooksEach + min(species.headRibbons, 1u); ++look) {
        if (look % kSwardLooksEach == kSwardHeadLook)
            amount *= smoothstep(0.6, 1.0, spot.wear.shorn - spot.wear.scorch);
        vec4 seen = swardTableField(look, 2u, spot.direction, pathIndex, spot.gust);
        SwardResponse response = swardMeanResponse(look, spot.direction, pathIndex, spot.gust);
        response = swardScaled(response, swardOpened(max(seen.zw, 1e-3), spot.paint) / max(seen.zw, 1e-3));
        float sunlight = spot.sunlight * swardSlopeLight(swardFrame.sky, swardLook(look), spot.normal);
        SwardColors colors = swardMeanColors(species, swardLook(look), spot, clump, resolved);
        sum.color += swardLight(swardFrame.sky, response, colors, spot.toEye, sunlight) * (amount * seen.x);
        sum.weight += amount * seen.x;
        sum.depth += amount * seen.y;
    }
}

// The share of its height that a species loses in a gust.
float swardFlattening(SwardSpecies species, float gust) {
    vec2 push = swardPush(swardFrame.sky, gust, vec2(0.5)) * species.compliance;
    return 1.0 - inversesqrt(1.0 + 1.2 * dot(push, push));
}

// From a low angle, grass that stands `rise` metres higher in the lulls hides the gusts behind it.
float swardSeenGust(uvec2 place, float sine, float footprint, float rise) {
    float size = kSwardWaveSpan / length(vec2(swardFrame.sky.gustWave));
    float gust = mix(0.5, swardGust(swardFrame.sky, place), swardResolved(size, footprint));
    return gust / (1.0 + rise / (size * max(sine, 1e-4)));
}

// Optional, for the terrain's vertex shader: how far to raise a vertex so that far crests stand as high as their grass
// would. `spacing` is the distance to the farthest vertex that shares a triangle with it.
float swardCanopyLift(vec3 position, vec3 normal, float spacing) {
    SwardSight sight = swardSightOf(position - spacing * vec3(0.7, 0.0, 0.7), position + spacing * vec3(0.7, 0.0, 0.7));
    SwardGround ground = swardGroundAt(position, normal, spacing);
    SwardWear wear = swardGroundWear(ground, normal, normal).wear;
    float lift = 0.0;
    for (uint i = 0u; i < swardFrame.speciesCount; ++i) {
        SwardSpecies species = swardSpecies[i];
        float undrawn = 1.0 - swardRangeFade(species.range, sight.metres, swardFrame.detail);
        float solid = 1.0 - exp(-4.0 * species.leafArea * swardGrowthAt(i, ground));
        lift = max(lift, undrawn * solid * species.standing * swardHeightScale(species, position) *
                             (1.0 - swardFlattening(species, 0.3)));
    }
    return lift * wear.shorn * float(swardFrame.showsCanopy);
}

// Lays clippings, matted leaves and soot on the ground under the grass.
SwardCanopy swardLittered(SwardCanopy canopy, SwardGroundWear ground, SwardGround at, vec3 normal, vec3 toEye,
                          float sunlight) {
    SwardWear wear = ground.wear;
    if (!swardIsWorn(wear)) return canopy;
    SwardSpecies species = swardSpecies[ground.species];
    float grain = 1.0 + (swardNoise(at.place, uvec2(41003u, 18013u)).x - 0.5) * swardResolved(0.02, at.footprint) +
                  (swardNoise(at.place, uvec2(2609u, 4201u)).x - 0.5) * 0.6 * swardResolved(0.2, at.footprint);
    SwardColors colors = swardColors(species.looks[kSwardBladeLook], swardWornTone(wear, 0.25), grain);
    float soot = smoothstep(0.35, 0.85, wear.scorch);
    vec3 albedo =
        mix(0.4 * (colors.root + colors.tip) * swardWornBrightness(wear, toEye), vec3(0.022 * grain * grain), soot);
    SwardSky sky = swardFrame.sky;
    vec3 light = sky.sunColor * (max(dot(normal, sky.sunDirection), 0.0) * sunlight * canopy.groundSun) +
                 sky.ambientColor * canopy.groundSky;
    float share = (1.0 - canopy.cover) * max(0.85 * max(1.0 - wear.shorn, wear.pressed) * min(ground.leafArea, 1.0),
                                             0.95 * soot * min(4.0 * ground.leafArea, 1.0));
    canopy.color += albedo * light * share;
    canopy.cover += share;
    return canopy;
}

// `position` is a point of the ground in metres from the frame's first viewer, and `normal` and `toEye` are of unit
// length. `footprint` is the longest side, in metres, of the ground that the pixel covers. `sunlight` is the share of
// the sun that clouds and the host's shadows leave.
SwardCanopy swardCanopy(vec3 position, vec3 normal, vec3 toEye, float footprint, float sunlight) {
    SwardSight sight = swardSightOf(position, position);
    SwardGround ground = swardGroundAt(position, normal, footprint);
    vec2 towardsSun = swardTableDirection(swardFrame.sky.sunDirection);
    SwardGroundWear worn = swardGroundWear(ground, normal, toEye);
    float mostPaint = 0.0;
    float sunDepth = 0.0;
    float skyDepth = 0.0;
    float lullRise = 0.0;
    uint present = 0u;  // A bit for each species that grows here.
    bool allDrawn = true;
    for (uint i = 0u; i < swardFrame.speciesCount; ++i) {
        float paint = swardGrowthAt(i, ground) * swardLeftOf(worn, i);
        if (paint == 0.0) continue;
        present |= 1u << i;
        mostPaint = max(mostPaint, paint);
        lullRise =
            max(lullRise, swardSpecies[i].crowding * swardSpecies[i].standing * swardFlattening(swardSpecies[i], 1.0));
        float shading = paint * swardSpecies[i].groundShade;
        sunDepth += shading * swardTableField(i * kSwardLooksEach, 2u, towardsSun, 0.0, 0.5).y;
        skyDepth += shading * swardSpecies[i].leafArea;
        SwardThinning thin = swardThinning(swardSpecies[i], sight, swardFrame.detail, 1.0);
        allDrawn = allDrawn && thin.kept * thin.widening > 0.999;
    }
    SwardCanopy canopy =
        SwardCanopy(vec3(0.0), 0.0, exp(-sunDepth / max(dot(normal, swardFrame.sky.sunDirection), 0.05)),
                    mix(exp(-0.65 * skyDepth), 1.0, 0.06));
    if (allDrawn || swardFrame.showsCanopy == 0u) return swardLittered(canopy, worn, ground, normal, toEye, sunlight);

    uvec2 place = ground.place;
    vec2 localWind = swardLocalWindAt(kSwardNow, position);
    float gust = swardGustWith(swardSeenGust(place, dot(normal, toEye), footprint, lullRise), localWind);
    SwardSpot spot = SwardSpot(position, place, normal, toEye, footprint, sunlight, swardTableDirection(toEye),
                               mostPaint, mix(gust, 1.0, worn.wear.pressed), swardPatches(place, footprint),
                               swardBlown(worn.wear, localWind, 1.0));
    SwardUndrawn undrawn = SwardUndrawn(vec3(0.0), 1e-20, 0.0);
    for (; present != 0u; present &= present - 1u) {
        uint i = uint(findLSB(present));
        SwardThinning thin = swardThinning(swardSpecies[i], sight, swardFrame.detail, 1.0);
        float amount = swardGrowthAt(i, ground) * swardLeftOf(worn, i) * (1.0 - thin.kept * thin.widening);
        if (amount > 0.0) swardAddUndrawn(undrawn, i, amount, spot);
    }
    canopy.cover = 1.0 - exp(-undrawn.depth / max(dot(normal, toEye), 1e-4));
    canopy.color = undrawn.color * (canopy.cover / undrawn.weight);
    return swardLittered(canopy, worn, ground, normal, toEye, sunlight);
}

#endif
