#include "core/model_pieces.hpp"

#include <algorithm>
#include <numeric>

namespace sward {
namespace {

using namespace shader;

/// For each vertex, one that stands for all at its position.
std::vector<uint> weldedVertices(const ModelPart& part) {
    std::vector<uint> order(part.vertices.size());
    std::ranges::iota(order, 0U);
    const auto positionOf = [&](uint vertex) -> const auto& { return part.vertices[vertex].position; };
    std::ranges::sort(order, {}, positionOf);
    std::vector<uint> welded(order.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        welded[order[i]] = i > 0 && positionOf(order[i]) == positionOf(order[i - 1]) ? welded[order[i - 1]] : order[i];
    return welded;
}

void measure(const ModelPart& part, std::span<const uint> welded, Piece& piece) {
    // In a closed piece each edge is run once in each direction, so hashes of the edges cancel.
    uint unmatched = 0;
    const vec3 first = cornersOf(part, piece.triangles.front())[0];
    for (const uint triangle : piece.triangles) {
        const Corners corners = cornersOf(part, triangle);
        piece.area += length(areaVector(corners));
        piece.volume += dot(areaVector(corners), corners[0] - first) / 3;
        for (uint i = 0; i < 3; ++i) {
            piece.bounds.add(corners[i]);
            const uint from = welded[part.indices[3 * triangle + i]];
            const uint to = welded[part.indices[3 * triangle + (i + 1) % 3]];
            unmatched += swardHash(from, to) - swardHash(to, from);
        }
    }
    // A leaf that is modelled with a back is closed, but holds nothing.
    if (unmatched != 0 || piece.volume < 1e-4f * std::pow(piece.area, 1.5f)) piece.volume = 0;

    for (const uint triangle : piece.triangles) {
        for (const vec3& corner : cornersOf(part, triangle)) {
            if (corner.y <= piece.bounds.low.y + 0.08f * piece.bounds.extent().y) piece.base.add(corner);
        }
    }
}

}  // namespace

Bounds boundsOf(const ModelLevel& level) {
    Bounds bounds;
    for (const ModelPart& part : level.parts) {
        for (const uint index : part.indices) bounds.add(toVec(part.vertices[index].position));
    }
    return bounds;
}

std::vector<Piece> piecesOf(const ModelPart& part) {
    const std::vector<uint> welded = weldedVertices(part);
    std::vector<uint> parents = welded;
    const auto leaderOf = [&](uint vertex) {
        while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
        return vertex;
    };
    for (std::size_t i = 0; i < part.indices.size(); ++i) {
        const uint leader = leaderOf(part.indices[i - i % 3]);
        parents[leaderOf(part.indices[i])] = leader;
    }

    std::vector<Piece> pieces;
    std::vector<uint> numbers(parents.size(), ~0U);
    for (uint triangle = 0; triangle < part.indices.size() / 3; ++triangle) {
        uint& number = numbers[leaderOf(part.indices[3 * triangle])];
        if (number == ~0U) {
            number = static_cast<uint>(pieces.size());
            pieces.emplace_back();
        }
        pieces[number].triangles.push_back(triangle);
    }
    for (Piece& piece : pieces) measure(part, welded, piece);
    return pieces;
}

}  // namespace sward
