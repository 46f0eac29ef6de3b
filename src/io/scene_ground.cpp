#include "io/scene_ground.hpp"

#include <algorithm>

#include "core/check.hpp"
#include "io/noise_terrain.hpp"

namespace sward {
namespace {

/// The keys that pick one channel of an image.
struct ChannelChoice {
    std::string_view fileKey;
    std::string file;
    std::string channel;

    ChannelChoice(SceneTable& table, std::string_view key) : fileKey(key) {
        table.read(key, file);
        table.read("channel", channel);
    }
};

Mask readChannel(const SceneTable& table, const ChannelChoice& choice, const std::filesystem::path& folder) {
    const std::size_t named =
        choice.channel.size() == 1 ? std::string_view("rgba").find(choice.channel) : std::string_view::npos;
    if (!choice.channel.empty() && named == std::string_view::npos)
        table.refuse("channel", R"(must be "r", "g", "b" or "a")");
    std::vector<Mask> channels = readImage(table, choice.fileKey, folder, choice.file).channels;
    if (choice.channel == "a") {
        if (channels.size() % 2 != 0) table.refuse("channel", "is \"a\", but " + choice.file + " has no alpha");
        return std::move(channels.back());
    }
    if (channels.size() < 3) return std::move(channels[0]);
    if (!choice.channel.empty()) return std::move(channels[named]);
    if (channels[0].samples != channels[1].samples || channels[0].samples != channels[2].samples) {
        table.refuse("channel", "is needed: the red, green and blue of " + choice.file + " differ");
    }
    return std::move(channels[0]);
}

NoiseTerrain readNoise(SceneTable table, std::uint32_t seed) {
    NoiseTerrain noise{.seed = seed};
    table.read("seed", noise.seed);
    table.read("samples", noise.samples);
    table.read("wavelength", noise.wavelength);
    table.read("octaves", noise.octaves);
    table.read("roughness", noise.roughness);
    table.finish();
    const Check check(table.path());
    check.within("samples", noise.samples, 2, 8193);
    check.within("wavelength", noise.wavelength, 0.1, kWorldLimit);
    check.within("octaves", noise.octaves, 1, 12);
    check.within("roughness", noise.roughness, 0, 1);
    return noise;
}

Raster<float> shares(const Mask& mask) {
    Raster<float> result{mask.columns, mask.rows, std::vector<float>(mask.samples.size())};
    std::ranges::transform(mask.samples, result.samples.begin(), [](float value) { return value / 65535; });
    return result;
}

}  // namespace

DataImage readImage(const SceneTable& table, std::string_view key, const std::filesystem::path& folder,
                    const std::string& file) {
    // A scene saved on Windows may separate folders with backslashes.
    std::u8string name(file.begin(), file.end());
    std::ranges::replace(name, u8'\\', u8'/');
    try {
        return readPng(folder / name);
    } catch (const Error& error) {
        table.refuse(key, std::string("is unusable: ") + error.what());
    }
}

Terrain readTerrain(SceneTable table, const std::filesystem::path& folder, std::uint32_t seed) {
    Terrain terrain;
    const ChannelChoice heightmap(table, "heightmap");
    const SceneTable noiseTable = table.table("noise");
    NoiseTerrain noise = readNoise(noiseTable, seed);
    Interval height;
    const bool hasHeight = table.read("height", height);
    const bool hasSize = table.read("size", terrain.size);
    table.read("origin", terrain.origin);
    table.finish();
    const Check check(table.path());
    check.within("height", height, -kHeightLimit, kHeightLimit);
    for (const double side : {terrain.size.x, terrain.size.z}) check.within("size", side, 0.01, kWorldLimit);

    if (!heightmap.file.empty()) {
        if (noiseTable.exists()) table.refuse("heightmap", "and terrain.noise cannot both be given");
        terrain.heights = shares(readChannel(table, heightmap, folder));
        if (std::min(terrain.heights.columns, terrain.heights.rows) < 2)
            table.refuse("heightmap", "must be at least 2 by 2 pixels");
        if (!hasSize) terrain.size = {terrain.heights.columns - 1.0, terrain.heights.rows - 1.0};
        if (!hasHeight)
            height.max = static_cast<float>(std::min(0.15 * std::max(terrain.size.x, terrain.size.z), 2000.0));
    } else if (noiseTable.exists()) {
        noise.size = terrain.size;
        terrain.heights = makeHills(noise);
        if (!hasHeight) height.max = static_cast<float>(std::min(0.06 * noise.wavelength, 2000.0));
    }
    for (float& sample : terrain.heights.samples) sample = height.min + sample * (height.max - height.min);
    return terrain;
}

Layer readLayer(SceneTable table, const std::filesystem::path& folder) {
    Layer layer;
    table.read("name", layer.name);
    const ChannelChoice choice(table, "file");
    Point2 origin;
    Point2 size;
    const bool placed = table.read("origin", origin);
    if (table.read("size", size) != placed)
        table.refuse(placed ? "size" : "origin", "is needed: origin and size go together");
    if (placed) layer.region = {origin, {origin.x + size.x, origin.z + size.z}};
    table.finish();
    if (choice.file.empty()) table.refuse("file", "is needed");
    layer.mask = readChannel(table, choice, folder);
    return layer;
}

}  // namespace sward
