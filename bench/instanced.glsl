// What plain instancing tells its shaders. This compiles as GLSL and as C++, after the library's shared code.

struct InstancedVertex {
    vec3 position;
    uint normal;
    vec2 uv;
    uint color;  // With its material's. See packTint().
};

// Positions are metres from the baseline's origin.
struct InstancedPlant {
    vec3 root;
    float scale;
    uvec2 rotation;
    uint tint;
    float compliance;
};

struct InstancedDraw {
    float translucency;
};
