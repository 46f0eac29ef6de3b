// From a triangle's number in a view to its corners in the wind. Both rasterisers and the shade pass go this way.
#ifndef SWARD_POSED_MESH_GLSL
#define SWARD_POSED_MESH_GLSL

#include "../shared/response.glsl"
#include "../shared/shape.glsl"
#include "models.glsl"

// Indexed by batch and lane, with gaps where meshes were culled.
layout(set = kViewSet, binding = kPosedMeshesBinding) ACCESS buffer PosedMeshesBuffer {
    PosedMesh posedMeshes[];
};

// After those, each one's push and scale a frame ago.
layout(set = kViewSet, binding = kPosedMeshesBinding) ACCESS buffer EarlierMeshesBuffer {
    uvec2 earlierMeshes[];
};

// A fragment with this bit is a triangle. The rest is its number, whose order never depends on timing.
const uint kMeshFragment = 0x80000000u;

bool isMeshFragment(uint fragment) {
    return kHasModels && fragment >= kMeshFragment;
}

struct DrawnTriangle {
    uint mesh;
    uint triangle;
};

// Each batch's triangles are padded to a whole group. Returns whether a number is not of that padding.
bool findTriangle(uint number, out DrawnTriangle found) {
    MeshParams tables = view.meshes;
    uint batch = lastStartUpTo(tables.batchStarts, work.meshBatchCount, number / kBatchSize);
    uint inBatch = number - starts[tables.batchStarts + batch] * kBatchSize;
    found = DrawnTriangle(0u, 0u);
    if (inBatch >= starts[tables.batchTriangles + batch]) return false;
    found.mesh = batch * kBatchSize + lastStartUpTo(tables.meshStarts + batch * kBatchSize, kBatchSize, inBatch);
    found.triangle = posedMeshes[found.mesh].firstTriangle + inBatch - starts[tables.meshStarts + found.mesh];
    return true;
}

struct MeshPose {
    vec3 root;
    vec4 rotation;
    float scale;
    vec2 footing;  // The ground's gradient, in the model.
    Ribbon bend;   // Of a straight blade of length 1, in the model.
};

MeshPose poseOf(PosedMesh mesh) {
    return MeshPose(mesh.root, unpackRotation(mesh.rotation), mesh.scale, unpackHalf2x16(mesh.footing),
                    bentRibbon(Traits(1.0, 0.0, vec2(1.0, 0.0), 0.0), vec2(0.0), vec3(0.0),
                               pressedBend(unpackHalf2x16(mesh.push))));
}

struct MeshPoint {
    vec3 fromRoot;
    vec3 normal;
    vec2 uv;
    vec3 color;
    vec2 growth;  // How far along its plant it is: from 0 to 1, and in metres.
};

// A vertex moves as the same point of a blade does. The base follows the ground's slope, and the top does not.
MeshPoint posedVertex(MeshPose pose, uint index) {
    MeshVertex vertex = meshVertices[index];
    vec2 growth = unpackHalf2x16(vertex.growth);
    float t = growth.x;
    vec3 moved = (ribbonOffset(pose.bend, t) - vec3(0.0, t, 0.0)) * growth.y;
    // What already hangs low has less far to fall.
    moved.y *= clamp(vertex.position.y / (t * growth.y + 1e-9), 0.0, 1.0);
    moved.y += dot(pose.footing, vertex.position.xz) * (1.0 - t);
    vec3 normal = tipped(unpackSnorm4x8(vertex.normal).xyz, normalize(ribbonTangent(pose.bend, t)));
    return MeshPoint(rotated(pose.rotation, vertex.position + moved) * pose.scale, rotated(pose.rotation, normal),
                     vertex.uv, unpackTint(vertex.color).rgb, vec2(t, riseAlong(growth.y * pose.scale, t)));
}

MeshMaterial materialOf(MeshTriangle triangle) {
    return meshMaterials[triangle.surface % kMaxMaterials];
}

// The level of a triangle's texture whose texels are a pixel across, if it faces the viewers.
float textureLevelFor(MeshTriangle triangle, float scale, SwardSight sight) {
    return unpackHalf2x16(triangle.surface).y - log2(scale * sight.pixelsPerMetre);
}

#endif
