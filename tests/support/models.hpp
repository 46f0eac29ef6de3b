// Small models whose pictures can be worked out by hand.
#pragma once

#include "io/growing.hpp"

namespace sward::test {

/// A parallelogram from a corner, with its texture's first row at the far end of `up`.
inline void addQuad(ModelPart& part, glm::vec3 corner, glm::vec3 right, glm::vec3 up, std::uint32_t segments = 1) {
    addSheet(part, 2, segments + 1, [&](std::uint32_t column, std::uint32_t row) {
        const glm::vec2 at(column, static_cast<float>(row) / static_cast<float>(segments));
        return ModelVertex{.position = shader::toArray(corner + right * at.x + up * at.y), .uv = {at.x, 1 - at.y}};
    });
}

inline Model modelOf(std::string name, ModelPart part, Material material = {}) {
    return {std::move(name), {std::move(material)}, {{{{.parts = {std::move(part)}}}}}};
}

/// Closed, 1 m each way, and standing on its origin.
inline Model cubeModel() {
    ModelPart part;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 low(-0.5f, 0, -0.5f);
        const glm::mat3 unit(1);
        addQuad(part, low + unit[axis], unit[(axis + 1) % 3], unit[(axis + 2) % 3]);
        addQuad(part, low, unit[(axis + 2) % 3], unit[(axis + 1) % 3]);
    }
    return modelOf("cube", part, {Color{0.3f, 0.1f, 0.05f}});
}

/// An upright square of 1 m in the plane z = 0, of which thin slanting stripes are a quarter.
inline Model cardModel() {
    Raster<Texel> stripes{256, 256, {}};
    for (std::uint32_t i = 0; i < 256 * 256; ++i)
        stripes.samples.push_back((i % 256 + i / 256 / 3) % 16 < 4 ? Texel{120, 200, 60, 255} : Texel{255, 0, 255, 0});
    ModelPart part;
    addQuad(part, {-0.5f, 0, 0}, {1, 0, 0}, {0, 1, 0});
    return modelOf("card", part, {Color{0.6f, 0.6f, 0.6f}, std::make_shared<Raster<Texel>>(stripes), 0.5f});
}

/// Calls `visit(root)` for points a step apart in a disc of radius 1.6 m.
template <class Visit>
void forEachInDisc(float step, Visit visit) {
    const int across = static_cast<int>(1.6f / step);
    for (int z = -across; z <= across; ++z) {
        for (int x = -across; x <= across; ++x) {
            if (length(glm::vec2(x, z)) * step <= 1.6f) visit(glm::vec3(x, 0, z) * step);
        }
    }
}

/// A patch of low, sloping leaves that hide all the ground under them. Their lowest edges are at a height of 0.
inline Model leafyPatch(glm::vec3 middle = {}) {
    ModelPart part;
    forEachInDisc(0.1f, [&](glm::vec3 root) {
        addQuad(part, middle + root - glm::vec3(0.08f, 0, 0), {0.161f, 0, 0}, {0, 0.02f, 0.12f});
        addQuad(part, middle + root - glm::vec3(0.08f, 0, 0), {0.161f, 0, 0}, {0, 0.02f, -0.12f});
    });
    return modelOf("patch", part);
}

}  // namespace sward::test
