// What each source of blades or meshes asks of a view: batches, and about how many groups of triangles at most.
#ifndef SWARD_DEMAND_GLSL
#define SWARD_DEMAND_GLSL

#include "occlusion.glsl"
#include "patch_cover.glsl"

bool boxIsSeen(vec3 low, vec3 high, float margin) {
    return boxInView(low, high, margin) && !isHidden(low - margin, high + margin);
}

// `sight` is left as the viewers see the cell. A batch has a thread for each ribbon.
uint batchesOfCell(Cell cell, SwardSpecies species, float budget, out SwardSight sight) {
    vec3 low = cornerOf(cell.coord, cell.base);
    vec3 high = low + vec3(kSwardCellSize, float(cell.relief) / kSwardUnitsPerMetre, kSwardCellSize);
    sight = sightOf(low, high);

    // Blades are widest at the far corner.
    SwardSight farthest =
        SwardSight(sight.pixelsPerMetre * sight.metres / (sight.metres + distance(low, high)), sight.metres);
    float widening = swardThinning(species, farthest, swardFrame.detail, budget).widening;
    if (!boxIsSeen(low, high, boundingRadius(species, widening)) || !inArea(low, high)) return 0u;

    float kept = swardThinning(species, sight, swardFrame.detail, budget).kept * swardFrame.densityScale;
    return batchesFor(ranksBelow(rankLimit(cell, species.ranks, cell.maxWeight), lastThreshold(kept)) *
                      (1u + species.headRibbons));
}

uvec2 bladeDemand(uint entry, float budget) {
    Cell cell = cells[entries[entry].slot];
    SwardSpecies species = swardSpecies[cell.species];
    if (!shows(kSwardBladeTier) || (kHasModels && species.model != 0u)) return uvec2(0u);
    SwardSight sight;
    return uvec2(batchesOfCell(cell, species, budget, sight), 0u);
}

uvec2 withTriangles(uint batches, MeshModel model, float pixelsPerUnit) {
    if (batches == 0u) return uvec2(0u);
    uint each = levelFor(meshVariants[model.firstVariant + model.heaviest], pixelsPerUnit).triangleCount;
    return uvec2(batches, uint(min(float(batches) * float(each), float(kMaxTriangleGroups))));
}

uvec2 patchDemand(PatchSite site, float rangeShare) {
    PatchParams patches = view.meshes.patches;
    MeshModel model = meshModels[patches.model];
    if (!shows(kSwardPatchTier) || site.state != kPlacedPatch || 2.0 * model.size < view.meshes.smallest)
        return uvec2(0u);
    vec3 reach = vec3(1.0, length(site.gradient), 1.0) * (patches.reach * site.scale);
    vec3 middle = patchMiddle(site);
    SwardSight sight = sightOf(middle - reach, middle + reach);
    if (sight.metres >= patches.range * rangeShare || !boxIsSeen(middle - reach, middle + reach, 3.0 * model.size))
        return uvec2(0u);
    return withTriangles(batchesFor(model.variantCount), model, sight.pixelsPerMetre);
}

uvec2 placedDemand(PlacedCell cell, float rangeShare) {
    MeshModel model = meshModels[cell.model];
    vec3 corner = cornerOf(cell.coord, cell.base);
    SwardSight sight = sightOf(corner + cell.low, corner + cell.high);
    if (!shows(kSwardPlacedTier) || sight.metres >= model.range * view.meshes.rangeScale * rangeShare ||
        model.size * cell.largestScale < view.meshes.smallest ||
        !boxIsSeen(corner + cell.low, corner + cell.high, kMeshReach * cell.reach))
        return uvec2(0u);
    return withTriangles(batchesFor(cell.count), model, sight.pixelsPerMetre * cell.largestScale);
}

uvec2 scatteredDemand(uint entry, float rangeShare) {
    Cell cell = cells[entries[entry].slot];
    SwardSpecies species = swardSpecies[cell.species];
    if (species.model == 0u || !shows(swardStandsApart(species) ? kSwardApartTier : kSwardScatteredTier) ||
        species.height.y < view.meshes.smallest)
        return uvec2(0u);
    // Most cells of a sparse species hold no plant, and a batch is seldom full in the rest.
    uint limit = rankLimit(cell, species.ranks, cell.maxWeight);
    if (fineRank(0u, plantBits(cell, 0u)) >= limit) return uvec2(0u);
    species.range *= rangeShare;
    SwardSight sight;
    uint batches = batchesOfCell(cell, species, 1.0, sight);
    MeshModel model = meshModels[species.model];
    uvec2 demand = withTriangles(batches, model, sight.pixelsPerMetre * species.height.y / model.size);
    return uvec2(demand.x, ceil(float(demand.y) * min(float(ranksBelow(limit, 1.0)) / float(kBatchSize), 1.0)));
}

// Over budget, meshes keep their size and their ranges shorten by this.
float meshRangeShare(float budget) {
    return sqrt(budget);
}

uvec2 meshDemand(uint number, float budget) {
    MeshSource source = meshSource(number);
    float share = meshRangeShare(budget);
    if (source.tier == kSwardPatchTier) return patchDemand(patchSites[source.index], share);
    if (source.tier == kSwardPlacedTier) return placedDemand(placedCells[source.index], share);
    return scatteredDemand(source.index, share);
}

// A dispatch's first row of groups is for blades, and its second for meshes.
bool isForMeshes() {
    return kHasModels && gl_WorkGroupID.y == 1u;
}

uint sourceCount() {
    return isForMeshes() ? view.meshes.sourceCount : view.entryCount;
}

uint firstStart() {
    return isForMeshes() ? view.meshes.sourceStarts : 0u;
}

uvec2 demandOf(uint source, float budget) {
    return isForMeshes() ? meshDemand(source, budget) : bladeDemand(source, budget);
}

#endif
