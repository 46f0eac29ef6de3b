// From a batch and a lane to a culled, bent and packed blade.
#ifndef SWARD_POSE_GLSL
#define SWARD_POSE_GLSL

#include "../shared/shape.glsl"
#include "posed.glsl"

// The last entry that starts at or before a batch.
uint entryOf(uint batch) {
    uint entry = 0u;
    for (uint stride = 1u << findMSB(view.entryCount); stride > 0u; stride /= 2u) {
        uint next = entry + stride;
        if (next < view.entryCount && starts[next] <= batch) entry = next;
    }
    return entry;
}

bool sphereInView(vec3 centre, float radius) {
    float least = 0.0;
    for (uint i = 0u; i < 6u; ++i) least = min(least, dot(view.planes[i], vec4(centre, 1.0)));
    return least >= -radius;
}

// A field has one kind of ground, so the compiler can drop the other's code.
Cell cellIn(uint slot) {
    Cell cell = cells[slot];
    cell.kind = kMeshGround ? kMeshCell : kHeightsCell;
    return cell;
}

// A plant that is to be drawn.
struct Site {
    Blade blade;
    GroundWords words;
    vec3 root;
    uvec2 place;
    uint bits;
    SwardSight sight;
    float widthScale;
};

// Returns whether the site of a rank holds a plant that may be seen.
bool findSite(RingEntry entry, Cell cell, SwardSpecies species, uint rank, out Site site) {
    uint page = rank / kBatchSize;
    site.words = slotWords(entry.slot);
    if (page < entry.pageCount) {
        site.blade = cache[directory[entry.firstPage + page] * kBatchSize + rank % kBatchSize];
    } else {
        // Reading the cell again keeps what only this needs from being loaded for cached blades.
        site.blade = scatterBlade(cellIn(entry.slot), site.words, kSwardBook, rank);
    }
    site.bits = plantBits(cell, rank);
    uint limit = rankLimit(cell, species.ranks, bladeWeight(site.blade));
    uvec3 root = bladeRoot(cell, site.words, site.blade);
    site.place = rootPlace(cell, root);
    site.root = cellCorner(cell) + vec3(root) / kSwardUnitsPerMetre;
    if (fineRank(rank, site.bits) >= limit || !inArea(site.root, site.root)) return false;

    site.sight = sightOf(site.root, site.root);
    SwardThinning thin = swardThinning(species, site.sight, swardFrame.detail, work.budget);
    site.widthScale =
        thin.widening * presence(thin.kept * swardFrame.densityScale, float(fineRank(rank, site.bits)) / float(limit));
    return site.widthScale > 0.0 && sphereInView(site.root, boundingRadius(species, thin.widening));
}

// Shape depends on the viewers and not on the view, so that both eyes and the sun see the same blades.
vec3 towardsNearestViewer(vec3 fromViewer) {
    vec3 nearest = -fromViewer;
    for (uint i = 1u; i < swardFrame.viewerCount; ++i) {
        vec3 other = swardFrame.viewers[i].xyz - fromViewer;
        if (dot(other, other) < dot(nearest, nearest)) nearest = other;
    }
    return normalize(nearest + 1e-9);
}

