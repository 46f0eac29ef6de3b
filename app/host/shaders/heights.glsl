// The terrain's smoothed normal, from the heights a sample to either side, and at least a metre.

vec3 terrainNormal(vec3 position) {
    vec2 last = vec2(textureSize(heights, 0) - 1);
    vec2 at = clamp(stage.cameraSample + position.xz / stage.spacing, vec2(0.0), last);
    vec2 reach = max(1.0 / stage.spacing, 1.0);
    vec2 low = max(at - reach, 0.0);
    vec2 high = min(at + reach, last);
    vec4 x = (vec4(high.x, low.x, at.x, at.x) + 0.5) / (last.x + 1.0);
    vec4 z = (vec4(at.y, at.y, high.y, low.y) + 0.5) / (last.y + 1.0);
    vec4 h;
    for (int i = 0; i < 4; ++i) h[i] = textureLod(heights, vec2(x[i], z[i]), 0.0).x;
    vec2 gradient = (h.xz - h.yw) / ((high - low) * stage.spacing);
    return normalize(vec3(-gradient.x, 1.0, -gradient.y));
}
