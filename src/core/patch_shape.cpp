#include "core/patch_shape.hpp"

#include "core/check.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr float kTuftSize = 0.14f;
/// Ground between roots that are closer than twice this counts as covered.
constexpr float kGapRadius = 0.2f;

vec2 levelOf(vec3 point) {
    return {point.x, point.z};
}

/// Points along the edges of a piece that lie on the ground, and its root.
void addRoots(const ModelPart& part, const Piece& piece, std::vector<vec2>& roots) {
    roots.push_back(levelOf(piece.base.middle()));
    for (const uint triangle : piece.triangles) {
        const Corners corners = cornersOf(part, triangle);
        for (uint i = 0; i < 3; ++i) {
            const vec3 from = corners[i];
            const vec3 to = corners[(i + 1) % 3];
            if (max(from.y, to.y) > piece.base.high.y) continue;
            const int steps = min(static_cast<int>(distance(from, to) / kGapRadius), 100) + 1;
            for (int step = 0; step < steps; ++step)
                roots.push_back(levelOf(mix(from, to, static_cast<float>(step) / static_cast<float>(steps))));
        }
    }
}

/// Whether `test` holds for any texel in a disc.
template <class Test>
bool anyWithin(ivec2 centre, int radius, Test test) {
    for (int z = -radius; z <= radius; ++z) {
        for (int x = -radius; x <= radius; ++x) {
            if (x * x + z * z <= radius * radius && test(centre + ivec2(x, z))) return true;
        }
    }
    return false;
}

}  // namespace

PatchShape::PatchShape(const Model& model) {
    const std::vector<ModelLevel>& levels = model.variants.front().levels;
    height = boundsOf(levels.front()).high.y;
    std::vector<vec2> roots;
    for (const ModelPart& part : levels.front().parts) {
        for (const Piece& piece : piecesOf(part)) {
            if (isRooted(piece)) addRoots(part, piece, roots);
        }
    }
    const std::string owner = "patches: model \"" + model.name + "\": ";
    if (roots.empty()) Check(owner).refuse("nothing in it", "is rooted near a height of 0");
    Bounds bounds;
    for (const vec2& root : roots) bounds.add({root.x, 0, root.y});
    for (const float side : {bounds.extent().x, bounds.extent().z})
        Check(owner).within("the metres across its roots", side, 1, 16);
    middle = levelOf(bounds.middle());
    texel = max(bounds.extent().x, bounds.extent().z) / (kFootprintSide - 3);
    for (vec2& root : roots) rootRadius = max(rootRadius, length(root -= middle));
    findFootprint(roots);

    std::vector<float> members;
    for (const ModelLevel& level : levels) {
        for (const ModelPart& part : level.parts) {
            for (const Piece& piece : piecesOf(part)) {
                const std::size_t tuft = numbers_.emplace(squareOf(piece), tufts.size()).first->second;
                tufts.resize(numbers_.size());
                members.resize(numbers_.size());
                tufts[tuft] = mix(tufts[tuft], levelOf(piece.base.middle()) - middle, 1 / ++members[tuft]);
            }
        }
    }
}

PatchShape::Square PatchShape::squareOf(const Piece& piece) const {
    const ivec2 square = floor((levelOf(piece.base.middle()) - middle) / max(kTuftSize, 2 * texel));
    return {square.x, square.y};
}

void PatchShape::findFootprint(std::span<const vec2> roots) {
    // It is a morphological closing: the roots are grown by a disc, and then shrunk by it.
    const int radius = static_cast<int>(std::ceil(kGapRadius / texel));
    const int side = static_cast<int>(kFootprintSide) + 2 * radius;
    const auto indexOf = [&](ivec2 at) { return (at.y + radius) * side + at.x + radius; };
    const auto texelOf = [](uint bit) { return ivec2(bit % kFootprintSide, bit / kFootprintSide); };
    std::vector<bool> grown(static_cast<std::size_t>(side * side));
    std::vector<bool> rooted(kFootprintSide * kFootprintSide);
    for (const vec2& root : roots) rooted[footprintBit({.facing = {1, 0}, .scale = 1}, texel, root)] = true;
    for (uint bit = 0; bit < rooted.size(); ++bit) {
        if (!rooted[bit]) continue;
        anyWithin(texelOf(bit), radius, [&](ivec2 at) {
            grown[indexOf(at)] = true;
            return false;
        });
    }
    footprint.resize(rooted.size() / 32);
    for (uint bit = 0; bit < rooted.size(); ++bit) {
        if (anyWithin(texelOf(bit), radius, [&](ivec2 at) { return !grown[indexOf(at)]; })) continue;
        footprint[bit / 32] |= 1U << (bit % 32);
        area += texel * texel;
    }
}

}  // namespace sward
