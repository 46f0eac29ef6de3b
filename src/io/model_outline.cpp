#include "io/model_outline.hpp"

#include <bitset>

#include "core/model_pieces.hpp"
#include "core/model_texture.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr uint kSide = 96;
constexpr int kDirections = 5;

/// Marks the points of a grid that are in a triangle and not in its holes.
void fill(const std::array<vec2, 3>& at, const mat3x2& uvs, const Material& material,
          std::bitset<kSide * kSide>& hidden) {
    const mat2 sharesOf = inverse(mat2(at[1] - at[0], at[2] - at[0]));
    const uvec2 first = ceil(min(min(at[0], at[1]), at[2]));
    const uvec2 last = min(uvec2(max(max(at[0], at[1]), at[2])), kSide - 1);
    for (uint y = first.y; y <= last.y; ++y) {
        for (uint x = first.x; x <= last.x; ++x) {
            const vec2 later = sharesOf * (vec2(x, y) - at[0]);
            const vec3 shares(1 - later.x - later.y, later);
            if (all(greaterThanEqual(shares, vec3(0))) && texelAt(material, uvs * shares).a > 0)
                hidden.set(y * kSide + x);
        }
    }
}

}  // namespace

float outlineArea(const ModelPart& part, const Material& material) {
    Bounds bounds;
    for (const uint index : part.indices) bounds.add(toVec(part.vertices[index].position));
    const float step = 1.01f * length(bounds.extent()) / kSide;
    std::size_t count = 0;
    for (int direction = 0; direction < kDirections; ++direction) {
        const vec2 side = turned(0.5f * static_cast<float>(direction) / kDirections);
        const vec2 pitch = turned(0.02f * static_cast<float>(direction));
        const mat2x3 axes(vec3(side.x, 0, side.y), vec3(-side.y * pitch.y, pitch.x, side.x * pitch.y));
        std::bitset<kSide * kSide> hidden;
        for (std::size_t first = 0; first < part.indices.size(); first += 3) {
            std::array<vec2, 3> at{};
            mat3x2 uvs;
            for (uint i = 0; i < 3; ++i) {
                const ModelVertex& vertex = part.vertices[part.indices[first + i]];
                at[i] = (toVec(vertex.position) - bounds.middle()) * axes / step + 0.5f * kSide;
                uvs[static_cast<int>(i)] = {vertex.uv[0], vertex.uv[1]};
            }
            fill(at, uvs, material, hidden);
        }
        count += hidden.count();
    }
    return static_cast<float>(count) * step * step / kDirections;
}

}  // namespace sward
