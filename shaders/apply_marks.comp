// Writes the pairs of a sheet that have changed. A pair that is listed twice has the same value both times.
#version 450

#include "shared/bindings.glsl"

layout(local_size_x = kChangeGroup) in;
layout(push_constant) uniform Push {
    uint count;
};

// The values, and then their indices.
layout(set = 0, binding = kChangesBinding) readonly buffer ValuesBuffer {
    uvec2 values[];
};
layout(set = 0, binding = kChangesBinding) readonly buffer IndicesBuffer {
    uint indices[];
};
layout(set = 0, binding = kSheetBinding) writeonly buffer SheetBuffer {
    uvec2 pairs[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) pairs[indices[2u * count + i]] = values[i];
}
