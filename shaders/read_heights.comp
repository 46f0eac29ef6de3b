// Copies heights from the host's image into the cells that lack them, a thread to a cell, and finds their bounds.
#version 450

#define GROUND_ACCESS restrict
#include "common/field.glsl"

layout(local_size_x = kBatchSize) in;
layout(push_constant) uniform Push {
    HeightScale host;
};

layout(set = kHeightImageSet, binding = 0) uniform sampler2D heightImage;

uint heightOf(ivec2 texel) {
    precise float metres =
        texelFetch(heightImage, clamp(texel, ivec2(0), textureSize(heightImage, 0) - 1), 0).x * host.scale +
        host.offset;
    return heightWord(metres);
}

// In units. `at` is in samples from the cell's first, and `fallback` stands in where there is no data.
float heightNear(Cell cell, vec2 at, float fallback) {
    ivec2 index = ivec2(floor(at));
    ivec2 texel = cell.firstHeight + index;
    Square square = Square(
        uvec4(heightOf(texel), heightOf(texel + ivec2(1, 0)), heightOf(texel + ivec2(0, 1)), heightOf(texel + 1)),
        uvec2(fract(at) * float(kGridOne)));
    if (isFlipped(cell.flips, uvec2(index))) square = mirrored(square);
    return isVoid(square) ? fallback : float(heightAt(square) - cell.base);
}

// From the heights a sample to either side, and at least a metre.
uint cornerNormal(Cell cell, vec2 corner) {
    vec2 perCell = vec2(cell.heights.span) / float(kGridOne);
    vec2 first = -vec2(cell.firstHeight);
    vec2 last = first + vec2(textureSize(heightImage, 0) - 1);
    vec2 at = clamp(vec2(ivec2(cell.heights.corner)) / float(kGridOne) + corner * perCell, first, last);
    vec2 reach = max(perCell / kSwardCellSize, 1.0);
    vec2 low = max(at - reach, first);
    vec2 high = min(at + reach, last);
    float middle = heightNear(cell, at, 0.0);
    vec2 rise = vec2(heightNear(cell, vec2(high.x, at.y), middle) - heightNear(cell, vec2(low.x, at.y), middle),
                     heightNear(cell, vec2(at.x, high.y), middle) - heightNear(cell, vec2(at.x, low.y), middle));
    return packSnorm2x16(normalOfGradient(rise * perCell / ((high - low) * float(kSwardCellUnits))).xz);
}

void main() {
    if (gl_GlobalInvocationID.x >= host.entryCount) return;
    uint slot = entries[gl_GlobalInvocationID.x].slot;
    Cell cell = cells[slot];
    if (cell.kind != kUnreadCell) return;

    GroundWords words = slotWords(slot);
    for (uint i = 0u; i < cell.heights.columns * cell.heightRows; ++i) {
        groundWords[words.first + cell.heights.start + i] =
            heightOf(cell.firstHeight + ivec2(i % cell.heights.columns, i / cell.heights.columns));
    }
    cell = surveyed(cell, swardBookBuffer.rules[cell.species], words);
    cell.lowNormals = uvec2(cornerNormal(cell, vec2(0.0, 0.0)), cornerNormal(cell, vec2(1.0, 0.0)));
    cell.highNormals = uvec2(cornerNormal(cell, vec2(0.0, 1.0)), cornerNormal(cell, vec2(1.0, 1.0)));
    cells[slot] = cell;
}
