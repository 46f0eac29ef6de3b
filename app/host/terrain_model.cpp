#include "host/terrain_model.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "host/upload.hpp"

namespace sward::app {
namespace {

std::vector<std::uint16_t> nodeIndices(Diagonal diagonal) {
    constexpr uint kNext = kNodeVertices;
    std::vector<std::uint16_t> indices;
    for (uint row = 0; row + 1 < kNodeVertices; ++row) {
        for (uint column = 0; column + 1 < kNodeVertices; ++column) {
            const bool anti =
                diagonal == Diagonal::kAnti || (diagonal == Diagonal::kAlternating && (row + column) % 2 == 1);
            for (const uint corner : anti ? std::array{0U, 1U, kNext, 1U, kNext + 1, kNext}
                                          : std::array{0U, 1U, kNext + 1, 0U, kNext + 1, kNext}) {
                indices.push_back(static_cast<std::uint16_t>(row * kNodeVertices + column + corner));
            }
        }
    }
    return indices;
}

/// A byte for each square, which is full if the square touches a sample with no data.
std::vector<std::uint8_t> voidSquares(const Raster<float>& heights) {
    std::vector<std::uint8_t> squares;
    squares.reserve(heights.samples.size());
    for (uint row = 0; row + 1 < heights.rows; ++row) {
        for (uint column = 0; column + 1 < heights.columns; ++column) {
            const float sum = heights.at(column, row) + heights.at(column + 1, row) + heights.at(column, row + 1) +
                              heights.at(column + 1, row + 1);
            squares.push_back(std::isnan(sum) ? 255 : 0);
        }
    }
    return squares;
}

/// Spreads heights into the voids from their edges, so that normals and coarse triangles there stay sensible.
std::vector<float> filled(const Raster<float>& heights) {
    std::vector<float> samples = heights.samples;
    std::vector<std::size_t> front;
    const auto forNeighbours = [&](std::size_t i, auto visit) {
        if (i % heights.columns > 0) visit(i - 1);
        if ((i + 1) % heights.columns > 0) visit(i + 1);
        if (i >= heights.columns) visit(i - heights.columns);
        if (i + heights.columns < samples.size()) visit(i + heights.columns);
    };
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (std::isnan(samples[i]))
            forNeighbours(i, [&](std::size_t other) {
                if (!std::isnan(samples[other])) front.push_back(other);
            });
    }
    while (!front.empty()) {
        for (const std::size_t i : std::exchange(front, {})) {
            forNeighbours(i, [&](std::size_t other) {
                if (!std::isnan(samples[other])) return;
                samples[other] = samples[i];
                front.push_back(other);
            });
        }
    }
    return samples;
}

}  // namespace

TerrainModel::TerrainModel(const Context& context, const Terrain& terrain, float bladeRange)
    : GroundModel(context),
      corner_(terrain.origin.x, terrain.origin.z),
      spacing_(terrain.spacing().x, terrain.spacing().z),
      bladeRange_(bladeRange),
      heightRange_(rangeOf(terrain.heights)) {
    const Raster<float>& raster = terrain.heights;
    const auto upload = [&](VkExtent2D size, VkFormat format, const auto& texels) {
        return uploadImage(context, size, format, std::as_bytes(std::span(texels)));
    };
    const bool hasVoids = std::ranges::count_if(raster.samples, [](float height) { return std::isnan(height); }) > 0;
    hasHoles_ = hasVoids || !terrain.holes.samples.empty();
    if (hasVoids) {
        heights = upload({raster.columns, raster.rows}, VK_FORMAT_R32_SFLOAT, filled(raster));
        voids = upload({raster.columns - 1, raster.rows - 1}, VK_FORMAT_R8_UNORM, voidSquares(raster));
    } else {
        heights = upload({raster.columns, raster.rows}, VK_FORMAT_R32_SFLOAT, raster.samples);
    }
    if (!terrain.holes.samples.empty()) {
        std::vector<std::uint8_t> bytes(terrain.holes.samples.size());
        std::ranges::transform(terrain.holes.samples, bytes.begin(), [](std::uint16_t texel) { return texel >> 8U; });
        holes = upload({terrain.holes.columns, terrain.holes.rows}, VK_FORMAT_R8_UNORM, bytes);
    }
    const std::vector<std::uint16_t> indices = nodeIndices(terrain.diagonal);
    indices_ = uploadBuffer(context, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, std::as_bytes(std::span(indices)));
}

void TerrainModel::describe(StageParams& params, const Point3& camera) const {
    params.cameraSample = (glm::dvec2(camera.x, camera.z) - corner_) / spacing_;
    params.spacing = spacing_;
}

void TerrainModel::draw(const gpu::Commands& commands, VkPipelineLayout layout, const glm::dvec3& origin,
                        const glm::dmat4& clipFromRelative, double squareAngle) const {
    const uvec2 last = uvec2(heights.size().width, heights.size().height) - 1U;
    const auto positionOf = [&](uvec2 sample, double height) {
        return glm::dvec3(corner_.x + sample.x * spacing_.x, height, corner_.y + sample.y * spacing_.y) - origin;
    };

    vkCmdBindIndexBuffer(commands.get(), indices_.get(), 0, VK_INDEX_TYPE_UINT16);
    std::vector<std::pair<uvec2, uint>> nodes{
        {uvec2(0), std::bit_ceil(gpu::groupsFor(std::max(last.x, last.y), kNodeSquares))}};
    while (!nodes.empty()) {
        const auto [first, stride] = nodes.back();
        nodes.pop_back();
        const glm::dvec3 low = positionOf(first, heightRange_.min);
        const glm::dvec3 high = positionOf(min(first + stride * kNodeSquares, last), heightRange_.max);
        if (any(greaterThanEqual(first, last)) || !mayBeSeen(clipFromRelative, low, high)) continue;
        const double metres = length(clamp(glm::dvec3(0), low, high));
        if (stride > 1 && metres < std::max(bladeRange_, stride * std::max(spacing_.x, spacing_.y) / squareAngle)) {
            for (uint i = 0; i < 4; ++i)
                nodes.emplace_back(first + uvec2(i % 2, i / 2) * (stride / 2 * kNodeSquares), stride / 2);
            continue;
        }
        commands.push(layout, TerrainNode{clipFromRelative, positionOf(first, 0), stride, first, spacing_});
        vkCmdDrawIndexed(commands.get(), static_cast<uint>(indices_.size() / sizeof(std::uint16_t)), 1, 0, 0, 0);
    }
}

}  // namespace sward::app
