// A prefix sum over one group, whose size is SCAN_THREADS or what the pipeline sets. It assumes nothing about
// subgroups.
#ifndef SWARD_SCAN_GLSL
#define SWARD_SCAN_GLSL

#include "../shared/bindings.glsl"

#ifdef SCAN_THREADS
layout(local_size_x = SCAN_THREADS) in;
#else
layout(local_size_x_id = kGroupSizeId) in;
#endif

shared uint partialSums[gl_WorkGroupSize.x];

struct Sums {
    uint before;  // Of the threads before this one.
    uint total;
};

// Every thread of the group must call it.
Sums scanGroup(uint value) {
    uint thread = gl_LocalInvocationIndex;
    uint sum = value;
    for (uint stride = 1u; stride < gl_WorkGroupSize.x; stride *= 4u) {
        barrier();
        partialSums[thread] = sum;
        barrier();
        for (uint back = stride; back < 4u * stride; back += stride)
            sum += thread >= back ? partialSums[thread - back] : 0u;
    }
    barrier();
    partialSums[thread] = sum;
    barrier();
    return Sums(sum - value, partialSums[gl_WorkGroupSize.x - 1u]);
}

// This thread's run of `count` items: the first, and the one after the last.
uvec2 threadRun(uint count) {
    uint each = (count + gl_WorkGroupSize.x - 1u) / gl_WorkGroupSize.x;
    return min(uvec2(gl_LocalInvocationIndex, gl_LocalInvocationIndex + 1u) * each, uvec2(count));
}

#endif
