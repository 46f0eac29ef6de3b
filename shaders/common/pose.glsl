// From a batch and a lane to a culled, bent and packed blade.
#ifndef SWARD_POSE_GLSL
#define SWARD_POSE_GLSL

#include "veil.glsl"

// The blade or stalk of an upright plant that marks have changed. Its head is gone if it has lost its top.
Ribbon wornRibbon(SwardSpecies species, Dice dice, uint part, vec3 root, vec2 wind, float sway, SwardWear wear,
                  vec2 lean) {
    Traits traits = plantTraits(species, dice);
    float left = swardShornHeight(wear, traits.height, species.height.y, dice.width) / traits.height;
    // A stub is the straight, stiff and wide end of a blade.
    traits.height *= left;
    traits.width *= mix(1.35, 1.0, left);
    traits.curl *= sqrt(left) * (1.0 - 0.8 * wear.pressed);
    vec2 push = plantPush(wind, sway, traits.facing, species.compliance * left);
    Ribbon stalk = bentRibbon(traits, vec2(species.lean, species.lean + species.droop), root,
                              pressedBend(pressedPush(push, lean, wear.pressed, traits.facing, dice.curl)));
    if (part == 0u) return stalk;
    Ribbon head = headRibbon(species, dice, stalk, part - 1u);
    head.halfWidth *= smoothstep(0.85, 1.0, left) * (1.0 - smoothstep(0.1, 0.4, wear.scorch));
    return head;
}

Posed posePlant(Cell cell, SwardSpecies species, Site site, uint part, SwardWear wear) {
    Posed blade;
    uint lookIndex = cell.species * kSwardLooksEach + min(part, kSwardHeadLook);
    SwardLook look = swardLook(lookIndex);
    uvec2 place = site.place;
    Dice dice = rollDice(species, site.bits, place);
    vec3 fromViewer = site.root + view.viewerFromLocal;
    vec3 toViewer = towardsNearestViewer(fromViewer);
    float pixels = look.meanWidth * site.sight.pixelsPerMetre;

    // Sway that is finer than a pixel would only shimmer. A head must calm with its stalk.
    float calm =
        mix(1.0, clamp(2.0 * species.widest * site.sight.pixelsPerMetre, 0.3, 1.0), swardFrame.detail.filtering);
    float gust = swardGust(currentSky(), place);
    vec2 localWind = localWindAt(site.root);
    if (kDisturbed) wear = swardBlown(wear, localWind, species.compliance);
    vec2 wind = swardPush(currentSky(), gust, swardEddy(currentSky(), place)) + localWind;
    float sway = swardSway(currentSky(), dice.swayBits) * calm;
    float scale = swardHeightScale(species, fromViewer);
    vec3 axis = vec3(0.0, 1.0, 0.0);
    bool tips = scale < 1.0 || species.align > 0.0 || cell.kind == kMeshCell;
    if (tips)
        axis = growthAxis(species, swardUpAt(swardFrame.up, fromViewer), surfaceNormal(cell, site.words, site.blade));
    Ribbon ribbon;
    if (kDisturbed) {
        // What is pressed flat lies along the ground.
        axis = normalize(mix(axis, groundNormalAt(cell, site), wear.pressed));
        ribbon = wornRibbon(species, dice, part, site.root, wind, sway, wear, untipped(wear.lean, axis));
    } else {
        ribbon = plantRibbon(species, dice, part, site.root, wind, sway);
    }
    if (tips || kDisturbed) ribbon = grownAlong(ribbon, site.root, axis, scale);
    // A flat blade that is many pixels wide needs only enough of a turn not to vanish.
    ribbon = unfolded(ribbon, toViewer, look.fold < 1.0 ? look.fold * min(4.0 / pixels, 1.0) : 1.0);
    ribbon.halfWidth *= site.widthScale;
    // The eye cannot follow the outline of a thin blade as it can a wide one's.
    float tolerance = swardFrame.detail.curveError * clamp(6.0 / pixels, 1.0, 4.0);
    blade.ribbon = segmented(ribbon, look.profile, toViewer, tolerance / site.sight.pixelsPerMetre);
    blade.shading = Shading(lookIndex, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    blade.shorn = wear.shorn;
    if (!kShades || lookingBack) return blade;

    vec3 normal = groundNormalAt(cell, site);
    blade.shading = shadingOf(species, lookIndex, dice,
                              Surroundings(place, site.sight, toViewer, normal, growthAt(cell, site, normal), scale,
                                           swardGustWith(gust, localWind), wear));
    blade.shading.sunlight *= swardCloudLightAt(fromViewer);
    return blade;
}

// One thread's ribbon of a batch.
struct Strand {
    Cell cell;
    Site site;
    SwardWear wear;
    uint part;
    bool found;  // See findSite().
};

Strand findStrand(uint batch) {
    uint signpost = view.signposts + batch / kSignpostBatches;
    batch += work.firstBatch;
    uint entryIndex = starts[signpost];
    entryIndex += lastStartUpTo(entryIndex, starts[signpost + 1u] - entryIndex + 1u, batch);
    RingEntry entry = entries[entryIndex];
    Strand strand;
    strand.cell = cellIn(entry.slot);
    SwardSpecies species = swardSpecies[strand.cell.species];
    uint parts = 1u + species.headRibbons;
    uint inCell = (batch - starts[entryIndex]) * kBatchSize + gl_LocalInvocationIndex;
    uint rank = parts == 1u ? inCell : inCell / parts;
    strand.part = inCell - rank * parts;
    strand.found = findSite(entry, strand.cell, species, rank, work.budget, strand.site);
    strand.wear = wearOf(species, strand.site.root);
    return strand;
}

// Every thread of the group calls it.
Veil veilOf(Strand strand) {
    SwardSpecies species = swardSpecies[strand.cell.species];
    Veil veil = Veil(vec2(0.0), 0.0);
    if (veils(strand.cell, species)) veil = surveyVeil(strand.cell, species, strand.site, strand.wear);
    // A head is not rooted in the ground.
    if (strand.part != 0u) veil.height = 0.0;
    return veil;
}

// Returns whether it is to be drawn.
bool poseBlade(Strand strand, out PosedBlade packed) {
    packed = PosedBlade(uvec4(0u), uvec4(0u));
    if (!strand.found && !lookingBack) return false;
    Site site = strand.site;
    uint species = strand.cell.species;
    site.widthScale *= leftByPatches(species, site.root, site.sight.metres, strand.wear, entranceOf(site.bits));
    if (site.widthScale == 0.0 && !lookingBack) return false;

    Posed blade = posePlant(strand.cell, swardSpecies[species], site, strand.part, strand.wear);
    if (blade.ribbon.halfWidth == 0.0 && !lookingBack) return false;
    packed = packBlade(blade, roundingOf(site.bits));
    // The curve strays from its chord by at most half the bow.
    Ribbon ribbon = straddling(blade.ribbon);
    return sphereInView(ribbon.root + 0.5 * ribbon.tip,
                        0.5 * (length(ribbon.tip) + length(ribbon.bow)) + 1.5 * ribbon.halfWidth);
}

#endif