Posed posePlant(Cell cell, SwardSpecies species, Site site, uint part) {
    Posed blade;
    blade.look = cell.species * kSwardLooksEach + min(part, kSwardHeadLook);
    SwardLook look = swardLook(blade.look);
    uvec2 place = site.place;
    Dice dice = rollDice(species, site.bits, place);
    vec3 fromViewer = site.root + view.viewerFromLocal;
    vec3 toViewer = towardsNearestViewer(fromViewer);
    float pixels = look.meanWidth * site.sight.pixelsPerMetre;

    // Sway that is finer than a pixel would only shimmer. A head must calm with its stalk.
    float calm =
        mix(1.0, clamp(2.0 * species.widest * site.sight.pixelsPerMetre, 0.3, 1.0), swardFrame.detail.filtering);
    blade.gust = swardGust(swardFrame.sky, place);
    vec2 wind = swardPush(swardFrame.sky, blade.gust, swardEddy(swardFrame.sky, place));
    Ribbon ribbon = plantRibbon(species, dice, part, site.root, wind, swardSway(swardFrame.sky, dice.swayBits) * calm);
    float scale = swardHeightScale(species, fromViewer);
    if (scale < 1.0 || species.align > 0.0 || cell.kind == kMeshCell) {
        vec3 axis =
            growthAxis(species, swardUpAt(swardFrame.up, fromViewer), surfaceNormal(cell, site.words, site.blade));
        ribbon = grownAlong(ribbon, site.root, axis, scale);
    }
    // A flat blade that is many pixels wide needs only enough of a turn not to vanish.
    ribbon = unfolded(ribbon, toViewer, look.fold < 1.0 ? look.fold * min(4.0 / pixels, 1.0) : 1.0);
    ribbon.halfWidth *= site.widthScale;
    // The eye cannot follow the outline of a thin blade as it can a wide one's.
    float tolerance = swardFrame.detail.curveError * clamp(6.0 / pixels, 1.0, 4.0);
    blade.ribbon = segmented(ribbon, look.profile, toViewer, tolerance / site.sight.pixelsPerMetre);
    blade.brightness = blade.sunlight = blade.tone = blade.pathIndex = blade.paint = 0.0;
    if (!kShades) return blade;

    vec2 patches = species.dryness > 0.0 ? swardPatches(place, 0.0) : vec2(0.0);
    float resolved =
        normalResolved(pixels, swardRangeFade(species.range, site.sight.metres, swardFrame.detail), swardFrame.detail);
    bool onMesh = cell.kind == kMeshCell;
    vec3 normal =
        onMesh ? surfaceNormal(cell, site.words, site.blade) : blendedNormal(cell, halvesOf(site.blade.point));
    blade.brightness = swardBrightness(species, mix(0.5, dice.tint, resolved), dice.clumpTint, patches);
    blade.sunlight = swardCloudLightAt(fromViewer) * swardSlopeLight(swardFrame.sky, look, normal);
    // A head's tone is in the middle of its colour's span, where rounding cannot change it.
    blade.tone = look.palette == 0u ? species.dryness * patches.x
                                    : (floor(dice.clumpColor * float(look.palette)) + 0.5) / float(look.palette);
    blade.paint = swardFrame.densityScale * scale * (onMesh ? 1.0 : normal.y) * float(bladeWeight(site.blade)) /
                  float(kFullWeight);
    // It is the tops that are seen, and at a lower angle than the roots would be.
    float seenAt = min(0.8 * scale * species.standing, 0.6 * site.sight.metres * dot(normal, toViewer));
    blade.pathIndex = swardPathIndex(blade.paint, 0.5 + 0.5 * species.evenness, normal,
                                     toViewer - normal * (seenAt / site.sight.metres));
    return blade;
}

// Returns whether this thread's ribbon of a batch is to be drawn.
bool poseBlade(uint batch, out PosedBlade packed) {
    packed = PosedBlade(uvec4(0u), uvec4(0u));
    uint entryIndex = entryOf(batch);
    RingEntry entry = entries[entryIndex];
    Cell cell = cellIn(entry.slot);
    SwardSpecies species = swardSpecies[cell.species];
    uint parts = 1u + species.headRibbons;
    uint inCell = (batch - starts[entryIndex]) * kBatchSize + gl_LocalInvocationIndex;
    uint rank = parts == 1u ? inCell : inCell / parts;
    Site site;
    if (!findSite(entry, cell, species, rank, site)) return false;

    Posed blade = posePlant(cell, species, site, inCell - rank * parts);
    packed = packBlade(blade, swardFraction(site.bits * 0x27d4eb2fu, 24u, 8u));
    // The curve strays from its chord by at most half the bow.
    Ribbon ribbon = straddling(blade.ribbon);
    return sphereInView(ribbon.root + 0.5 * ribbon.tip,
                        0.5 * (length(ribbon.tip) + length(ribbon.bow)) + 1.5 * ribbon.halfWidth);
}

#endif
