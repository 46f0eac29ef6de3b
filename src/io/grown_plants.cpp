// Trees, bushes and stones, for scenes that bring no meshes of their own.
#include <glm/gtc/noise.hpp>

#include "io/growing.hpp"
#include "io/grown_textures.hpp"
#include "sward/model_file.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr uint kGrownVariants = 4;
enum TreeMaterial : uint { kBark, kLeaves };

/// A crown is an ellipsoid, with boughs of leaves over its surface.
struct TreeHabit {
    float middle;  ///< The crown's height,
    vec3 radii;    ///< and its size.
    float trunkRadius;
    uint boughs;
    uint cardsEach;
    float cardSize;
};

void addLimb(ModelPart& wood, const Ribbon& curve, Interval radii, uint sides, uint segments) {
    addSheet(wood, sides + 1, segments + 1, [&](uint column, uint row) {
        const float t = static_cast<float>(row) / static_cast<float>(segments);
        const vec3 outward = turnedWith(turned(-static_cast<float>(column % sides) / static_cast<float>(sides)),
                                        normalize(ribbonTangent(curve, t)));
        const vec3 position =
            curve.root + ribbonOffset(curve, t) + outward * (mix(radii.max, radii.min, t) * (row == 0 ? 1.4f : 1));
        return ModelVertex{
            toArray(position), toArray(outward), {}, toColor(vec3(1 + 0.3f * simplex(position * vec3(9, 1, 9))))};
    });
}

void addBough(ModelPart& leaves, const TreeHabit& habit, vec3 centre, float radius, Chance& chance) {
    const float warmth = chance(-1, 1);
    for (uint i = 0; i < habit.cardsEach; ++i) {
        const vec3 outward = chance.direction();
        const vec3 middle = centre + outward * vec3(1, 0.7f, 1) * (radius * chance(0.55f, 1));
        const vec3 facing = normalize(outward + chance.direction() * 0.9f + vec3(0, 0.3f, 0));
        const float halfSize = habit.cardSize * chance(0.4f, 0.6f);
        const vec3 side = turnedWith(chance.heading(), facing) * halfSize;
        const vec3 tint = (1.0f + warmth * vec3(0.22f, 0.1f, 0)) * chance(1.05f, 1.4f);
        addSheet(leaves, 2, 2, [&](uint column, uint row) {
            const vec2 uv(column, row);
            const vec3 position = middle + side * (2 * uv.x - 1) + cross(facing, side) * (2 * uv.y - 1);
            const vec3 inCrown = (position - vec3(0, habit.middle, 0)) / habit.radii;
            // Leaves are lit as their bough and the crown face, and those deep inside see less of the sky.
            const vec3 normal = normalize(normalize(position - centre) + 0.8f * inCrown + 0.5f * facing);
            const float open = clamp(0.2f + 0.75f * length(inCrown) + 0.15f * inCrown.y, 0.35f, 1.1f);
            return ModelVertex{toArray(position), toArray(normal), {uv.x, uv.y}, toColor(tint * open)};
        });
    }
}

ModelVariant growTree(TreeHabit habit, Chance& chance) {
    habit.radii.y *= chance(0.85f, 1.15f);
    ModelPart wood{kBark};
    ModelPart leaves{kLeaves};
    const vec2 lean = chance.heading() * (0.06f * habit.middle);
    const Ribbon trunk{
        {0, -0.05f * habit.middle, 0}, {lean.x, habit.middle + 0.4f * habit.radii.y, lean.y}, {lean.y, 0, -lean.x}};
    addLimb(wood, trunk, {0.25f * habit.trunkRadius, habit.trunkRadius}, 9, 8);
    const float firstTurn = chance();
    for (uint i = 0; i < habit.boughs; ++i) {
        const float y = 1 - 1.6f * (static_cast<float>(i) + 0.3f) / static_cast<float>(habit.boughs);
        const vec2 level = turned(firstTurn + 0.382f * static_cast<float>(i) + chance(0, 0.08f)) * std::sqrt(1 - y * y);
        const vec3 centre = vec3(0, habit.middle, 0) + vec3(level.x, y, level.y) * habit.radii * chance(0.55f, 0.9f);
        const vec3 fork = trunk.root + ribbonOffset(trunk, 0.48f + 0.35f * y);
        addLimb(wood, {fork, centre - fork, (centre - fork) * vec3(0.12f, -0.1f, 0.12f)},
                {0.08f * habit.trunkRadius, 0.33f * habit.trunkRadius}, 5, 3);
        addBough(leaves, habit, centre, habit.radii.x * chance(0.3f, 0.42f), chance);
    }
    return {{{.parts = {std::move(wood), std::move(leaves)}}}};
}

