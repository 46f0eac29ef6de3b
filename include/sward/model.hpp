// Meshes that stand in a field: flowers, cards, stones, trees and patches of grass. sward/model_file.hpp reads them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sward/ground.hpp"

namespace sward {

struct ModelVertex {
    std::array<float, 3> position{};  ///< Y is up, and the origin is the point that stands on the ground.
    std::array<float, 3> normal{};    ///< Zero for its triangle's own.
    std::array<float, 2> uv{};        ///< A texture's first row is at v = 0. Outside 0 to 1 it repeats.
    Color color{1, 1, 1};             ///< Multiplies its material's.
};

/// Red, green and blue in sRGB, and alpha.
using Texel = std::array<std::uint8_t, 4>;

struct Material {
    /// Unset: the colours of the species or placed kind that the model is used for.
    std::optional<Color> color;
    /// Multiplies the colour. One that is over 2,048 texels a side is reduced to that. May be null.
    std::shared_ptr<const Raster<Texel>> texture;
    float cutoff = 0;  ///< Texels with less alpha than this, out of 1, are holes. At 0 there are none.
};

/// Triangles of one material. Both sides are drawn.
struct ModelPart {
    std::uint32_t material = 0;
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;
};

struct ModelLevel {
    /// The size of the detail that it lacks, in the model's units. It is drawn once that is under about a pixel.
    float error = 0;
    std::vector<ModelPart> parts;
};

inline std::size_t triangleCount(const ModelLevel& level) {
    std::size_t count = 0;
    for (const ModelPart& part : level.parts) count += part.indices.size() / 3;
    return count;
}

/// One plant. Its levels of detail are in order of rising error, and there is at least one.
struct ModelVariant {
    std::vector<ModelLevel> levels;
};

/// Plants that a species picks from at random, or that placed foliage picks from by number.
struct Model {
    std::string name;
    std::vector<Material> materials{Material{}};
    std::vector<ModelVariant> variants;
};

}  // namespace sward
