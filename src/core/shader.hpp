// The shaders' shared code, compiled as C++.
#pragma once

#include <cstdint>

#include <glm/glm.hpp>

#include "core/fast_math.hpp"
#include "sward/types.hpp"

namespace sward::shader {

using namespace glm;

#include "shared/cell.glsl"

/// One cell's words, and what all cells share.
struct GroundWords {
    const uint* words = nullptr;
    const Facet* facets = nullptr;
    const uint* wholeMasks = nullptr;
};

inline uint groundWord(GroundWords ground, uint index) {
    return ground.words[index];
}

inline uint wholeMaskWord(GroundWords ground, uint index) {
    return ground.wholeMasks[index];
}

inline const Facet& groundFacet(GroundWords ground, uint index) {
    return ground.facets[index];
}

struct SwardBook {
    const SwardRules* rules;
    const uint* lists;
    const SwardClearingNode* clearings;
};

inline const SwardBook& swardPages(const SwardBook& book) {
    return book;
}

/// One for each sheet.
struct SwardMarkPairs {
    const uvec2* trails = nullptr;
    const uvec2* lasting = nullptr;
};

inline uvec2 swardMarkPair(SwardMarkPairs pairs, uint sheet, uint index) {
    return (sheet == 0 ? pairs.trails : pairs.lasting)[index];
}

#include "shared/bake.glsl"
#include "shared/bindings.glsl"
#include "shared/detail.glsl"
#include "shared/frame.glsl"
#include "shared/model.glsl"
#include "shared/placement.glsl"
#include "shared/response.glsl"
#include "shared/shape.glsl"
#include "shared/view.glsl"
#include "shared/wear.glsl"

// GLSL rounds a struct's size up to its widest member's alignment; C++ must not need to.
static_assert(sizeof(Blade) == 8 && sizeof(PosedBlade) == 32 && sizeof(Cell) % 8 == 0 && sizeof(Facet) == 32 &&
              sizeof(SwardRules) % 8 == 0 && sizeof(SwardClearingNode) % 8 == 0);
static_assert(sizeof(SwardLook) % 16 == 0 && sizeof(SwardSpecies) % 16 == 0 && sizeof(SwardFrame) % 16 == 0 &&
              sizeof(SwardSky) % 16 == 0 && sizeof(SwardSheet) % 16 == 0 && sizeof(SwardMarks) % 16 == 0 &&
              sizeof(ViewParams) % 16 == 0);
static_assert(sizeof(MeshVertex) == 32 && sizeof(MeshTriangle) == 16 && sizeof(MeshVariant) == 32 &&
              sizeof(MeshModel) == 48 && sizeof(MeshMaterial) == 32 && sizeof(PlacedInstance) == 32 &&
              sizeof(PlacedCell) == kPlacedCellWords * sizeof(uint) && sizeof(PatchSite) == 48 &&
              sizeof(PosedMesh) == 48 && sizeof(PatchParams) % 16 == 0);
static_assert(sizeof(SwardSpecies) * kSwardSpeciesSlots <= 16384, "the least that a uniform buffer may hold");

inline vec3 toVec(const Color& color) {
    return {color.r, color.g, color.b};
}

inline vec3 toVec(const std::array<float, 3>& v) {
    return {v[0], v[1], v[2]};
}

inline std::array<float, 3> toArray(vec3 v) {
    return {v.x, v.y, v.z};
}

inline Color toColor(vec3 v) {
    return {v.r, v.g, v.b};
}

inline dvec2 toVec(const Point2& point) {
    return {point.x, point.z};
}

inline dvec3 toVec(const Point3& point) {
    return {point.x, point.y, point.z};
}

}  // namespace sward::shader
