// The hardware rasteriser's vertices for all of a view's meshes, in one draw of three to a triangle.
#version 450

#define DRAWING_STAGE
#include "common/mesh_texture.glsl"

layout(location = 0) flat out uvec4 fragmentAndCutout;  // The first corner provides it.
layout(location = 1) out vec2 uv;

void main() {
    uint number = uint(gl_VertexIndex) / 3u;
    uint corner = uint(gl_VertexIndex) % 3u;
    DrawnTriangle drawn;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (!findTriangle(number, drawn)) return;

    PosedMesh mesh = posedMeshes[drawn.mesh];
    MeshPoint point = posedVertex(poseOf(mesh), meshTriangles[drawn.triangle].corners[corner]);
    gl_Position = clipOf(mesh.root + point.fromRoot);
    Cutout holes = corner == 0u ? cutoutOf(mesh, drawn, mesh.root + point.fromRoot) : kUncut;
    fragmentAndCutout = uvec4(kMeshFragment + number, holes.alphas, holes.shape, holes.dither);
    uv = point.uv;
}
