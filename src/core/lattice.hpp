// Lays rasters on the map: the one place that turns their doubles into placement's integers.
#pragma once

#include <span>

#include "core/check.hpp"
#include "core/shader.hpp"
#include "core/whole_masks.hpp"

namespace sward {

/// The least spacing of a raster's samples, in metres, that grid coordinates can hold.
constexpr double kLeastSpacing = 0.004;
constexpr std::uint32_t kMaxRasterSide = 1U << 16U;

/// The samples of a raster that a cell's points can read. They may reach past the raster's edge, which repeats.
struct Window {
    shader::Grid grid{};
    glm::ivec2 first{};
    std::uint32_t rows = 0;

    [[nodiscard]] std::uint32_t count() const { return grid.columns * rows; }

    /// The same samples, with none repeated.
    [[nodiscard]] Window distinct(glm::uvec2 count) const {
        const glm::ivec2 last = glm::ivec2(count) - 1;
        const glm::ivec2 low = clamp(first, glm::ivec2(0), last);
        const glm::uvec2 size = clamp(first + glm::ivec2(grid.columns, rows) - 1, glm::ivec2(0), last) - low + 1;
        return {{.columns = size.x}, low, size.y};
    }

    template <class Sample, class Visit>
    void forEach(const Raster<Sample>& raster, Visit visit) const {
        const glm::ivec2 last = glm::ivec2(raster.columns, raster.rows) - 1;
        for (std::uint32_t row = 0, index = 0; row < rows; ++row) {
            for (std::uint32_t column = 0; column < grid.columns; ++column) {
                const glm::uvec2 sample = clamp(first + glm::ivec2(column, row), glm::ivec2(0), last);
                visit(index++, raster.at(sample.x, sample.y));
            }
        }
    }
};

/// Where a raster's samples are on the map.
struct Lattice {
    glm::dvec2 firstSample{};
    glm::dvec2 spacing{};
    glm::uvec2 count{};

    /// With the outer samples on the region's edge.
    static Lattice ofVertices(const Region& region, glm::uvec2 count);
    /// With each sample in the middle of its share of the region.
    static Lattice ofTexels(const Region& region, glm::uvec2 count);

    /// The part of the map that a block of samples can affect.
    [[nodiscard]] Region reachOf(glm::uvec2 first, glm::uvec2 size) const;
    /// The most samples in a window, on ground that is `extent` across.
    [[nodiscard]] std::uint32_t mostInWindow(glm::dvec2 extent) const;
    /// `start` is the word at which the window will be stored.
    [[nodiscard]] Window windowOf(const shader::Cell& cell, std::uint32_t start) const;
    /// The four texels round a point.
    [[nodiscard]] shader::Square squareAt(const Mask& mask, glm::dvec2 point) const;
};

/// The mean of `read(column, row)` over the samples of a raster of `count` that are under a texel of one of `size`.
template <class Read>
auto boxMean(glm::uvec2 count, glm::uvec2 texel, glm::uvec2 size, Read read) {
    const glm::uvec2 first = texel * count / size;
    const glm::uvec2 end = max((texel + 1U) * count / size, first + 1U);
    decltype(read(0U, 0U)) sum(0);
    for (std::uint32_t row = first.y; row < end.y; ++row) {
        for (std::uint32_t column = first.x; column < end.x; ++column) sum += read(column, row);
    }
    return sum / static_cast<float>((end.x - first.x) * (end.y - first.y));
}

template <class Sample>
glm::uvec2 countOf(const Raster<Sample>& raster) {
    return {raster.columns, raster.rows};
}

inline glm::dvec2 extentOf(const Region& region) {
    return shader::toVec(region.max) - shader::toVec(region.min);
}

constexpr std::uint32_t maskWords(std::uint32_t texels) {
    return (texels + 1) / 2;
}

/// Fills one cell's words, a raster after another.
class CellWords {
public:
    CellWords(std::span<std::uint32_t> words, const WholeMasks& whole) : words_(words), whole_(whole) {}

    /// Sets aside a word for each sample, and copies the samples if there are any.
    Window addHeights(const shader::Cell& cell, const Raster<float>& heights, const Lattice& lattice);
    /// Sets `grid`, and copies the texels unless the mask is held whole.
    Window addMask(const shader::Cell& cell, const Mask& mask, const Lattice& lattice, shader::MaskGrid& grid);

    [[nodiscard]] shader::GroundWords view() const { return {words_.data()}; }

private:
    std::span<std::uint32_t> words_;
    const WholeMasks& whole_;
    std::uint32_t used_ = 0;
};

/// Throws unless a raster is whole and its lattice is one that placement can hold.
void checkRaster(const Check& check, const Lattice& lattice, std::size_t samples, std::uint32_t leastSide);

}  // namespace sward
