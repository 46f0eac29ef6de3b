#include "core/terrain.hpp"

namespace sward {

using namespace shader;

double surfaceHeight(const Terrain& terrain, dvec2 point) {
    const Raster<float>& heights = terrain.heights;
    const dvec2 last = dvec2(heights.columns, heights.rows) - 1.0;
    const dvec2 sample = clamp((point - toVec(terrain.origin)) * last / toVec(terrain.size), dvec2(0), last);
    const uvec2 square = min(sample, last - 1.0);
    const dvec2 along = sample - dvec2(square);
    const double first = heights.at(square.x, square.y);
    const double middle = along.x >= along.y ? heights.at(square.x + 1, square.y) : heights.at(square.x, square.y + 1);
    const double opposite = heights.at(square.x + 1, square.y + 1);
    return first + (middle - first) * max(along.x, along.y) + (opposite - middle) * min(along.x, along.y);
}

dvec3 smoothNormal(const Terrain& terrain, dvec2 point) {
    const Region region = terrain.region();
    const dvec2 at = clamp(point, toVec(region.min), toVec(region.max));
    const dvec2 reach = max(toVec(terrain.spacing()), 1.0);
    const dvec2 low = max(at - reach, toVec(region.min));
    const dvec2 high = min(at + reach, toVec(region.max));
    const dvec2 rise(surfaceHeight(terrain, {high.x, at.y}) - surfaceHeight(terrain, {low.x, at.y}),
                     surfaceHeight(terrain, {at.x, high.y}) - surfaceHeight(terrain, {at.x, low.y}));
    const dvec2 gradient = rise / (high - low);
    return normalize(dvec3(-gradient.x, 1, -gradient.y));
}

}  // namespace sward
