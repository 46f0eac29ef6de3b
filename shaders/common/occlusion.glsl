// Tests boxes against the host's depth, as reduce_depth.comp left it.
#ifndef SWARD_OCCLUSION_GLSL
#define SWARD_OCCLUSION_GLSL

#include "view.glsl"

// A box that takes more reads than this is taken to be seen.
const uint kMostDepthReads = 64u;

uint depthBlockIndex(uvec2 block) {
    return view.depthStart + block.y * view.depthBlocks.x + block.x;
}

uint depthTileIndex(uvec2 tile) {
    return view.depthStart + view.depthBlocks.x * view.depthBlocks.y + tile.y * view.depthBlocks.x * kDepthBlock +
           tile.x;
}

bool isHidden(vec3 low, vec3 high) {
    if (!kOccludes || view.depthBlocks.x == 0u) return false;
    vec4 first = view.screenFromLocal * vec4(low, 1.0);
    mat3x4 sides = mat3x4(view.screenFromLocal[0] * (high.x - low.x), view.screenFromLocal[1] * (high.y - low.y),
                          view.screenFromLocal[2] * (high.z - low.z));
    vec3 least = vec3(1e30);
    vec3 most = vec3(-1e30);
    for (uint i = 0u; i < 8u; ++i) {
        vec4 corner = first + sides * vec3(i & 1u, (i >> 1u) & 1u, i >> 2u);
        if (corner.z >= corner.w) return false;
        least = min(least, corner.xyz / corner.w);
        most = max(most, corner.xyz / corner.w);
    }
    uvec4 span = uvec4(clamp(vec4(least.xy - 1.0, most.xy + 1.0), vec4(0.0), vec4(view.size.xyxy - 1u))) / kDepthTile;
    bool coarse = (span.z - span.x + 1u) * (span.w - span.y + 1u) > kMostDepthReads;
    if (coarse) span /= kDepthBlock;
    if ((span.z - span.x + 1u) * (span.w - span.y + 1u) > kMostDepthReads) return false;
    // What can be seen is mostly seen over the top of something.
    for (uint y = span.y; y <= span.w; ++y) {
        for (uint x = span.x; x <= span.z; ++x) {
            if (uintBitsToFloat(starts[coarse ? depthBlockIndex(uvec2(x, y)) : depthTileIndex(uvec2(x, y))]) <=
                most.z * 1.0001)
                return false;
        }
    }
    return true;
}

#endif
