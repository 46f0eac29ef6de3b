#include "host/ground_model.hpp"

#include <algorithm>
#include <cmath>

#include "host/terrain_model.hpp"
#include "host/upload.hpp"

namespace sward::app {
namespace {

class MeshModel final : public GroundModel {
public:
    MeshModel(const Context& context, const TriangleMesh& mesh)
        : GroundModel(context), anchor_(toGlm(mesh.positions.front())) {
        std::vector<glm::vec3> positions(mesh.positions.size());
        std::ranges::transform(mesh.positions, positions.begin(),
                               [&](const Point3& position) { return toGlm(position) - anchor_; });
        vertices_ = uploadBuffer(context, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, std::as_bytes(std::span(positions)));
        indices_ = uploadBuffer(context, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, std::as_bytes(std::span(mesh.indices)));
    }

    void describe(StageParams& params, const Point3& /*camera*/) const override { params.groundIsMesh = 1; }

    void draw(const gpu::Commands& commands, VkPipelineLayout layout, const glm::dvec3& origin,
              const glm::dmat4& clipFromRelative, double /*squareAngle*/) const override {
        VkBuffer vertices = vertices_.get();
        const VkDeviceSize offset = 0;
        vkCmdBindVertexBuffers(commands.get(), 0, 1, &vertices, &offset);
        vkCmdBindIndexBuffer(commands.get(), indices_.get(), 0, VK_INDEX_TYPE_UINT32);
        commands.push(layout, TerrainNode{clipFromRelative, anchor_ - origin});
        vkCmdDrawIndexed(commands.get(), static_cast<uint>(indices_.size() / sizeof(uint)), 1, 0, 0, 0);
    }

private:
    glm::dvec3 anchor_;
    gpu::Buffer vertices_;
    gpu::Buffer indices_;
};

/// The tiles round the camera, joined into one terrain of about this many squares across.
constexpr std::uint32_t kWindowSquares = 768;

class TileWindow final : public TerrainModel {
public:
    TileWindow(const Context& context, const Terrain& window, float range, const Region& whole)
        : TerrainModel(context, window, range), served_(window.region()) {
        const double margin = std::min(window.size.x, window.size.z) / 4;
        const auto inset = [](double& side, double edge, double by) {
            side = std::abs(side - edge) < 1 ? -by * HUGE_VAL : side + by;
        };
        inset(served_.min.x, whole.min.x, margin);
        inset(served_.min.z, whole.min.z, margin);
        inset(served_.max.x, whole.max.x, -margin);
        inset(served_.max.z, whole.max.z, -margin);
    }

    [[nodiscard]] bool serves(const Point3& camera) const override { return served_.contains({camera.x, camera.z}); }

private:
    Region served_;
};

Terrain windowOf(const TiledTerrain& tiled, const Point3& camera) {
    const uint squares = tiled.heightSamples - 1;
    const uvec2 whole(tiled.columns, tiled.rows);
    const uvec2 tiles = min(whole, std::max(kWindowSquares / squares, 4U));
    const glm::dvec2 origin(tiled.origin.x, tiled.origin.z);
    const uvec2 first =
        clamp(round((glm::dvec2(camera.x, camera.z) - origin) / tiled.tileSize - glm::dvec2(tiles) / 2.0),
              glm::dvec2(0), glm::dvec2(whole - tiles));
    const uvec2 count = tiles * squares + 1U;
    Terrain window{.heights = {count.x, count.y, std::vector<float>(std::size_t{count.x} * count.y, NAN)},
                   .origin = {origin.x + first.x * tiled.tileSize, origin.y + first.y * tiled.tileSize},
                   .size = {tiles.x * tiled.tileSize, tiles.y * tiled.tileSize},
                   .diagonal = tiled.diagonal};
    for (uint i = 0; i < tiles.x * tiles.y; ++i) {
        const uvec2 at(i % tiles.x, i / tiles.x);
        const std::shared_ptr<const Tile> tile = tiled.supply({first.x + at.x, first.y + at.y});
        for (std::size_t row = 0; tile && row <= squares; ++row) {
            std::copy_n(&tile->heights.samples[row * tiled.heightSamples], tiled.heightSamples,
                        &window.heights.samples[(at.y * squares + row) * count.x + at.x * squares]);
        }
    }
    return window;
}

}  // namespace

GroundModel::GroundModel(const Context& context) {
    for (gpu::Image* image : {&heights, &holes, &voids})
        *image = uploadImage(context, {1, 1}, VK_FORMAT_R32_SFLOAT, gpu::bytesOf(0.0f));
}

std::unique_ptr<GroundModel> GroundModel::of(const Context& context, const Field& field, const Point3& camera) {
    const Ground& ground = field.desc().ground;
    if (const auto* mesh = std::get_if<MeshGround>(&ground)) return std::make_unique<MeshModel>(context, mesh->mesh);
    if (const auto* tiled = std::get_if<TiledTerrain>(&ground))
        return std::make_unique<TileWindow>(context, windowOf(*tiled, camera), field.range(), tiled->region());
    return std::make_unique<TerrainModel>(context, std::get<Terrain>(ground), field.range());
}

}  // namespace sward::app
