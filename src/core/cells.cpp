#include "core/cells.hpp"

#include <algorithm>
#include <limits>

#include "core/terrain.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr double kGridOne = 1U << kGridBits;
constexpr uint kMostBits = std::numeric_limits<uint>::max();

/// Where a raster's samples are on the map.
struct Lattice {
    dvec2 firstSample;
    dvec2 spacing;
};

Lattice heightLattice(const Terrain& terrain) {
    return {toVec(terrain.origin), toVec(terrain.spacing())};
}

Lattice maskLattice(const Terrain& terrain, const Layer& layer) {
    const Region region = regionOf(layer, terrain);
    const dvec2 texel = (toVec(region.max) - toVec(region.min)) / dvec2(layer.mask.columns, layer.mask.rows);
    return {toVec(region.min) + 0.5 * texel, texel};
}

uint wordsFor(const Terrain& terrain, const Lattice& lattice) {
    const dvec2 across = ceil(min(toVec(terrain.size), double{kCellSize}) / lattice.spacing) + 3.0;
    return static_cast<uint>(across.x * across.y);
}

struct Window {
    Grid grid;
    uint rows;
    [[nodiscard]] uint end() const { return grid.start + grid.columns * rows; }
};

/// Copies the samples that the cell's points can read, repeating the raster's edge.
template <class Sample, class ToWord>
Window copyWindow(const Cell& cell, const Raster<Sample>& raster, const Lattice& lattice, uint start,
                  std::span<uint> words, ToWord toWord) {
    const dvec2 corner =
        round((dvec2(cell.coord) * double{kCellSize} - lattice.firstSample) / lattice.spacing * kGridOne);
    Grid grid{
        .corner = {}, .span = max(round(kCellSize * kGridOne / lattice.spacing), 1.0), .columns = 0, .start = start};
    const auto squareAt = [&](uvec2 point) { return floor((corner + dvec2(gridPoint(grid, point))) / kGridOne); };
    const dvec2 first = squareAt(cell.low);
    const uvec2 size = uvec2(squareAt(cell.high - 1U) - first) + 2U;
    grid.corner = uvec2(i64vec2(corner - first * kGridOne));
    grid.columns = size.x;

    const dvec2 last = dvec2(raster.columns, raster.rows) - 1.0;
    for (uint row = 0; row < size.y; ++row) {
        for (uint column = 0; column < size.x; ++column) {
            const uvec2 sample = clamp(first + dvec2(column, row), dvec2(0), last);
            words[start + row * size.x + column] = toWord(raster.at(sample.x, sample.y));
        }
    }
    return {grid, size.y};
}

uint heightWord(float metres) {
    return static_cast<uint>(std::lrint(metres * kSwardUnitsPerMetre));
}

uint slopeLimit(float degrees) {
    const double gradient = std::tan(radians(double{degrees})) * kFullWeight;
    return static_cast<uint>(std::min(std::round(gradient * gradient), double{kMostBits}));
}

/// What the triangles under a cell have in common.
struct Survey {
    uvec2 greatestRise{0};
    std::optional<uint> steepestGrown;  ///< A squared slope; nothing if every triangle is too steep.
};

Survey survey(const Cell& cell, const Window& heights, GroundWords words) {
    Survey result;
    for (uint row = 0; row + 1 < heights.rows; ++row) {
        for (uint column = 0; column + 1 < heights.grid.columns; ++column) {
            const uvec4 corners = gridCorners(heights.grid, words, {column, row});
            for (const bool nearerX : {false, true}) {
                const uvec2 rise = edgeRises(triangleEdges(corners, nearerX));
                result.greatestRise = max(result.greatestRise, rise);
                const uint slope = squaredSlope(cell, rise);
                if (slope <= cell.maxSlopeSquared) result.steepestGrown = max(result.steepestGrown.value_or(0), slope);
            }
        }
    }
    return result;
}

