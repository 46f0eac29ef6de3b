// With coverage, rebuilds each pixel from its own samples and a little of its neighbours'. Four samples in a box leave
// thin blades crawling; this wider filter, a Gaussian of about half a pixel, is both steadier and nearer the truth.
// It narrows for blades that are wide enough to have a sharp edge.
#version 450

#include "common/shaded.glsl"

layout(local_size_x = kShadeTile.x, local_size_y = kShadeTile.y) in;

const float kNeighbourWeight = 0.16;  // At the softest.
const uvec2 kApron = kShadeTile + 2u;

shared vec4 premultiplied[kApron.y][kApron.x];
shared vec2 nearnessAndSoftness[kApron.y][kApron.x];

void main() {
    // Most of the sky is in no strip, and is never read.
    uvec2 first = tileCorner();
    if (!kFillsImage && (first.y + kShadeTile.y <= work.strips[first.x / kStripWidth].top ||
                         first.y >= work.strips[first.x / kStripWidth].bottom))
        return;

    ivec2 corner = ivec2(first) - 1;
    for (uint i = gl_LocalInvocationIndex; i < kApron.x * kApron.y; i += kShadeTile.x * kShadeTile.y) {
        uvec2 at = uvec2(i % kApron.x, i / kApron.x);
        uvec2 bits =
            imageLoad(shaded, ivec3(clamp(corner + ivec2(at), ivec2(0), ivec2(view.size) - 1), kSharpLayer)).xy;
        vec2 shares = coverageAndSoftness(bits);
        premultiplied[at.y][at.x] = vec4(swardUnpackColor(bits.x), 1.0) * shares.x;
        nearnessAndSoftness[at.y][at.x] = vec2(swardNearnessOf(bits.y, true), shares.y);
    }
    barrier();
    uvec2 at = gl_LocalInvocationID.xy;
    if (any(greaterThanEqual(first + at, view.size))) return;

    vec2 most = vec2(0.0);
    mat3x4 rings = mat3x4(0.0);  // Sums of the corners, the sides and the middle.
    for (uint y = 0u; y < 3u; ++y) {
        for (uint x = 0u; x < 3u; ++x) {
            rings[x % 2u + y % 2u] += premultiplied[at.y + y][at.x + x];
            most = max(most, nearnessAndSoftness[at.y + y][at.x + x]);
        }
    }
    float side = kNeighbourWeight * most.y * swardFrame.detail.filtering;
    float middle = 1.0 - 2.0 * side;
    vec4 sum = rings * vec3(side * side, side * middle, middle * middle);
    float own = nearnessAndSoftness[at.y + 1u][at.x + 1u].x;
    storeShaded(first + at, 0u,
                sum.a > 0.5 / 255.0
                    ? packShaded(packColor(sum.rgb / sum.a), floatBitsToUint(own > 0.0 ? own : most.x), sum.a)
                    : uvec2(0u));
}
