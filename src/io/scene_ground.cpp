#include "io/scene_ground.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/check.hpp"
#include "io/files.hpp"
#include "io/mesh_file.hpp"
#include "io/noise_terrain.hpp"

namespace sward {
namespace {

/// The keys that scale a terrain.
struct Scale {
    std::optional<Point2> size;
    std::optional<Interval> height;
    std::optional<double> heightUnit;
};

Scale readScale(SceneTable& table) {
    const Check check(table.path());
    Scale scale;
    if (Point2 size; table.read("size", size)) {
        for (const double side : {size.x, size.z}) check.within("size", side, 0.01, kWorldLimit);
        scale.size = size;
    }
    if (Interval height; table.read("height", height)) {
        check.within("height", height, -kHeightLimit, kHeightLimit);
        scale.height = height;
    }
    if (double unit = 1; table.read("height_unit", unit)) {
        check.within("height_unit", unit, 1e-9, kHeightLimit);
        if (scale.height) table.refuse("height_unit", "and " + table.path() + "height cannot both be given");
        scale.heightUnit = unit;
    }
    return scale;
}

NoiseTerrain readNoise(SceneTable table, std::uint32_t seed) {
    NoiseTerrain noise{.seed = seed};
    table.read("seed", noise.seed);
    if (table.read("tile_size", noise.tileSize)) {
        Check(table.path()).within("tile_size", noise.tileSize, 4, 100000);
        noise.samples = 65;
    }
    table.read("samples", noise.samples);
    table.read("wavelength", noise.wavelength);
    table.read("octaves", noise.octaves);
    table.read("roughness", noise.roughness);
    table.read("terraces", noise.terraces);
    table.read("terraces_below", noise.terracesBelow);
    table.finish();
    const Check check(table.path());
    check.within("samples", noise.samples, 2, noise.tileSize > 0 ? 1025 : 8193);
    check.within("wavelength", noise.wavelength, 0.1, kWorldLimit);
    check.within("octaves", noise.octaves, 1, 12);
    check.within("roughness", noise.roughness, 0, 1);
    check.within("terraces", noise.terraces, 0, kHeightLimit);
    return noise;
}

Point2 ownSize(const RasterSource& source, const RasterFile& file) {
    const Survey survey = file.survey.value_or(Survey{.spacing = {1, 1}});
    if (!survey.doubt.empty()) source.refuseKey("size", "is needed, in metres: " + source.name() + " " + survey.doubt);
    return {survey.spacing.x * (file.columns - 1), survey.spacing.z * (file.rows - 1)};
}

/// The heights of a file that holds elevations, or floats from 0 to 1.
Raster<float> readElevations(const RasterSource& source, RasterFile file, const Scale& scale) {
    const Survey survey = file.survey.value_or(Survey{});
    Raster<float> heights =
        source.numbers(std::move(file), scale.heightUnit.value_or(survey.heightUnit), survey.heightOffset);
    const Interval range = rangeOf(heights);
    const std::string holds = source.name() + " holds heights from " + textOf(range.min) + " to " + textOf(range.max);
    if (std::max(-range.min, range.max) > kHeightLimit) {
        source.refuseKey("no_data",
                         "or height_unit is needed: " + holds + " m, and the limit is " + textOf(kHeightLimit));
    }
    if (const std::optional<Interval> span = scale.height) {
        if (range.min < -kMostShade || range.max > kMostShade) {
            source.refuseKey("height", "is for images and for floats from 0 to 1, but " + holds +
                                           " m; remove it, or scale them with height_unit");
        }
        for (float& sample : heights.samples) sample = span->min + sample * (span->max - span->min);
    }
    return heights;
}

void readHeightmap(const RasterSource& source, const Scale& scale, Terrain& terrain) {
    RasterFile file = source.read();
    if (std::min(file.columns, file.rows) < 2) source.refuseKey("heightmap", "must be at least 2 by 2 pixels");
    terrain.size = scale.size ? *scale.size : ownSize(source, file);
    const bool shaded = scale.height ? file.type.kind == NumberKind::kUnsigned : isImage(file) && !scale.heightUnit;
    terrain.heights = shaded ? source.shades(std::move(file), scale.height.value_or(usualHeight(terrain.size)))
                             : readElevations(source, std::move(file), scale);
    if (std::ranges::all_of(terrain.heights.samples, [](float height) { return std::isnan(height); }))
        source.refuseKey("heightmap", "is unusable: every sample of " + source.name() + " is no-data");
}

Diagonal readDiagonal(SceneTable& table) {
    struct Named {
        std::string_view name;
        Diagonal diagonal;
    };
    constexpr std::array<Named, 3> kDiagonals{
        {{"main", Diagonal::kMain}, {"anti", Diagonal::kAnti}, {"alternating", Diagonal::kAlternating}}};
    std::string name = "main";
    table.read("diagonal", name);
    return table.pick("diagonal", name, kDiagonals, "diagonals").diagonal;
}

MeshGround readMeshGround(SceneTable& table, const std::filesystem::path& file) {
    for (const char* key : {"heightmap", "noise", "size", "height", "holes", "diagonal"}) {
        if (table.has(key))
            table.refuse(key,
                         "is for a heightfield, and cannot be given with terrain.mesh, which has its own shape; scale "
                         "and origin place it");
    }
    MeshGround ground;
    Point2 origin;
    double scale = 1;
    bool zUp = false;
    table.read("origin", origin);
    table.read("scale", scale);
    table.read("z_up", zUp);
    table.read("up", ground.up);
    if (Point3 centre; table.read("centre", centre)) ground.centre = centre;
    table.finish();
    Check(table.path()).within("scale", scale, 1e-6, 1e6);
    try {
        ground.mesh = readMeshFile(file);
    } catch (const Error& error) {
        table.refuse("mesh", std::string("is unusable: ") + error.what());
    }
    for (Point3& p : ground.mesh.positions) {
        if (zUp) p = {p.x, p.z, -p.y};
        p = {origin.x + p.x * scale, p.y * scale, origin.z + p.z * scale};
    }
    return ground;
}

}  // namespace

bool isImage(const RasterFile& file) {
    return file.type.kind == NumberKind::kUnsigned && !file.survey;
}

Interval usualHeight(Point2 size) {
    return {0, static_cast<float>(std::min(0.15 * std::max(size.x, size.z), 2000.0))};
}

Ground readGround(SceneTable& table, const std::filesystem::path& folder, std::uint32_t seed) {
    if (std::string mesh; table.read("mesh", mesh)) return readMeshGround(table, findFile(folder, mesh));
    for (const char* key : {"scale", "z_up", "up", "centre"}) {
        if (table.has(key)) table.refuse(key, "needs terrain.mesh; size, height and origin place a heightfield");
    }
    Terrain terrain;
    terrain.diagonal = readDiagonal(table);
    terrain.holes = readAmounts(table, "holes", folder);
    const RasterSource heightmap(table, "heightmap", folder);
    const SceneTable noiseTable = table.table("noise");
    const NoiseTerrain noise = readNoise(noiseTable, seed);
    const Scale scale = readScale(table);
    table.read("origin", terrain.origin);
    table.finish();
    if (heightmap.named()) {
        if (noiseTable.exists()) table.refuse("heightmap", "and terrain.noise cannot both be given");
        readHeightmap(heightmap, scale, terrain);
        return terrain;
    }
    if (scale.heightUnit) table.refuse("height_unit", "is only for a heightmap");
    terrain.size = scale.size.value_or(terrain.size);
    if (!noiseTable.exists()) {
        std::ranges::fill(terrain.heights.samples, scale.height.value_or(Interval{}).min);
        return terrain;
    }
    const Interval height =
        scale.height.value_or(Interval{0, static_cast<float>(std::min(0.06 * noise.wavelength, 2000.0))});
    if (noise.tileSize == 0) {
        terrain.heights = makeHills(noise, terrain.size, height);
        return terrain;
    }
    if (!terrain.holes.samples.empty()) table.refuse("holes", "cannot be given with terrain.noise.tile_size");
    TiledTerrain tiled = makeTiledHills(noise, terrain.size, height);
    tiled.origin = terrain.origin;
    tiled.diagonal = terrain.diagonal;
    return tiled;
}

Mask readAmounts(SceneTable& table, std::string_view key, const std::filesystem::path& folder) {
    const RasterSource source(table, key, folder);
    return source.named() ? source.amounts() : Mask{};
}

Raster<Color> readColors(SceneTable& table, std::string_view key, const std::filesystem::path& folder) {
    const RasterSource source(table, key, folder);
    return source.named() ? source.colors() : Raster<Color>{};
}

Layer readLayer(SceneTable table, const std::filesystem::path& folder, const LayerUses& uses) {
    Layer layer;
    table.read("name", layer.name);
    const RasterSource source(table, "file", folder);
    Point2 origin;
    Point2 size;
    const bool placed = table.read("origin", origin);
    if (table.read("size", size) != placed)
        table.refuse(placed ? "size" : "origin", "is needed: origin and size go together");
    if (placed) layer.region = {origin, {origin.x + size.x, origin.z + size.z}};
    float fill = 0;
    Point2 resolution{1024, 1024};
    const bool filled = table.read("fill", fill);
    table.read("resolution", resolution);
    table.finish();
    if (source.named() == filled) table.refuse("file", filled ? "cannot go with a fill" : "or a fill is needed");
    if (filled) {
        const Check check(table.path());
        check.within("fill", fill, 0, 1);
        for (const double side : {resolution.x, resolution.z}) check.within("resolution", side, 1, 8192);
        Mask& mask = layer.texels.emplace<Mask>(
            Mask{static_cast<std::uint32_t>(resolution.x), static_cast<std::uint32_t>(resolution.z)});
        mask.samples.resize(std::size_t{mask.columns} * mask.rows,
                            static_cast<std::uint16_t>(std::lrint(fill * 65535)));
    } else if (uses.classes.contains(layer.name)) {
        layer.texels = ClassMap{source.classes()};
    } else if (uses.colors.contains(layer.name)) {
        layer.texels = source.colors();
    } else {
        layer.texels = source.amounts();
    }
    return layer;
}

}  // namespace sward
