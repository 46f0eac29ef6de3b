// Models as they are stored. One buffer holds them all, and each record is indexed by its own size from its start.
#ifndef SWARD_MODEL_GLSL
#define SWARD_MODEL_GLSL

#include "noise.glsl"

struct MeshVertex {
    vec3 position;
    uint normal;  // Three signed bytes.
    vec2 uv;
    uint color;   // See packTint().
    uint growth;  // Two half floats: how far along its plant or blade it is, from 0 to 1, and the length of that.
};

const uint kSolidTriangle = 1u << 14u;    // Of a closed and opaque piece, whose inside is never seen.
const uint kTurningTriangle = 1u << 15u;  // Its normals are its front's, and must be reversed for its back.
const uint kMaxMaterials = 1u << 14u;

struct MeshTriangle {
    uvec3 corners;
    uint surface;  // Its material and those flags, under a half float: log2 of its texels to a unit of length.
};

// A level is drawn once its error is this many times SwardDetail::curveError.
const float kLevelTolerance = 2.5f;

struct MeshLevel {
    uint firstTriangle;
    uint triangleCount;
    float error;
    uint unused;
};

// A plant, or a tuft of a patch.
struct MeshVariant {
    vec2 offset;   // A tuft's root, from the middle of its patch.
    float radius;  // No vertex of any level is farther from the root,
    float size;    // and see MeshModel.
    uint firstLevel;
    uint levelCount;
    uvec2 unused;
};

// No wind or slope takes a vertex farther from its root than this times the radius.
const float kMeshReach = 1.5f;

// Placed plants spring back from a body in this many seconds.
const float kPlacedRecovery = 2.0f;

struct MeshModel {
    uint firstVariant;
    uint variantCount;
    uint heaviest;  // The variant with the most triangles.
    float size;     // What a species' height measures.
    // The rest is for a placed kind.
    vec3 color;
    float range;
    float compliance;
    float translucency;
    uint kind;
    uint unused;
};

const uint kPaintedMaterial = 1u;  // It does not take its plant's colours.
const uint kCutMaterial = 2u;
const uint kRepeatingMaterial = 4u;

// A texture starts with two words for each of its levels: where its texels are, and where its alphas are if it is cut.
// Texels are as in the atlas. In the first level an alpha of a half is the edge of a hole, and in the rest alpha is the
// share that is not hole. The alphas have one more column and row, and each word holds the four round a texel's corner.
struct MeshMaterial {
    vec3 color;
    uint flags;
    uvec2 textureSize;
    uint texture;  // 0 for none.
    uint textureLevels;
};

// The texels round a corner of one, in a level of this size.
SWARD_FN uvec4 texelsRound(MeshMaterial material, uvec2 size, uvec2 corner) {
    bool repeats = (material.flags & kRepeatingMaterial) != 0u;
    uvec2 low = mix(corner - 1u, repeats ? size - 1u : uvec2(0u), equal(corner, uvec2(0u)));
    uvec2 high = mix(corner, repeats ? uvec2(0u) : size - 1u, equal(corner, size));
    return uvec4(low.y, low.y, high.y, high.y) * size.x + uvec4(low.x, high.x, low.x, high.x);
}

SWARD_FN uint pickedVariant(uint variantCount, uint bits) {
    return ((swardHash(bits) >> 16u) * variantCount) >> 16u;
}

// A placed plant, in metres from its cell's corner.
struct PlacedInstance {
    vec3 position;
    float scale;
    uvec2 rotation;  // A quaternion in 16-bit fractions.
    uint tint;       // See packTint().
    uint variantAndBits;
};

// A resident cell of one kind of placed plant. The list of these is followed by their pages' numbers.
struct PlacedCell {
    vec3 low;  // A box round the roots, from the corner.
    uint model;
    vec3 high;
    uint count;
    ivec2 coord;  // The corner, in the cells of the ground,
    int base;     // and in units.
    float largestScale;
    float reach;     // No plant gets farther from its root.
    uint firstPage;  // Among those numbers.
    uvec2 unused;
};

const uint kPlacedCellWords = 16u;

const float kTintLimit = 4.0f;

// Square roots in bytes, which keep 1 exact.
SWARD_FN uint packTint(vec4 tint) {
    return packUnorm4x8(sqrt(tint / kTintLimit) * (254.0f / 255.0f));
}

SWARD_FN vec4 unpackTint(uint bits) {
    vec4 root = unpackUnorm4x8(bits) * (255.0f / 254.0f);
    return root * root * kTintLimit;
}

// Quaternions are vec4s with the real part last.
SWARD_FN vec3 rotated(vec4 rotation, vec3 v) {
    return v + 2.0f * cross(vec3(rotation), cross(vec3(rotation), v) + v * rotation.w);
}

// Turns +x towards `facing`, and then tips +y the shortest way to `axis`. Both are of unit length.
SWARD_FN vec4 rotationOf(vec2 facing, vec3 axis) {
    vec2 turn = facing.x > -0.9999f ? normalize(vec2(-facing.y, 1.0f + facing.x)) : vec2(1.0f, 0.0f);
    vec3 tip = axis.y > -0.9999f ? normalize(vec3(axis.z, -axis.x, 1.0f + axis.y)) : vec3(1.0f, 0.0f, 0.0f);
    return vec4(tip.x * turn.y - tip.y * turn.x, tip.z * turn.x, tip.y * turn.y + tip.x * turn.x, tip.z * turn.y);
}

SWARD_FN uvec2 packRotation(vec4 rotation) {
    return uvec2(packSnorm2x16(vec2(rotation.x, rotation.y)), packSnorm2x16(vec2(rotation.z, rotation.w)));
}

SWARD_FN vec4 unpackRotation(uvec2 bits) {
    return normalize(vec4(unpackSnorm2x16(bits.x), unpackSnorm2x16(bits.y)));
}

#endif