Model growKind(std::string name, const TreeHabit& habit) {
    Model model{std::move(name), {{Color{0.1f, 0.075f, 0.05f}}, {.texture = leavesTexture(), .cutoff = 0.5f}}};
    Chance chance(habit.boughs);
    for (uint i = 0; i < kGrownVariants; ++i) model.variants.push_back(growTree(habit, chance));
    addLevels(model);
    return model;
}

/// A ball that planes have cut faces from, and that has weathered a little.
ModelVariant growStone(Chance& chance) {
    std::array<vec4, 22> planes{};
    for (vec4& plane : planes) {
        const vec3 normal = chance.direction();
        plane = vec4(normal, chance(0.6f, 0.9f));
    }
    const vec3 shift = chance.direction() * 50.0f;
    const vec3 radii{chance(0.55f, 0.75f), chance(0.36f, 0.5f), 0.5f};
    const auto surface = [&](vec3 direction) {
        float sum = 1;
        for (const vec4& plane : planes) sum += std::pow(max(dot(direction, vec3(plane)), 0.0f) / plane.w, 24.0f);
        const float grain = 0.025f * simplex(direction * 3.0f + shift) + 0.01f * simplex(direction * 8.0f + shift);
        return direction * (std::pow(sum, -1.0f / 24) + grain) * radii;
    };
    constexpr uint kSquares = 14;
    ModelPart part;
    for (int face = 0; face < 6; ++face) {
        addSheet(part, kSquares + 1, kSquares + 1, [&](uint column, uint row) {
            // Whole numbers make the faces of the cube meet exactly.
            ivec3 onCube;
            const int sign = face < 3 ? 1 : -1;
            onCube[face % 3] = sign * int{kSquares};
            onCube[(face + 1) % 3] = sign * (2 * static_cast<int>(column) - int{kSquares});
            onCube[(face + 2) % 3] = 2 * static_cast<int>(row) - int{kSquares};
            const vec3 direction = normalize(vec3(onCube));
            const vec3 position = surface(direction);
            const auto step = [&](vec2 way) {
                return surface(normalize(direction + turnedWith(way * 0.03f, direction))) - position;
            };
            const vec3 normal = direction.y > -0.99f ? normalize(cross(step({0, 1}), step({1, 0}))) : direction;
            const float lichen = smoothstep(0.1f, 0.7f, simplex(direction * 2.5f - shift) + 0.3f * normal.y);
            const vec3 color =
                mix(vec3(1), vec3(0.85f, 0.9f, 0.55f), lichen) * (1 + 0.22f * simplex(direction * 9.0f - shift));
            return ModelVertex{toArray(position + vec3(0, 0.35f * radii.y, 0)), toArray(normal), {}, toColor(color)};
        });
    }
    return {{{.parts = {std::move(part)}}}};
}

}  // namespace

Model growTrees() {
    return growKind("trees", {.middle = 5.2f,
                              .radii = {3.8f, 3.3f, 3.8f},
                              .trunkRadius = 0.27f,
                              .boughs = 26,
                              .cardsEach = 32,
                              .cardSize = 1.15f});
}

Model growBushes() {
    return growKind("bushes", {.middle = 0.7f,
                               .radii = {1.05f, 0.85f, 1.05f},
                               .trunkRadius = 0.04f,
                               .boughs = 14,
                               .cardsEach = 16,
                               .cardSize = 0.5f});
}

Model growStones() {
    Model model{.name = "stones"};
    Chance chance(5);
    for (uint i = 0; i < kGrownVariants; ++i) model.variants.push_back(growStone(chance));
    addLevels(model);
    return model;
}

}  // namespace sward
