#include "io/noise_terrain.hpp"

#include <algorithm>

#include <glm/gtc/noise.hpp>

#include "core/shader.hpp"

namespace sward {
namespace {

using namespace shader;

/// Some samples of endless hills round 0, counted from `first`.
Raster<float> hillsAt(const NoiseTerrain& noise, dvec2 spacing, uvec2 first, uvec2 count) {
    Raster<float> hills{count.x, count.y, std::vector<float>(std::size_t{count.x} * count.y)};
    vec2 step = spacing / noise.wavelength;
    float amplitude = 1;
    for (uint octave = 0; octave < noise.octaves; ++octave) {
        // glm's simplex noise repeats every 289 units, so the seed picks a spot within that.
        const vec2 start = unpackUnorm2x16(swardHash(noise.seed, octave)) * 289.0f;
        auto sample = hills.samples.begin();
        for (uint row = 0; row < count.y; ++row) {
            for (uint column = 0; column < count.x; ++column)
                *sample++ += amplitude * simplex(start + vec2(first + uvec2(column, row)) * step);
        }
        step *= 2.0f;
        amplitude *= static_cast<float>(noise.roughness);
    }
    return hills;
}

void rescale(Raster<float>& hills, Interval from, Interval to, const NoiseTerrain& noise) {
    for (float& sample : hills.samples) {
        sample = to.min + (sample - from.min) / std::max(from.max - from.min, 1e-20f) * (to.max - to.min);
        if (noise.terraces < 0.001f) continue;
        // Most of each rise is in a bank, which takes a tenth of the way across.
        const float along = fract(sample / noise.terraces);
        const float bank = 0.75f * clamp((noise.terracesBelow - sample) / 2, 0.0f, noise.terraces);
        sample = clamp(sample + bank * (smoothstep(0.45f, 0.55f, along) - along), to.min, to.max);
    }
}

}  // namespace

Raster<float> makeHills(const NoiseTerrain& noise, Point2 size, Interval height) {
    const uvec2 count = max(uvec2(round(toVec(size) / std::max(size.x, size.z) * (noise.samples - 1.0))), 1U) + 1U;
    Raster<float> hills = hillsAt(noise, toVec(size) / dvec2(count - 1U), {}, count);
    rescale(hills, rangeOf(hills), height, noise);
    return hills;
}

TiledTerrain makeTiledHills(const NoiseTerrain& noise, Point2 size, Interval height) {
    float most = 0;
    for (uint octave = 0; octave < noise.octaves; ++octave)
        most += static_cast<float>(std::pow(noise.roughness, octave));
    const uint squares = noise.samples - 1;
    const uvec2 tiles = ceil(toVec(size) / noise.tileSize);
    const auto supply = [=](GridIndex index) {
        Raster<float> hills = hillsAt(noise, dvec2(noise.tileSize / squares), uvec2(index.column, index.row) * squares,
                                      uvec2(noise.samples));
        rescale(hills, {-most, most}, height, noise);
        return std::make_shared<const Tile>(Tile{std::move(hills)});
    };
    return {.columns = tiles.x,
            .rows = tiles.y,
            .tileSize = noise.tileSize,
            .heightSamples = noise.samples,
            .supply = supply};
}

}  // namespace sward
