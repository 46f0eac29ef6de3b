// Where meshes come from: the tufts of patches, placed plants and scattered species. Each gives the culler the same.
#ifndef SWARD_MESH_SOURCES_GLSL
#define SWARD_MESH_SOURCES_GLSL

#include "patch_cover.glsl"
#include "site.glsl"

struct Candidate {
    uint variant;
    vec3 root;
    vec4 rotation;
    float scale;
    vec3 groundNormal;  // What its base lies square to.
    vec3 tint;
    float compliance;
    SwardWear wear;
    uint bits;
    uint kind;     // As in PosedMesh.
    uint species;  // This and the rest are not for a placed plant.
    uvec2 place;
    vec3 lightNormal;
    float growth;
    float heightScale;
};

// Fills in what follows from a species and its maps.
void growAs(inout Candidate mesh, uint index, vec2 facing) {
    SwardSpecies species = swardSpecies[index];
    vec3 fromViewer = mesh.root + view.viewerFromLocal;
    mesh.species = index;
    mesh.kind = 0u;
    mesh.rotation = rotationOf(facing, growthAxis(species, swardUpAt(swardFrame.up, fromViewer), mesh.groundNormal));
    mesh.heightScale = swardHeightScale(species, fromViewer);
    mesh.scale *= mesh.heightScale;
    mesh.tint = species.colorMap != 0u ? swardMapColor(species.colorMap, fromViewer) : vec3(1.0);
    mesh.compliance = species.compliance;
}

// Each of these returns whether the source has such a mesh in range.
bool findTuft(uint siteIndex, uint index, out Candidate mesh) {
    PatchParams patches = view.meshes.patches;
    MeshModel model = meshModels[patches.model];
    if (index >= model.variantCount) return false;
    PatchSite site = patchSites[siteIndex];
    mesh.variant = model.firstVariant + index;
    vec2 offset = patchToMap(site, meshVariants[mesh.variant].offset);
    mesh.root = patchMiddle(site) + vec3(offset.x, dot(site.gradient, offset), offset.y);
    mesh.bits = swardHash(swardHash(uint(site.coord.x), uint(site.coord.y)), index);
    SwardSpecies species = swardSpecies[patches.species];
    mesh.wear = wearOf(species, mesh.root);
    // One random number thins the patch and then fades it, so that the shares multiply.
    float kept = patchShare(sightOf(mesh.root, mesh.root).metres, mesh.wear) * site.growth * swardFrame.densityScale;
    float shown = presence(kept, entranceOf(mesh.bits));
    if (shown == 0.0 || !inArea(mesh.root, mesh.root) || patchOver(mesh.root) != siteIndex) return false;

    mesh.place = swardPlaceAt(mesh.root + view.viewerFromLocal);
    // Tufts follow their clump's height, which hides that the patch repeats. Short ones are also narrow, so not fully.
    float clumpHeight = rollDice(species, mesh.bits, mesh.place).clumpHeight;
    mesh.scale = site.scale * sqrt(shown) * plantHeight(species, 0.5, mix(0.5, clumpHeight, 0.55)) /
                 plantHeight(species, 0.5, 0.5);
    mesh.groundNormal = mesh.lightNormal = normalOfGradient(site.gradient);
    mesh.growth = site.growth;
    growAs(mesh, patches.species, site.facing);
    return true;
}

bool findPlaced(uint cellIndex, uint index, out Candidate mesh) {
    PlacedCell cell = placedCells[cellIndex];
    if (index >= cell.count) return false;
    uint directory = view.meshes.placedCellCount * kPlacedCellWords + cell.firstPage;
    PlacedInstance plant =
        placedInstances[placedDirectory[directory + index / kBatchSize] * kBatchSize + index % kBatchSize];
    MeshModel model = meshModels[cell.model];
    mesh.variant = model.firstVariant + (plant.variantAndBits & 0xffffu);
    mesh.root = cornerOf(cell.coord, cell.base) + plant.position;
    mesh.rotation = unpackRotation(plant.rotation);
    mesh.bits = swardHash(plant.variantAndBits);
    float range = model.range * view.meshes.rangeScale * work.meshRange;
    // At either end of the thresholds a plant leaves all at once, which a blade can and a tree cannot.
    float threshold = mix(0.2, 0.8, entranceOf(mesh.bits));
    float kept = swardRangeFade(range, sightOf(mesh.root, mesh.root).metres, swardFrame.detail);
    mesh.scale = plant.scale * presence(kept, threshold);
    mesh.groundNormal = rotated(mesh.rotation, vec3(0.0, 1.0, 0.0));
    mesh.tint = unpackTint(plant.tint).rgb;
    mesh.compliance = model.compliance;
    mesh.kind = cell.model;
    mesh.place = swardPlaceAt(mesh.root + view.viewerFromLocal);
    // Bushes give way and trees do not. No mower cuts either.
    float size = meshVariants[mesh.variant].size * plant.scale;
    float yields = model.compliance > 0.0 ? 1.0 - smoothstep(1.0, 3.0, size) : 0.0;
    mesh.wear =
        swardWearAt(currentMoment(), mesh.root + view.viewerFromLocal, size, yields > 0.0 ? kPlacedRecovery : 0.0);
    mesh.wear.pressed *= 0.7 * yields;
    mesh.wear.scorch *= yields;
    return mesh.scale > 0.0;
}

bool findScattered(uint entryIndex, uint rank, out Candidate mesh) {
    RingEntry entry = entries[entryIndex];
    Cell cell = cellIn(entry.slot);
    SwardSpecies species = swardSpecies[cell.species];
    species.range *= work.meshRange;
    Site site;
    if (!findSite(entry, cell, species, rank, 1.0, site) && !lookingBack) return false;
    MeshModel model = meshModels[species.model];
    Traits traits = plantTraits(species, rollDice(species, site.bits, site.place));
    mesh.variant = model.firstVariant + pickedVariant(model.variantCount, site.bits);
    mesh.root = site.root;
    mesh.wear = wearOf(species, site.root);
    // A mesh cannot be cut through, so one that would lose much shrinks away.
    float left = swardShornHeight(mesh.wear, traits.height, species.height.y, 0.0) / traits.height;
    mesh.scale = traits.height / model.size * sqrt(site.widthScale) * left * smoothstep(0.35, 0.7, left);
    mesh.groundNormal = surfaceNormal(cell, site.words, site.blade);
    mesh.bits = site.bits;
    mesh.place = site.place;
    mesh.lightNormal = groundNormalAt(cell, site);
    mesh.growth = growthAt(cell, site, mesh.lightNormal);
    growAs(mesh, cell.species, traits.facing);
    return mesh.scale > 0.0;
}

bool findMesh(uint number, uint index, out Candidate mesh) {
    MeshSource source = meshSource(number);
    if (source.tier == kSwardPatchTier) return findTuft(source.index, index, mesh);
    return source.tier == kSwardPlacedTier ? findPlaced(source.index, index, mesh)
                                           : findScattered(source.index, index, mesh);
}

#endif
