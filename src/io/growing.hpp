// What the models that Sward makes itself are built with.
#pragma once

#include "core/shader.hpp"
#include "sward/model.hpp"

namespace sward {

/// Random numbers that are the same on every system. Compilers evaluate operands in different orders, so draw only one
/// in an expression, or list them in braces.
class Chance {
public:
    explicit Chance(std::uint32_t seed) : seed_(seed) {}

    std::uint32_t bits() { return shader::swardHash(seed_, count_++); }
    float operator()(float least = 0, float greatest = 1) {
        return glm::mix(least, greatest, shader::swardFraction(bits(), 8, 24));
    }
    glm::vec2 heading() { return shader::turned((*this)()); }
    glm::vec3 direction() {
        const float y = (*this)(-1, 1);
        const glm::vec2 level = heading() * std::sqrt(1 - y * y);
        return {level.x, y, level.y};
    }

private:
    std::uint32_t seed_;
    std::uint32_t count_ = 0;
};

/// Adds a sheet of `columns` by `rows` vertices, each from `vertexAt(column, row)`. Its front has columns to the right
/// and rows upwards.
template <class VertexAt>
void addSheet(ModelPart& part, std::uint32_t columns, std::uint32_t rows, VertexAt vertexAt) {
    for (std::uint32_t i = 0; i < columns * rows; ++i) {
        const auto here = static_cast<std::uint32_t>(part.vertices.size());
        part.vertices.push_back(vertexAt(i % columns, i / columns));
        if (i % columns == 0 || i < columns) continue;
        const std::uint32_t below = here - columns;
        part.indices.insert(part.indices.end(), {below - 1, below, here - 1, below, here, here - 1});
    }
}

}  // namespace sward
