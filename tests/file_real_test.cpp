// Files that other programs wrote, against the figures that GDAL, OpenEXR's tools and assimp give for them.
#include <glm/glm.hpp>

#include "file_test.hpp"
#include "io/mesh_file.hpp"

namespace sward::test {
namespace {

const auto kByStem = [](const auto& each) { return std::filesystem::path(each.param.file).stem().string(); };

template <class Figures>
class RealFileTest : public FileTest, public testing::WithParamInterface<Figures> {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is absent";
    }

    const std::string file = std::filesystem::absolute(dataFile(this->GetParam().file)).string();
};

template <class Sample>
double meanOf(const std::vector<Sample>& samples) {
    double sum = 0;
    double count = 0;
    for (const double sample : samples) {
        if (std::isnan(sample)) continue;
        sum += sample;
        ++count;
    }
    return sum / count;
}

struct HeightFigures {
    const char* file;
    const char* keys;
    std::pair<std::uint32_t, std::uint32_t> samples;
    Point2 size;
    Interval range;
    double mean;
    float first;
    float voidAs = kVoid;  ///< What the mean counts a void as, where the file does not tag it.
};

using RealHeights = RealFileTest<HeightFigures>;

constexpr const char* kStored = "height_unit = 0.5";

// Sizes of files in degrees are from the series for the length of a degree on WGS 84.
const std::vector<HeightFigures> kHeights{
    {"height/stride_heightmap.png", kStored, {512, 512}, {511, 511}, {13491, 30639.5}, 19003.9, 14991},
    {"height/gameplay_256.r16", kStored, {256, 256}, {255, 255}, {2250, 24154}, kVoid, 10957},
    {"height/raylib_heightmap.png", "height = [0, 255]", {128, 128}, {127, 127}, {0, 255}, 79.5944, 5},
    {"height/warbler_y_map.png", "height = [0, 255]", {512, 512}, {511, 511}, {0, 255}, 29.9754, 0},
    {"height/terrain3d_mountain1.exr", "", {256, 256}, {255, 255}, {0, 1.004875f}, 0.163743, 0},
    {"height/N00E010.hgt", "", {1201, 1201}, {111315, 110574}, {1, 1005}, 376.002, 57},
    {"height/elvis_1m_dem.tif", "", {200, 200}, {198.983, 198.998}, {970.173f, 997.612f}, 992.026, 970.173f},
    {"derived/elvis_tiled_deflate_pred3.tif",
     "",
     {200, 200},
     {198.983, 198.998},
     {970.173f, 997.612f},
     992.026,
     970.173f},
    {"height/hugo_site.asc", "", {76, 55}, {750, 540}, {1660, 1711}, 1689.57, kVoid},
    {"height/gz_dem_portrait.tif", "", {125, 200}, {88010, 110800}, {-6.263335f, 920.7629f}, 71.9586, 103.7192f},
    {"height/gz_dem_unfinished.tif", "", {33, 33}, {85817, 107713}, {kVoid, 1909}, -8476.81, 3, -32768},
    {"mask/zion_nlcd.tif", "", {1073, 1359}, {33800.5, 42810.5}, {1, 8}, 4.31749, 4},
};

INSTANTIATE_TEST_SUITE_P(Files, RealHeights, testing::ValuesIn(kHeights), kByStem);

TEST_P(RealHeights, AgreeWithTheirFigures) {
    const HeightFigures& known = GetParam();
    Terrain ground = terrain(file, known.keys);
    EXPECT_EQ(std::pair(ground.heights.columns, ground.heights.rows), known.samples);
    EXPECT_THAT(ground.heights.at(0, 0), testing::NanSensitiveFloatNear(known.first, 1e-3f));
    const Interval range = rangeOf(ground.heights);
    EXPECT_GT(range.min, -500);
    std::ranges::replace_if(ground.heights.samples, [](float height) { return std::isnan(height); }, known.voidAs);
    const std::vector<std::pair<double, double>> figures{{ground.size.x, known.size.x},
                                                         {ground.size.z, known.size.z},
                                                         {range.min, known.range.min},
                                                         {range.max, known.range.max},
                                                         {meanOf(ground.heights.samples), known.mean}};
    for (const auto& [found, expected] : figures) {
        // NaN stands for a figure that is not published.
        if (std::isnan(expected)) continue;
        EXPECT_NEAR(found, expected, 2e-5 * std::abs(expected) + 1e-6);
    }
}

struct MaskFigures {
    const char* file;
    const char* keys;
    std::size_t texels;
    double mean;
    bool classes = false;
};

using RealMasks = RealFileTest<MaskFigures>;

const std::vector<MaskFigures> kMasks{
    {"mask/raylib_cubicmap.png", "", 32 * 16, 84.668},
    {"mask/warbler_density.png", "", 256 * 256, 164.028},
    {"mask/warbler_blade_heights.png", "", 256 * 256, 173.989},
    {"derived/stride_splat_rgba.png", "channel = 'g'", 1024 * 1024, 40.4089},
    {"mask/zion_nlcd.tif", "", 1073 * 1359, 4.31749, true},
    {"derived/zion_nlcd_palette.png", "", 1073 * 1359, 4.31749, true},
};

INSTANTIATE_TEST_SUITE_P(Files, RealMasks, testing::ValuesIn(kMasks), kByStem);

TEST_P(RealMasks, AgreeWithTheirFigures) {
    const MaskFigures& known = GetParam();
    const std::vector<std::uint16_t> texels = layer(known.classes ? readClasses : readAmounts, file, known.keys);
    EXPECT_EQ(texels.size(), known.texels);
    EXPECT_NEAR(meanOf(texels) / (known.classes ? 1 : 257), known.mean, 1e-3);
}

struct MeshFigures {
    const char* file;
    std::size_t triangles;
    glm::dvec3 lowest;
    double area;
    double shareFacingDown;
};

using RealMeshes = RealFileTest<MeshFigures>;

const std::vector<MeshFigures> kMeshes{
    {"surface/recast_nav_test.obj", 1612, {-28.89, -4.87, -46.3}, 15000, 0.38},
    {"mesh/terrain3d_RockA.glb", 248, {-2.527, -3.983, -3.592}, 126.84, 0.39},
    {"mesh/kenney_grass.glb", 132, {-0.1988, -0.05, -0.2393}, 0.14806, 0.34},
    {"mesh/kenney_flower_redA.glb", 76, {-0.1045, -0.05, -0.09053}, 0.14575, 0.34},
    {"mesh/kenney_tree_oak_fall.glb", 196, {-0.3203, -0.05, -0.3698}, 2.015, 0.32},
    {"mesh/quaternius_flowers.glb", 1360, {-0.1892, -0.007679, -1.531}, 1.6544, 0.14},
    {"mesh/hterrain_grass_quad_x3.obj", 6, {-0.433, 0, -0.5}, 3, 0},
};

INSTANTIATE_TEST_SUITE_P(Files, RealMeshes, testing::ValuesIn(kMeshes), kByStem);

TEST_P(RealMeshes, AgreeWithTheirFigures) {
    const MeshFigures& known = GetParam();
    const TriangleMesh mesh = readMeshFile(file);
    ASSERT_EQ(mesh.indices.size(), 3 * known.triangles);
    const auto corner = [&](std::size_t index) {
        const Point3 p = mesh.positions.at(mesh.indices[index]);
        return glm::dvec3(p.x, p.y, p.z);
    };
    glm::dvec3 lowest = corner(0);
    double area = 0;
    double facingDown = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        lowest = min(min(lowest, corner(i)), min(corner(i + 1), corner(i + 2)));
        const glm::dvec3 normal = cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)) / 2.0;
        area += length(normal);
        facingDown += normal.y < -0.1 * length(normal) ? length(normal) : 0;
    }
    EXPECT_LT(distance(lowest, known.lowest), 1e-3 * length(known.lowest));
    EXPECT_NEAR(area, known.area, 1e-3 * known.area);
    EXPECT_NEAR(facingDown / area, known.shareFacingDown, 0.01);
}

}  // namespace
}  // namespace sward::test
