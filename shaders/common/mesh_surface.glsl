// Works out the surface of a mesh, for the same light as a blade. One of a species also shares that species' canopy.
#ifndef SWARD_MESH_SURFACE_GLSL
#define SWARD_MESH_SURFACE_GLSL

#include "mesh_texture.glsl"
#include "surface.glsl"

SwardLook placedLook(MeshModel kind) {
    vec4 color = vec4(kind.color, 0.0);
    return SwardLook(vec4(0.0), vec4[](color, color, color, color), vec3(0.0), 0u, vec2(1.0, 0.0), vec2(0.0), 1.0, 1e6,
                     0.0, kind.translucency, 0.25, 0.0, 0.0, 0u);
}

SwardColors meshColors(PosedMesh mesh, MeshTriangle triangle, MeshPoint point, SwardLook plain, float facing) {
    Shading shading = unpackShading(mesh.shading);
    MeshMaterial material = materialOf(triangle);
    SwardColors colors = swardColors(plain, shading.tone, shading.brightness);
    if ((material.flags & kPaintedMaterial) != 0u)
        colors = SwardColors(material.color * shading.brightness, material.color * shading.brightness);
    vec3 tint = point.color * unpackTint(mesh.tint).rgb;
    if (material.texture != 0u) {
        vec3 position = mesh.root + point.fromRoot;
        float level =
            textureLevelFor(triangle, mesh.scale, sightOf(position, position)) - 0.5 * log2(max(facing, 0.25));
        tint *= textureColor(material, level, point.uv);
    }
    return swardTinted(colors, tint);
}

SwardSurface pointSurface(inout Ray ray, DrawnTriangle drawn, MeshPoint point) {
    PosedMesh mesh = posedMeshes[drawn.mesh];
    MeshTriangle triangle = meshTriangles[drawn.triangle];
    Shading shading = unpackShading(mesh.shading);
    SwardSpecies species = swardSpecies[shading.look / kSwardLooksEach];
    SwardLook look = mesh.kind != 0u ? placedLook(meshModels[mesh.kind]) : swardLook(shading.look);
    SwardLook plain = mesh.kind == 0u && species.model != 0u ? swardLook(shading.look + kSwardHeadLook) : look;
    bool solid = (triangle.surface & kSolidTriangle) != 0u;
    look.translucency = solid ? 0.0 : plain.translucency;

    vec3 position = mesh.root + point.fromRoot;
    vec3 eyeDirection = normalize(towardsEye(position));
    vec3 normal = normalize(point.normal + 1e-9);
    float facing = dot(normal, eyeDirection);
    if ((triangle.surface & kTurningTriangle) != 0u && facing < 0.0) normal = -normal;

    float t = clamp(point.growth.x, 0.0, 1.0);
    SwardResponse response;
    if (mesh.kind == 0u && !swardStandsApart(species)) {
        response = respondInCanopy(ray, species, look, shading, mesh.root, position, normal, t, point.growth.y);
    } else {
        // The ground and the plant itself hide the sky from what is low down or faces down.
        float open = mix(0.55, 1.0, smoothstep(0.0, 0.6, t)) * (0.8 + (solid ? 0.3 : 0.2) * normal.y);
        ray.reaching = vec2(1.0, open);
        response = respond(swardFrame.sky, look, t, normal, eyeDirection, ray.reaching);
    }
    SwardSurface surface =
        surfaceOf(look, response, meshColors(mesh, triangle, point, plain, abs(facing)), position, normal, t,
                  ray.reaching, shading.sunlight * swardCloudLightAt(position + view.viewerFromLocal));
    surface.species = mesh.kind != 0u ? meshModels[mesh.kind].kind : shading.look / kSwardLooksEach;
    surface.tier = mesh.kind != 0u             ? kSwardPlacedTier
                   : species.model == 0u       ? kSwardPatchTier
                   : swardStandsApart(species) ? kSwardApartTier
                                               : kSwardScatteredTier;
    return surface;
}

// The position says where on its triangle a fragment is.
SwardSurface meshSurface(inout Ray ray, uint fragment, vec3 position) {
    DrawnTriangle drawn;
    findTriangle(fragment - kMeshFragment, drawn);
    MeshPose pose = poseOf(posedMeshes[drawn.mesh]);
    uvec3 corners = meshTriangles[drawn.triangle].corners;
    MeshPoint a = posedVertex(pose, corners.x);
    MeshPoint b = posedVertex(pose, corners.y);
    MeshPoint c = posedVertex(pose, corners.z);
    vec3 p = position - pose.root;
    vec3 across = cross(b.fromRoot - a.fromRoot, c.fromRoot - a.fromRoot);
    vec3 shares =
        vec3(dot(across, cross(b.fromRoot - p, c.fromRoot - p)), dot(across, cross(c.fromRoot - p, a.fromRoot - p)),
             dot(across, cross(a.fromRoot - p, b.fromRoot - p)));
    shares = max(shares, 1e-30);
    shares /= shares.x + shares.y + shares.z;
    SwardSurface surface = pointSurface(
        ray, drawn,
        MeshPoint(p, mat3(a.normal, b.normal, c.normal) * shares, mat3x2(a.uv, b.uv, c.uv) * shares,
                  mat3(a.color, b.color, c.color) * shares, mat3x2(a.growth, b.growth, c.growth) * shares));
    vec3 moved = vec3(0.0);
    if (kMoves) {
        PosedMesh earlier = posedMeshes[drawn.mesh];
        earlier.push = earlierMeshes[view.meshes.earlierStart + drawn.mesh].x;
        earlier.scale = uintBitsToFloat(earlierMeshes[view.meshes.earlierStart + drawn.mesh].y);
        pose = poseOf(earlier);
        moved =
            mat3(a.fromRoot - posedVertex(pose, corners.x).fromRoot, b.fromRoot - posedVertex(pose, corners.y).fromRoot,
                 c.fromRoot - posedVertex(pose, corners.z).fromRoot) *
            shares;
    }
    surface.motion = motionOf(position, moved);
    return surface;
}

#endif
