// Fills pages of the blade cache, a group to a page.
#version 450

#define CACHE_ACCESS writeonly
#include "common/field.glsl"

layout(local_size_x = kBatchSize) in;

void main() {
    ScatterJob job = jobs[gl_WorkGroupID.x];
    uint lane = gl_LocalInvocationIndex;
    cache[job.page * kBatchSize + lane] =
        scatterBlade(cells[job.slot], slotWords(job.slot), kSwardBook, job.firstRank + lane);
}
