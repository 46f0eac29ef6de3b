#include "io/noise_terrain.hpp"

#include <algorithm>

#include <glm/gtc/noise.hpp>

#include "core/shader.hpp"

namespace sward {

Raster<float> makeHills(const NoiseTerrain& noise) {
    using namespace shader;
    const dvec2 size = toVec(noise.size);
    const uvec2 count = max(uvec2(round(size / max(size.x, size.y) * (noise.samples - 1.0))), 1U) + 1U;
    Raster<float> hills{count.x, count.y, std::vector<float>(std::size_t{count.x} * count.y)};

    vec2 step = size / dvec2(count - 1U) / noise.wavelength;
    float amplitude = 1;
    for (uint octave = 0; octave < noise.octaves; ++octave) {
        // glm's simplex noise repeats every 289 units, so the seed picks a spot within that.
        const vec2 start = unpackUnorm2x16(swardHash(noise.seed, octave)) * 289.0f;
        auto sample = hills.samples.begin();
        for (uint row = 0; row < count.y; ++row) {
            for (uint column = 0; column < count.x; ++column)
                *sample++ += amplitude * simplex(start + vec2(column, row) * step);
        }
        step *= 2.0f;
        amplitude *= static_cast<float>(noise.roughness);
    }

    const auto [lowest, highest] = std::ranges::minmax(hills.samples);
    for (float& sample : hills.samples) sample = (sample - lowest) / std::max(highest - lowest, 1e-20f);
    return hills;
}

}  // namespace sward
