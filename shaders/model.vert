// The hardware rasteriser's vertices for all of a view's meshes, in one draw of three to a triangle.
// VISIBILITY and DEPTH_ONLY are as in blade.vert.
#version 450

#define DRAWING_STAGE
#define DIRECTION out
#include "common/mesh_texture.glsl"
#include "common/model_varyings.glsl"

void main() {
    uint number = uint(gl_VertexIndex) / 3u;
    uint corner = uint(gl_VertexIndex) % 3u;
    DrawnTriangle drawn;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (!findTriangle(number, drawn)) return;

    PosedMesh mesh = posedMeshes[drawn.mesh];
    MeshPoint point = posedVertex(poseOf(mesh), meshTriangles[drawn.triangle].corners[corner]);
    gl_Position = clipOf(mesh.root + point.fromRoot);
    // The first corner provides the flat values.
    Cutout holes = corner == 0u ? cutoutOf(mesh, drawn, mesh.root + point.fromRoot) : kUncut;
    cutout = uvec3(holes.alphas, holes.shape, holes.dither);
    middleUv = point.uv;
#ifdef VISIBILITY
    fragment = kMeshFragment + number;
#endif
#ifdef SHADES
    meshAndTriangle = uvec2(drawn.mesh, drawn.triangle);
    fromRoot = point.fromRoot;
    normal = point.normal;
    tint = point.color;
    uvAndGrowth = vec4(point.uv, point.growth);
#endif
}
