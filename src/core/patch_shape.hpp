// Where a near patch's grass is, and the tufts that it is drawn in.
#pragma once

#include <map>

#include "core/model_pieces.hpp"

namespace sward {

/// A patch is cut into tufts, so that each can be culled, bent and given a level of detail as a plant is.
class PatchShape {
public:
    /// Throws if the patch is too small or too large.
    explicit PatchShape(const Model& model);

    /// The tuft that a piece of any level belongs to.
    [[nodiscard]] std::size_t tuftOf(const Piece& piece) const { return numbers_.at(squareOf(piece)); }
    /// Whether a piece grows from the ground, and is not a leaf or flower on another.
    [[nodiscard]] bool isRooted(const Piece& piece) const { return piece.bounds.low.y < 0.2f * height; }

    glm::vec2 middle{};  ///< Of its grass, in the model.
    float height = 0;
    float rootRadius = 0;          ///< No root is farther from the middle.
    float area = 0;                ///< Of the footprint.
    float texel = 0;               ///< Of the footprint.
    std::vector<glm::vec2> tufts;  ///< Their roots, from the middle.
    std::vector<std::uint32_t> footprint;

private:
    using Square = std::pair<int, int>;
    [[nodiscard]] Square squareOf(const Piece& piece) const;
    void findFootprint(std::span<const glm::vec2> roots);

    std::map<Square, std::size_t> numbers_;
};

}  // namespace sward
