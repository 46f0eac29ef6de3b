// The field's buffers, which all views share.
#ifndef SWARD_FIELD_GLSL
#define SWARD_FIELD_GLSL

#include "../shared/bindings.glsl"
#include "../shared/cell.glsl"

#define SWARD_BOOK_SET kFieldSet
#define SWARD_BOOK_BINDING kBookBinding
#include "../include/sward/rulebook.glsl"

#ifndef GROUND_ACCESS
#define GROUND_ACCESS readonly
#endif
#ifndef CACHE_ACCESS
#define CACHE_ACCESS readonly
#endif

layout(set = kFieldSet, binding = kCellsBinding) GROUND_ACCESS buffer CellsBuffer {
    Cell cells[];
};
layout(set = kFieldSet, binding = kGroundBinding) GROUND_ACCESS buffer GroundBuffer {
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
layout(set = kFieldSet, binding = kFacetsBinding) readonly buffer FacetsBuffer {
    Facet facets[];
};
layout(set = kFieldSet, binding = kWholeMasksBinding) readonly buffer WholeMasksBuffer {
    uint wholeMasks[];
};

struct GroundWords {
    uint first;
};

uint groundWord(GroundWords words, uint index) {
    return groundWords[words.first + index];
}

uint wholeMaskWord(GroundWords words, uint index) {
    return wholeMasks[index];
}

Facet groundFacet(GroundWords words, uint index) {
    return facets[index];
}

#include "../shared/placement.glsl"

// The ground buffer starts with the number of words in a slot.
GroundWords slotWords(uint slot) {
    return GroundWords(1u + slot * groundWords[0]);
}

#endif
