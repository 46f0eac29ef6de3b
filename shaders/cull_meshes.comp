// Culls a batch of meshes, a thread to a mesh, picks their levels of detail, and numbers their triangles.
#version 450

#include "common/mesh_sources.glsl"
#include "common/occlusion.glsl"
#include "common/posed_mesh.glsl"

#define SCAN_THREADS kBatchSize
#include "common/scan.glsl"

shared uint meshesDrawn;

// See PosedMesh::push.
uint packedPush(Candidate mesh) {
    SwardSky sky = currentSky();
    uint swayBits = swardHash(mesh.bits);
    vec2 localWind = localWindAt(mesh.root);
    vec2 wind = swardWind(sky, mesh.place) + localWind;
    mesh.wear = swardBlown(mesh.wear, localWind, mesh.compliance);
    vec2 facing = turned(swardFraction(swayBits, 8u, 8u));
    vec3 axis = rotated(mesh.rotation, vec3(0.0, 1.0, 0.0));
    vec2 push =
        pressedPush(plantPush(wind, swardSway(sky, swayBits), facing, mesh.compliance), untipped(mesh.wear.lean, axis),
                    mesh.wear.pressed, facing, swardFraction(swayBits, 24u, 8u));
    vec3 tipped = turnedWith(push, axis);
    return packHalf2x16(rotated(vec4(-mesh.rotation.xyz, mesh.rotation.w), tipped).xz);
}

// Returns the number of its triangles, and stores it if it has any.
uint pose(Candidate mesh, uint slot) {
    MeshVariant variant = meshVariants[mesh.variant];
    float radius = variant.radius * mesh.scale;
    if (variant.size * mesh.scale < view.meshes.smallest) return 0u;
    // The wind turns no point through more than the stiffness allows, and a slope shears it by less than its radius.
    vec2 localWind = localWindAt(mesh.root);
    float bend =
        2.0 * (length(swardFrame.sky.wind) + length(localWind)) * mesh.compliance + kFlatPush * mesh.wear.pressed;
    float slack = mesh.kind != 0u ? min(bend, kMeshReach - 1.0) : 1.2;
    float reach = radius * (1.0 + slack);
    if (!sphereInView(mesh.root, reach) || isHidden(mesh.root - reach, mesh.root + reach)) return 0u;

    uint swayBits = swardHash(mesh.bits);
    // Neighbours change level at different distances.
    SwardSight sight = sightOf(mesh.root - 0.7 * radius, mesh.root + 0.7 * radius);
    MeshLevel level =
        levelFor(variant, sight.pixelsPerMetre * mesh.scale * (1.0 - 0.3 * swardFraction(swayBits, 16u, 8u)));
    if (level.triangleCount == 0u) return 0u;

    float gust = swardGustWith(swardGust(swardFrame.sky, mesh.place), localWind);
    Shading shading = Shading(0u, swardCharring(mesh.wear), 1.0, 0.0, 0.0, gust, 1.0);
    if (kShades && mesh.kind == 0u) {
        SwardSpecies species = swardSpecies[mesh.species];
        Dice dice = rollDice(species, mesh.bits, mesh.place);
        // A tuft's blades have their own tints already.
        if (species.model == 0u) dice.tint = 0.5;
        shading = shadingOf(
            species, mesh.species * kSwardLooksEach, dice,
            Surroundings(mesh.place, sightOf(mesh.root, mesh.root),
                         towardsNearestViewer(mesh.root + view.viewerFromLocal), mesh.lightNormal, mesh.growth,
                         mesh.heightScale, gust, swardBlown(mesh.wear, localWind, mesh.compliance)));
    }

    vec3 ground = rotated(vec4(-mesh.rotation.xyz, mesh.rotation.w), mesh.groundNormal);
    vec2 footing = -ground.xz / max(ground.y, length(ground.xz));
    posedMeshes[slot] =
        PosedMesh(mesh.root, level.firstTriangle, packRotation(mesh.rotation), mesh.scale, packedPush(mesh),
                  packHalf2x16(footing), (packTint(vec4(mesh.tint, 0.0)) & 0xffffffu) | (swayBits & 0xff000000u),
                  packShading(shading, roundingOf(mesh.bits)), mesh.kind);
    return level.triangleCount;
}

void main() {
    uint batch = groupIndex();
    if (batch >= work.meshBatchCount) return;
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0u) meshesDrawn = 0u;
    barrier();

    MeshParams meshes = view.meshes;
    uint source = lastStartUpTo(meshes.sourceStarts, meshes.sourceCount, work.firstMeshBatch + batch);
    uint index = (work.firstMeshBatch + batch - starts[meshes.sourceStarts + source]) * kBatchSize + lane;
    Candidate mesh;
    uint slot = batch * kBatchSize + lane;
    uint triangles = findMesh(source, index, mesh) ? pose(mesh, slot) : 0u;
    if (triangles > 0u && kMoves) {
        lookingBack = true;
        Candidate earlier;
        bool found = findMesh(source, index, earlier);
        if (found) mesh.wear = earlier.wear;
        earlierMeshes[meshes.earlierStart + slot] =
            uvec2(packedPush(mesh), floatBitsToUint(found ? earlier.scale : 0.0));
    }
    if (triangles > 0u) atomicAdd(meshesDrawn, 1u);
    Sums sums = scanGroup(triangles);
    starts[meshes.meshStarts + slot] = sums.before;
    if (lane != 0u) return;
    starts[meshes.batchTriangles + batch] = sums.total;
    starts[meshes.batchMeshes + batch] = meshesDrawn | (meshSource(source).tier << 8u);
}
