// Whole scenes. To accept a new look, run these with SWARD_UPDATE_GOLDEN=1 and look at the files that change.
#include "encode.hpp"
#include "io/raster/raster_file.hpp"
#include "metrics.hpp"
#include "output.hpp"
#include "support/files.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

Picture readPicture(const std::filesystem::path& file) {
    const RasterFile rgb = readRaster(file);
    Picture picture{rgb.columns, rgb.rows, {}};
    for (std::size_t i = 0; i < rgb.pixels(); ++i) {
        const glm::vec4 color(rgb.at(i, 0), rgb.at(i, 1), rgb.at(i, 2), 255);
        picture.samples.push_back({.srgb = packUnorm4x8(color / 255.0f)});
    }
    return picture;
}

struct Golden {
    std::string scene;
    std::size_t camera;
};

class GoldenTest : public GpuTest, public testing::WithParamInterface<Golden> {};

INSTANTIATE_TEST_SUITE_P(Pictures, GoldenTest,
                         testing::Values(Golden{"meadow", 1}, Golden{"prairie", 0}, Golden{"prairie", 3},
                                         Golden{"wheat", 0}, Golden{"banks", 0}),
                         [](const auto& each) { return each.param.scene + std::to_string(each.param.camera); });

TEST_P(GoldenTest, LooksAsItDid) {
    const Scene scene = loadScene(sourceFile("scenes/" + GetParam().scene + ".toml"));
    const SceneCamera& camera = scene.cameras.at(GetParam().camera);
    const Picture picture =
        Rig(context, scene, {.size = {192, 108}, .sampling = Sampling::kCoverage, .finesse = Finesse::kFull})
            .render(camera, 1);
    const std::filesystem::path file = sourceFile("tests/golden/" + GetParam().scene + "_" + camera.name + ".png");
    if (std::getenv("SWARD_UPDATE_GOLDEN") != nullptr) {
        app::OutputFile output(file);
        output.write(app::encodePng(picture));
        output.commit();
    }
    // Devices round differently, which moves a few samples from one blade to another.
    const app::PictureError error = app::compare(std::array{picture}, std::array{readPicture(file)});
    EXPECT_LT(error.rmse, 2.5);
    EXPECT_LT(error.blockRmse, 0.6);
}

using RealTerrain = GpuTest;

TEST_F(RealTerrain, AHeightmapIsGrassyAndTheSameEveryWay) {
    const std::filesystem::path file = dataFile("height/stride_heightmap.png");
    if (!exists(file)) GTEST_SKIP() << file << " is absent";
    const Scene scene = loadScene(file, std::vector<std::string>{"terrain.height=[0, 65.535]"});
    const Raster<float>& heights = terrainOf(scene.field).heights;
    EXPECT_EQ(std::pair(heights.columns, heights.rows), std::pair(512U, 512U));
    EXPECT_NEAR(heights.at(0, 0), 29.982, 1e-4);

    RigDesc desc{.size = {256, 144}, .sampling = Sampling::kCoverage};
    const Picture picture = Rig(context, scene, desc).render(scene.cameras[0]);
    EXPECT_GT(meanCover(picture), 0.3);
    desc.renderer.cacheBytes = 0;
    EXPECT_EQ(differingPixels(Rig(context, scene, desc).render(scene.cameras[0]), picture), 0);
    desc.rasteriser = Rasteriser::kHardware;
    EXPECT_LT(visiblyDifferent(Rig(context, scene, desc).render(scene.cameras[0]), picture), 0.015);
}

TEST_F(RealTerrain, FilesWithVoidsOrFloorsGrowOnlyOnTheirGround) {
    for (const char* name : {"height/hugo_site.asc", "height/gz_dem_unfinished.tif", "surface/recast_nav_test.obj"}) {
        if (!exists(dataFile(name))) GTEST_SKIP() << dataFile(name) << " is absent";
        const Scene scene =
            loadScene(dataFile(name), std::vector<std::string>{"species.0.density=2", "species.0.width=0.4"});
        EXPECT_GT(meanCover(Rig(context, scene).render(scene.cameras[0])), 0.05) << name;
        const Point3& eye = scene.cameras[0].position;
        const std::vector<Plant> plants =
            plantsIn(scene.field, {{eye.x - 200, eye.z - 200}, {eye.x + 200, eye.z + 200}});
        EXPECT_GT(plants.size(), 5000) << name;
        for (const Plant& plant : plants)
            ASSERT_NEAR(scene.field.groundHeight({plant.root.x, plant.root.z, plant.root.y + 0.005}).value_or(1e9),
                        plant.root.y, 0.005)
                << name;
    }
}

}  // namespace
}  // namespace sward::test
