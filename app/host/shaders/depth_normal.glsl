// The normal of the scenery's triangle at this thread's pixel, from depth alone.
// The includer defines `targetDepth`, and `stage.relativeFromClip`.

// From a point of a pixel's sample to that of the neighbour along an axis that is more likely on the same triangle.
vec3 stepAlong(ivec2 axis, vec2 clip, ivec2 size, int index) {
    float depths[5];
    for (int i = 0; i < 5; ++i)
        depths[i] =
            texelFetch(targetDepth, clamp(ivec2(gl_GlobalInvocationID.xy) + axis * (i - 2), ivec2(0), size - 1), index)
                .x;
    // Depth is linear across a triangle.
    int side = abs(depths[0] - 2.0 * depths[1] + depths[2]) < abs(depths[2] - 2.0 * depths[3] + depths[4]) ? -1 : 1;
    int at = int(dot(vec2(gl_GlobalInvocationID.xy), vec2(axis)));
    side = at < 2 ? 1 : at + 2 >= int(dot(vec2(size), vec2(axis))) ? -1 : side;
    vec4 own = stage.relativeFromClip * vec4(clip, depths[2], 1.0);
    vec4 other = stage.relativeFromClip *
                 vec4(clip + vec2(axis * side) * 2.0 / vec2(size), max(depths[2 + side], 0.5 * depths[2]), 1.0);
    return other.xyz / other.w - own.xyz / own.w;
}

vec3 depthNormal(vec3 position, vec2 clip, ivec2 size, int index) {
    vec3 normal =
        normalize(cross(stepAlong(ivec2(1, 0), clip, size, index), stepAlong(ivec2(0, 1), clip, size, index)) + 1e-20);
    return faceforward(normal, position, normal);
}