/// Samples bound the heights well where they are close together, and slopes do where they are far apart.
void boundHeights(Cell& cell, std::span<const uint> samples, uvec2 greatestRise) {
    const auto [lowest, highest] = std::ranges::minmax(samples, {}, [](uint word) { return static_cast<int>(word); });
    const double middle = heightAt(gridSquare(cell.heights, samples.data(), (cell.low + cell.high - 1U) / 2U));
    const double spread = std::ceil(dot(dvec2(greatestRise), dvec2(cell.heights.span) / 2.0 + 2.0) / kGridOne) + 4;
    cell.base = static_cast<int>(std::max<double>(static_cast<int>(lowest), middle - spread));
    cell.relief = static_cast<uint>(std::min<double>(static_cast<int>(highest), middle + spread) - cell.base);
    cell.heightShift = static_cast<uint>(std::max(findMSB(cell.relief) - 19, 0));
}

uint cornerNormal(const Terrain& terrain, ivec2 corner) {
    const dvec3 normal = smoothNormal(terrain, dvec2(corner) * double{kCellSize});
    return packSnorm2x16({normal.x, normal.z});
}

}  // namespace

glm::ivec2 cellAt(Point2 point) {
    return floor(toVec(point) / double{kCellSize});
}

CellRange CellRange::touching(const Region& region) {
    return {cellAt(region.min), ceil(toVec(region.max) / double{kCellSize})};
}

std::uint64_t CellRange::count() const {
    const u64vec2 size = max(end - first, 0);
    return size.x * size.y;
}

std::uint32_t groundWordCount(const FieldDesc& field) {
    uint paint = 0;
    for (const Layer& layer : field.layers) {
        paint = max(paint, wordsFor(field.terrain, maskLattice(field.terrain, layer)));
    }
    return wordsFor(field.terrain, heightLattice(field.terrain)) + paint;
}

Cell buildCell(const FieldDesc& field, const SwardSpecies& params, const CellKey& key, std::span<std::uint32_t> words) {
    const Species& species = field.species[key.species];
    const auto unitsTo = [&](Point2 point) {
        const dvec2 units = (toVec(point) - dvec2(key.coord) * double{kCellSize}) * double{kSwardUnitsPerMetre};
        return uvec2(clamp(ceil(units), 0.0, double{kCellUnits}));
    };
    Cell cell{};
    cell.coord = key.coord;
    cell.species = key.species;
    cell.clumpWave = params.clumpWave;
    cell.clumpSalt = params.clumpSalt;
    cell.tuftShare = params.tuftShare;
    cell.seed = swardHash(swardHash(swardHash(field.seed, key.species), static_cast<uint>(key.coord.x)),
                          static_cast<uint>(key.coord.y));
    cell.low = unitsTo(field.terrain.region().min);
    cell.high = unitsTo(field.terrain.region().max);
    if (any(greaterThanEqual(cell.low, cell.high))) return cell;

    const Window heights = copyWindow(cell, field.terrain.heights, heightLattice(field.terrain), 0, words, heightWord);
    cell.heights = heights.grid;
    cell.maxRise =
        min(ceil(kSteepest * (kCellUnits * kGridOne / kFullWeight) / dvec2(cell.heights.span)), double{kMostBits});
    cell.maxSlopeSquared = slopeLimit(species.maxSlope);
    const Survey ground = survey(cell, heights, words.data());
    boundHeights(cell, words.first(heights.end()), ground.greatestRise);

    cell.lowNormals = {cornerNormal(field.terrain, key.coord), cornerNormal(field.terrain, key.coord + ivec2(1, 0))};
    cell.highNormals = {cornerNormal(field.terrain, key.coord + ivec2(0, 1)),
                        cornerNormal(field.terrain, key.coord + 1)};

    uint mostPaint = species.layer.empty() ? 0xffffU : 0U;
    const auto layer = std::ranges::find(field.layers, species.layer, &Layer::name);
    if (layer != field.layers.end()) {
        const auto toWord = [&](std::uint16_t value) {
            mostPaint = max(mostPaint, uint{value});
            return value;
        };
        cell.paint =
            copyWindow(cell, layer->mask, maskLattice(field.terrain, *layer), heights.end(), words, toWord).grid;
    }
    cell.maxWeight = ground.steepestGrown ? growthWeight(mostPaint, *ground.steepestGrown) : 0;
    return cell;
}

}  // namespace sward
