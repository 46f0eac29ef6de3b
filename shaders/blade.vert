// The hardware rasteriser's vertices, for one class of blades. See kCornerBits.
#version 450

#define DRAWING_STAGE
#include "common/posed.glsl"

layout(push_constant) uniform Push {
    uint segmentClass;
};

// Both triangles of a segment start with one of its first two corners, which so provide this.
layout(location = 0) flat out uint fragment;

void main() {
    uint corner = uint(gl_VertexIndex) & ((1u << kCornerBits) - 1u);
    uint member = uint(gl_InstanceIndex) * kBladesPerInstance + (uint(gl_VertexIndex) >> kCornerBits);
    fragment = 0u;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (member >= work.counters.bladesHardware[segmentClass]) return;

    uint blade = hardwareList[work.listStart[segmentClass] + member];
    Posed unpacked = unpackBlade(posed[blade]);
    // Joints past a blade's last fall on its tip, and their triangles have no area.
    fragment = fragmentOf(blade, corner / 2u);
    vec3 position = ribbonPoint(straddling(unpacked.ribbon), swardLook(unpacked.shading.look).profile,
                                jointAt(unpacked.ribbon, corner / 2u), float(corner % 2u) * 2.0 - 1.0);

    gl_Position = clipOf(position);
}
