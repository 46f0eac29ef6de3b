// Culls the sources of plants, a thread to each, and notes how many batches those that are left ask for. The first row
// of groups does the blades', and a second the meshes'.
#version 450

#include "common/demand.glsl"

layout(local_size_x = kBatchSize) in;

void main() {
    uint source = gl_GlobalInvocationID.x;
    if (source >= sourceCount()) return;
    uvec2 demand = demandOf(source, 1.0);
    starts[firstStart() + source] = demand.x;
    if (demand.x == 0u) return;
    uint seen = atomicAdd(work.seenCounts[gl_WorkGroupID.y], 1u);
    starts[view.seenSources[gl_WorkGroupID.y] + 2u * seen] = source;
    starts[view.seenSources[gl_WorkGroupID.y] + 2u * seen + 1u] = demand.y;
}
