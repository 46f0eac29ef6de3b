#include <algorithm>
#include <cmath>
#include <sstream>

#include "io/files.hpp"
#include "io/mesh_file.hpp"
#include "io/scene_document.hpp"
#include "io/scene_ground.hpp"
#include "sward/scene.hpp"

namespace sward {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOpening =
    R"(# A Sward scene. Lengths are metres, angles are degrees, and Y is up. Paths are relative to this file.
# Every key has a default. To use a line that starts with #, remove the #.
format = 1
# seed = 7                        # another seed grows another field

[terrain]
)";

constexpr std::string_view kHills = R"(size = [200, 200]                 # along x and z
height = [0, 7]                   # of the lowest and highest ground
# heightmap = "hills.png"         # your own ground, in place of [terrain.noise]

[terrain.noise]
wavelength = 120                  # of the largest hills
)";

constexpr std::string_view kClosing = R"(
# A painted mask that covers the terrain, at any resolution. White is full.
# [[layer]]
# name = "meadow"
# file = "splat.png"
# channel = "g"                   # needed if its colours differ

[[species]]
preset = "meadow"                 # the keys below change it
# density = 800                   # plants a square metre
# height = [0.2, 0.4]
# width = [0.004, 0.008]
# max_slope = 45
# layer = "meadow"                # without it, everywhere

# [wind]
# direction = [0.8, 0.6]          # along x and z
# strength = 0.5                  # 0 is still air

# With no camera, the view is from eye height over the terrain's middle.
# [[camera]]
# name = "walk"
# position = [10, 1.8, 30]
# look_at = [10, 1, 10]
# above_ground = true             # both heights count from the ground under the camera
# fov = 45                        # vertical
)";

std::string line(std::string setting, const std::string& comment) {
    constexpr std::size_t kCommentColumn = 34;
    setting.resize(std::max(setting.size() + 2, kCommentColumn), ' ');
    return setting + "# " + comment + "\n";
}

template <class Number>
std::string pairOf(Number first, Number second) {
    return "[" + textOf(first) + ", " + textOf(second) + "]";
}

/// To the centimetre, for a comment.
std::string metres(double length) {
    return textOf(std::round(length * 100) / 100);
}

std::string extentOf(Point2 size, double lowest, double highest) {
    return metres(size.x) + " by " + metres(size.z) + " m, with heights from " + metres(lowest) + " to " +
           metres(highest) + " m.\n";
}

/// What the file turned out to be, and lines for the keys that the table leaves to their defaults.
struct Description {
    std::string summary;
    std::string keys;
};

Description describeMesh(const TriangleMesh& mesh) {
    const auto [left, right] = std::ranges::minmax(mesh.positions, {}, &Point3::x);
    const auto [lowest, highest] = std::ranges::minmax(mesh.positions, {}, &Point3::y);
    const auto [back, front] = std::ranges::minmax(mesh.positions, {}, &Point3::z);
    return {std::to_string(mesh.indices.size() / 3) + " triangles over " +
            extentOf({right.x - left.x, front.z - back.z}, lowest.y, highest.y)};
}

Description describeGround(const toml::table& keys, const fs::path& folder) {
    SceneTable table(&keys, "terrain.");
    const Ground ground = readGround(table, folder, 0);
    if (const auto* mesh = std::get_if<MeshGround>(&ground)) return describeMesh(mesh->mesh);
    const auto& terrain = std::get<Terrain>(ground);
    const Interval range = rangeOf(terrain.heights);
    Description text{std::to_string(terrain.heights.columns) + " by " + std::to_string(terrain.heights.rows) +
                     " samples over " + extentOf(terrain.size, range.min, range.max)};
    const RasterFile file = RasterSource(table, "heightmap", folder).read();
    if (!keys.contains("size")) {
        text.keys += line("size = " + pairOf(terrain.size.x, terrain.size.z),
                          file.survey ? "along x and z, as the file gives it" : "along x and z; the file does not say");
    }
    if (!keys.contains("height") && !keys.contains("height_unit")) {
        const Interval usual = usualHeight(terrain.size);
        if (isImage(file)) {
            text.keys += line("height = " + pairOf(usual.min, usual.max), "of black and white; the file does not say");
        } else if (!file.survey && range.max <= kMostShade && range.min >= -kMostShade) {
            text.keys +=
                line("# height = " + pairOf(usual.min, usual.max), "of 0 and 1; without it, values are metres");
        } else {
            text.keys += line("# height_unit = " + textOf(file.survey.value_or(Survey{}).heightUnit),
                              "metres for each unit that the file stores");
        }
    }
    if (!keys.contains("origin")) text.keys += line("# origin = [0, 0]", "x and z of the first sample");
    return text;
}

std::string sceneFor(const fs::path& file, std::span<const std::string> overrides, const fs::path& folder) {
    if (!isRasterFile(file) && !isMeshFile(file))
        refuse("its name must end in .toml, or in one of " + rasterExtensions() + ", " + meshExtensions());
    const std::string fileKey = isMeshFile(file) ? "mesh" : "heightmap";
    for (const std::string& setting : overrides) {
        if (!setting.starts_with("terrain.") || setting.starts_with("terrain." + fileKey) ||
            setting.starts_with("terrain.holes"))
            refuse("--set " + setting +
                   ": only the terrain's keys that name no file can be set here; edit the scene for the rest");
    }
    toml::table document = readDocument(file, overrides);
    toml::table& keys = *document["terrain"].as_table();
    const Description text = describeGround(keys, file.parent_path());

    // Only the folders are resolved, so a terrain file that is a link keeps its name.
    const fs::path way = fs::proximate(fs::absolute(file).parent_path(), fs::absolute(folder / "."));
    const std::u8string path = (way / file.filename()).lexically_normal().generic_u8string();
    std::ostringstream scene;
    const auto write = [&](std::string_view key, const toml::node& value) {
        scene << key << " = " << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings) << "\n";
    };
    scene << kOpening << "# " << text.summary;
    write(fileKey, toml::value<std::string>(std::string(path.begin(), path.end())));
    keys.erase(fileKey);
    for (const auto& [key, value] : keys) write(key.str(), value);
    scene << text.keys << kClosing;
    return scene.str();
}

}  // namespace

bool isSceneFile(const fs::path& file) {
    return extensionOf(file) == ".toml";
}

std::string starterScene() {
    return std::string(kOpening).append(kHills).append(kClosing);
}

std::string starterScene(const fs::path& terrainFile, std::span<const std::string> overrides, const fs::path& folder) {
    return aboutFile(terrainFile, [&] { return sceneFor(terrainFile, overrides, folder); });
}

}  // namespace sward
