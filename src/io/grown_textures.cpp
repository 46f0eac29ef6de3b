#include "io/grown_textures.hpp"

#include "io/growing.hpp"

namespace sward {
namespace {

using namespace shader;

/// Positions run from 0 to 1, with y up.
struct Stroke {
    vec2 root;
    vec2 tip;  ///< From the root.
    vec2 bow;
    vec4 profile;  ///< Of its half width.
    float shade;
};

/// A stroke is a run of discs, darker along its midrib.
void paint(Raster<Texel>& picture, const Stroke& stroke) {
    const auto side = static_cast<float>(picture.columns);
    const int steps = static_cast<int>(2 * side * length(stroke.tip));
    for (int step = 0; step <= steps; ++step) {
        const float t = static_cast<float>(step) / static_cast<float>(steps);
        const vec2 centre = (stroke.root + (stroke.tip + stroke.bow * (2 - 2 * t)) * t) * side;
        const float radius = profileWidth(stroke.profile, t) * side;
        const ivec2 low = max(centre - radius - 1.0f, 0.0f);
        const ivec2 high = min(centre + radius + 1.0f, side - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const vec2 off = vec2(x, y) + 0.5f - centre;
                const float cover = clamp(radius + 0.5f - length(off), 0.0f, 1.0f);
                const float across = dot(off, normalize(vec2(stroke.tip.y, -stroke.tip.x)));
                const float shade = stroke.shade * (across < 0 ? 0.92f : 1) * mix(0.9f, 1.0f, t);
                Texel& texel =
                    picture.samples[(picture.rows - 1 - static_cast<uint>(y)) * picture.columns + static_cast<uint>(x)];
                const auto grey = static_cast<std::uint8_t>(
                    cover > 0.5f || texel[3] == 0 ? 255 * shade : static_cast<float>(texel[0]));
                if (cover > 0) texel = {grey, grey, grey, std::max(texel[3], static_cast<std::uint8_t>(255 * cover))};
            }
        }
    }
}

Raster<Texel> blank(uint side) {
    return {side, side, std::vector<Texel>(std::size_t{side} * side)};
}

}  // namespace

std::shared_ptr<const Raster<Texel>> bladesTexture() {
    Raster<Texel> picture = blank(512);
    Chance chance(1);
    for (int i = 0; i < 70; ++i) {
        const float x = chance(0.1f, 0.9f);
        const float height = chance(0.3f, 0.98f);
        const float lean = clamp(x + chance(-0.3f, 0.3f) * height, 0.02f, 0.98f) - x;
        paint(picture, {{x, 0},
                        {lean, height},
                        {-0.45f * lean, 0.1f},
                        vec4(1, 0, 0, -1) * chance(0.004f, 0.008f),
                        chance(0.8f, 1)});
    }
    return std::make_shared<const Raster<Texel>>(std::move(picture));
}

std::shared_ptr<const Raster<Texel>> leavesTexture() {
    Raster<Texel> picture = blank(256);
    Chance chance(2);
    for (int i = 0; i < 60; ++i) {
        const float turn = static_cast<float>(i) * 0.382f;
        const vec2 root = 0.5f + turned(turn) * (0.35f * std::sqrt(static_cast<float>(i) / 60));
        const vec2 heading = turned(turn + chance(-0.14f, 0.14f));
        const float size = chance(0.1f, 0.14f);
        paint(picture,
              {root, heading * size, chance.heading() * 0.01f, vec4(0.02f, 1.3f, -2, 0.68f) * size, chance(0.82f, 1)});
    }
    return std::make_shared<const Raster<Texel>>(std::move(picture));
}

}  // namespace sward
