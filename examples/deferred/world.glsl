// The engine's own world, which is small enough to trace: level ground and a block on it.

layout(push_constant) uniform Push {
    mat4 clipFromWorld;
    vec3 eye;
    float historyShare;
};

const vec3 kBlockLow = vec3(-0.5, 0.0, -0.5);
const vec3 kBlockHigh = vec3(0.5, 1.1, 0.5);
const float kMiss = 1e9;

// In lengths of `way`.
float distanceToBlock(vec3 from, vec3 way) {
    vec3 entries = min((kBlockLow - from) / way, (kBlockHigh - from) / way);
    vec3 exits = max((kBlockLow - from) / way, (kBlockHigh - from) / way);
    float entry = max(max(entries.x, entries.y), entries.z);
    return entry > 0.0 && entry < min(min(exits.x, exits.y), exits.z) ? entry : kMiss;
}
