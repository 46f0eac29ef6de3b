// The field's buffers, which all views share.
#ifndef SWARD_FIELD_GLSL
#define SWARD_FIELD_GLSL

#include "../shared/bindings.glsl"
#include "../shared/cell.glsl"

#ifndef CACHE_ACCESS
#define CACHE_ACCESS readonly
#endif

layout(set = kFieldSet, binding = kCellsBinding) readonly buffer CellsBuffer {
    Cell cells[];
};
layout(set = kFieldSet, binding = kGroundBinding) readonly buffer GroundBuffer {
    uint groundWords[];
};
layout(set = kFieldSet, binding = kEntriesBinding) readonly buffer EntriesBuffer {
    RingEntry entries[];
};
layout(set = kFieldSet, binding = kDirectoryBinding) readonly buffer DirectoryBuffer {
    uint directory[];
};
layout(set = kFieldSet, binding = kJobsBinding) readonly buffer JobsBuffer {
    ScatterJob jobs[];
};
layout(set = kFieldSet, binding = kCacheBinding) CACHE_ACCESS buffer CacheBuffer {
    Blade cache[];
};

struct GroundWords {
    uint first;
};

uint groundWord(GroundWords words, uint index) {
    return groundWords[words.first + index];
}

#include "../shared/placement.glsl"

// The ground buffer starts with the number of words in a slot.
GroundWords slotWords(uint slot) {
    return GroundWords(1u + slot * groundWords[0]);
}

#endif
