#include "host/terrain_mesh.hpp"

#include <algorithm>
#include <bit>

#include "host/shader.hpp"
#include "host/upload.hpp"

namespace sward::app {
namespace {

/// Beyond the blades, a square of terrain spans about this many radians at most.
constexpr double kSquareAngle = 1.0 / 70;

std::vector<std::uint16_t> nodeIndices() {
    std::vector<std::uint16_t> indices;
    for (uint row = 0; row + 1 < kNodeVertices; ++row) {
        for (uint column = 0; column + 1 < kNodeVertices; ++column) {
            for (const uint corner : {0U, 1U, kNodeVertices + 1, 0U, kNodeVertices + 1, kNodeVertices}) {
                indices.push_back(static_cast<std::uint16_t>(row * kNodeVertices + column + corner));
            }
        }
    }
    return indices;
}

}  // namespace

TerrainMesh::TerrainMesh(const Context& context, const Field& field) : field_(field) {
    const Raster<float>& heights = field.desc().terrain.heights;
    const auto [lowest, highest] = std::ranges::minmax(heights.samples);
    heightRange_ = {lowest, highest};
    heights_ = uploadImage(context, {heights.columns, heights.rows}, VK_FORMAT_R32_SFLOAT,
                           std::as_bytes(std::span(heights.samples)));
    const std::vector<std::uint16_t> indices = nodeIndices();
    indices_ = uploadBuffer(context, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, std::as_bytes(std::span(indices)));
}

void TerrainMesh::draw(const gpu::Commands& commands, VkPipelineLayout layout, const glm::dvec3& camera,
                       const glm::dmat4& clipFromRelative) const {
    const Terrain& terrain = field_.desc().terrain;
    const glm::dvec2 spacing(terrain.spacing().x, terrain.spacing().z);
    const uvec2 last = uvec2(terrain.heights.columns, terrain.heights.rows) - 1U;
    const auto positionOf = [&](uvec2 sample, double height) {
        return glm::dvec3(terrain.origin.x + sample.x * spacing.x, height, terrain.origin.z + sample.y * spacing.y) -
               camera;
    };
    const double bladeRange = field_.range();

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
        if (stride > 1 && metres < std::max(bladeRange, stride * std::max(spacing.x, spacing.y) / kSquareAngle)) {
            for (uint i = 0; i < 4; ++i)
                nodes.emplace_back(first + uvec2(i % 2, i / 2) * (stride / 2 * kNodeSquares), stride / 2);
            continue;
        }
        commands.push(layout, TerrainNode{clipFromRelative, positionOf(first, 0), stride, first, spacing});
        vkCmdDrawIndexed(commands.get(), static_cast<uint>(indices_.size() / sizeof(std::uint16_t)), 1, 0, 0, 0);
    }
}

}  // namespace sward::app
