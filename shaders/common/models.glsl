// The field's models, and the placed plants and patches that are resident.
#ifndef SWARD_MODELS_GLSL
#define SWARD_MODELS_GLSL

#include "../shared/model.glsl"
#include "view.glsl"

#define MODEL_RECORDS(Type, name)                                                   \
    layout(set = kViewSet, binding = kModelsBinding) readonly buffer Type##Buffer { \
        Type name[];                                                                \
    }
MODEL_RECORDS(uint, modelWords);
MODEL_RECORDS(MeshVertex, meshVertices);
MODEL_RECORDS(MeshTriangle, meshTriangles);
MODEL_RECORDS(MeshLevel, meshLevels);
MODEL_RECORDS(MeshVariant, meshVariants);
MODEL_RECORDS(MeshModel, meshModels);
MODEL_RECORDS(MeshMaterial, meshMaterials);

layout(set = kViewSet, binding = kPlacedCellsBinding) readonly buffer PlacedCellsBuffer {
    PlacedCell placedCells[];
};
layout(set = kViewSet, binding = kPlacedCellsBinding) readonly buffer PlacedDirectoryBuffer {
    uint placedDirectory[];
};
layout(set = kViewSet, binding = kPlacedPagesBinding) readonly buffer PlacedPagesBuffer {
    PlacedInstance placedInstances[];
};
layout(set = kViewSet, binding = kPatchSitesBinding) readonly buffer PatchSitesBuffer {
    PatchSite patchSites[];
};

// The coarsest level whose error is too small to see. `pixelsPerUnit` is the model's scale on screen.
MeshLevel levelFor(MeshVariant variant, float pixelsPerUnit) {
    uint level = 0u;
    for (uint i = 1u; i < variant.levelCount; ++i)
        level +=
            meshLevels[variant.firstLevel + i].error * pixelsPerUnit <= kLevelTolerance * swardFrame.detail.curveError
                ? 1u
                : 0u;
    return meshLevels[variant.firstLevel + level];
}

// A view numbers its patches first, then its cells of placed plants, and then the ring's entries.
struct MeshSource {
    uint tier;
    uint index;
};

MeshSource meshSource(uint number) {
    if (number < view.meshes.patches.siteCount) return MeshSource(kSwardPatchTier, number);
    number -= view.meshes.patches.siteCount;
    return number < view.meshes.placedCellCount ? MeshSource(kSwardPlacedTier, number)
                                                : MeshSource(kSwardScatteredTier, number - view.meshes.placedCellCount);
}

#endif
