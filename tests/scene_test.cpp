#include "sward/scene.hpp"

#include <png.h>

#include "support/fields.hpp"
#include "support/files.hpp"

namespace sward::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

class SceneTest : public testing::Test {
protected:
    Scene load(const std::string& text, const std::vector<std::string>& overrides = {}) {
        return loadScene(scratch.write("scene.toml", text), overrides);
    }

    template <class Sample>
    void writePng(const std::string& name, png_uint_32 format, const std::vector<Sample>& samples) {
        png_image image{.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = format};
        ASSERT_NE(png_image_write_to_file(&image, scratch.write(name, "").c_str(), 0, samples.data(), 0, nullptr), 0);
    }

    Scratch scratch;
};

TEST_F(SceneTest, FormatOneStillOpensWhole) {
    Scene scene = loadScene(sourceFile("tests/formats/scene_1.toml"));
    const FieldDesc& desc = scene.field.desc();
    EXPECT_EQ(desc.species.at(0).head.ribbons, 5);
    EXPECT_EQ(desc.clearings.size(), 2);
    EXPECT_EQ(scene.cameras.at(0).name, "gate");
    EXPECT_EQ(scene.houses.size(), 1);
    EXPECT_EQ(scene.quality, Quality::kMedium);
    EXPECT_EQ(scene.sky.wind.strength, 0.7f);
    EXPECT_NEAR(scene.field.groundHeight({7, 7}).value_or(0), 2.340, 1e-3);
    EXPECT_EQ(plantsIn(scene.field).size(), 40358);
    EXPECT_LT(scene.field.probe({3, 9}).height, 0.06);
    scene.playTo(2);
    EXPECT_GT(scene.field.probe({6, 6}).pressed, 0.3);
}

TEST_F(SceneTest, AnEmptySceneIsAFlatFieldSeenFromEyeHeight) {
    const Scene scene = load("");
    EXPECT_EQ(scene.field.groundHeight({3, 4}), 0.0);
    EXPECT_EQ(scene.field.desc().species.at(0).name, "fescue");
    EXPECT_EQ(scene.cameras.at(0).position, (Point3{100, 1.8, 100}));
}

TEST_F(SceneTest, HeightmapsOfEitherDepthSpanTheHeightRange) {
    writePng<std::uint8_t>("8.png", PNG_FORMAT_GRAY, {0, 51, 102, 255});
    writePng<std::uint16_t>("16.png", PNG_FORMAT_LINEAR_Y, {0, 13107, 26215, 65535});
    const std::string scene = "[terrain]\nheight = [100, 755.35]\nsize = [10, 20]\norigin = [-5, 1]\nheightmap = ";
    EXPECT_THAT(terrainOf(load(scene + "'8.png'").field).heights.samples,
                ElementsAre(100, FloatNear(231.07f, 1e-3f), FloatNear(362.14f, 1e-3f), FloatNear(755.35f, 1e-3f)));
    // Columns run along x and rows along z, and the lowest bit counts.
    const Scene deep = load(scene + "'16.png'");
    EXPECT_NEAR(deep.field.groundHeight({5, 1}).value_or(0), 231.07, 1e-3);
    EXPECT_NEAR(deep.field.groundHeight({-5, 21}).value_or(0), 362.15, 1e-3);
    EXPECT_EQ(deep.field.groundHeight({5.01, 1}), std::nullopt);
}

TEST_F(SceneTest, ALayerIsOneChannelWithNoGammaOrPremultiplying) {
    writePng<std::uint8_t>("splat.png", PNG_FORMAT_RGBA, {1, 128, 3, 0, 1, 255, 3, 0, 1, 0, 3, 0, 1, 64, 3, 9});
    const std::string layer = "[[layer]]\nname = 'a'\nfile = 'splat.png'\n";
    EXPECT_THAT(std::get<Mask>(load(layer + "channel = 'g'").field.desc().layers.at(0).texels).samples,
                ElementsAre(128 * 257, 65535, 0, 64 * 257));
    EXPECT_THAT(std::get<Mask>(load(layer + "channel = 'a'").field.desc().layers.at(0).texels).samples,
                ElementsAre(0, 0, 0, 9 * 257));
    EXPECT_THAT([&] { load(layer); }, refusesWith("layer.0.channel is needed"));
}

TEST_F(SceneTest, NoiseFillsTheHeightRangeAndFollowsTheSeed) {
    const std::string hills = "[terrain]\nheight = [2, 9]\nsize = [100, 50]\n[terrain.noise]\nsamples = 33";
    const Raster<float> heights = terrainOf(load(hills).field).heights;
    EXPECT_EQ(std::pair(heights.columns, heights.rows), std::pair(33U, 17U));
    EXPECT_EQ(std::ranges::min(heights.samples), 2);
    EXPECT_EQ(std::ranges::max(heights.samples), 9);
    EXPECT_NE(terrainOf(load(hills, {"seed=2"}).field).heights.samples, heights.samples);
}

TEST_F(SceneTest, OverridesReplaceAndAdd) {
    const Scene scene = load("[[species]]\nheight = [0.1, 0.2]", {"species.0.density=12", "species.0.height.1=0.9",
                                                                  "species.1.name=rye grass", "wind.direction=[0, 1]"});
    const std::vector<Species>& species = scene.field.desc().species;
    EXPECT_EQ(species.at(0).density, 12);
    EXPECT_EQ(species.at(0).height.max, 0.9f);
    EXPECT_EQ(species.at(1).name, "rye grass");
    EXPECT_EQ(scene.sky.wind.direction, (Point2{0, 1}));
    EXPECT_THAT([&] { load("", {"species.2.density=1"}); }, refusesWith("index from 0 to 0"));
    EXPECT_THAT([&] { load("", {"seed"}); }, refusesWith("KEY=VALUE"));
}

TEST_F(SceneTest, RulesLayersOfEachKindAndClearingsAreRead) {
    writePng<std::uint8_t>("map.png", PNG_FORMAT_GRAY, {0, 51, 102, 255});
    const Scene scene = load(R"(
        terrain = {size = [20, 20], holes = 'map.png', diagonal = 'anti'}
        layer = [{name = 'a', file = 'map.png'}, {name = 'b', file = 'map.png'}, {name = 'c', file = 'map.png'}]
        clearing = [{shape = 'path', points = [[0, 15], [2, 15]], width = 3, edge = 0}]
        [[species]]
        preset = 'meadow'
        layer = 'a'
        curve = [[0, 0.5], [1, 0.5]]
        cover = 'b'
        classes = [102, 255]
        color_layer = 'c'
        patches = {cover = 1})");
    EXPECT_EQ(terrainOf(scene.field).diagonal, Diagonal::kAnti);
    EXPECT_EQ(scene.field.desc().species.at(2).habitat, scene.field.desc().species.at(0).habitat);
    EXPECT_NEAR(scene.field.probe({4, 15}, 0).density, 500, 0.1);
    EXPECT_EQ(scene.field.probe({3, 15}).density, 0);
    EXPECT_EQ(scene.field.probe({4, 5}).density, 0);
    EXPECT_EQ(scene.field.probe({14, 15}).ground, std::nullopt);
    EXPECT_TRUE(scene.field.groundHeight({scene.cameras[0].position.x, scene.cameras[0].position.z}));
}

TEST_F(SceneTest, AMeshIsScaledTurnedAndPlaced) {
    scratch.write("floor.obj", "v 0 0 100\nv 400 0 100\nv 400 200 100\nv 0 200 100\nf 1 2 3 4\n");
    const Scene scene = load("[terrain]\nmesh = 'floor.obj'\nscale = 0.01\nz_up = true\norigin = [10, 20]");
    EXPECT_EQ(scene.field.bounds().min, (Point2{10, 18}));
    EXPECT_EQ(scene.field.groundHeight({13.5, 19}), 1);
}

TEST_F(SceneTest, AFieldThatCannotGrowGetsANote) {
    scratch.write("ceiling.obj", "v 0 0 0\nv 4 0 0\nv 0 0 4\nf 1 2 3\n");
    writePng<std::uint8_t>("map.png", PNG_FORMAT_GRAY, {0, 51, 102, 255});
    EXPECT_THAT(load("terrain.mesh = 'ceiling.obj'").notes, ElementsAre(testing::HasSubstr("faces up")));
    const std::string classes = "layer = [{name = 'a', file = 'map.png'}]\n[[species]]\ncover = 'a'\nclasses = ";
    EXPECT_THAT(load(classes + "[50]").notes, ElementsAre(testing::HasSubstr("none of its classes")));
    EXPECT_THAT(load(classes + "[50, 51]").notes, ElementsAre());
}

TEST_F(SceneTest, NoiseInTilesMeetsAtItsBorders) {
    const Scene scene = load("[terrain]\nsize = [100000, 100000]\nheight = [5, 40]\n[terrain.noise]\ntile_size = 200");
    const auto& tiled = std::get<TiledTerrain>(scene.field.desc().ground);
    EXPECT_EQ(tiled.columns, 500);
    const Raster<float> left = tiled.supply({410, 7})->heights;
    const Raster<float> right = tiled.supply({411, 7})->heights;
    for (std::uint32_t row = 0; row < left.rows; ++row) EXPECT_EQ(left.at(left.columns - 1, row), right.at(0, row));
    EXPECT_THAT(rangeOf(left).max - rangeOf(left).min, testing::AllOf(testing::Gt(5), testing::Lt(35)));
}

TEST_F(SceneTest, ASceneSavedOnWindowsGivesTheSameField) {
    writePng<std::uint8_t>("mes cartes/été.PNG", PNG_FORMAT_GRAY, {0, 51, 102, 255});
    const Scene clean = load("[terrain]\nheightmap = 'mes cartes/été.PNG'\nsize = [6.0, 5.0]\n");
    const Scene windows = load("\xEF\xBB\xBF[terrain]\r\nheightmap = 'mes cartes\\été.PNG'\r\nsize = [6, 5]\r\n");
    EXPECT_EQ(plantsIn(windows.field), plantsIn(clean.field));
    EXPECT_THAT([&] { load(R"(terrain.heightmap = "maps\hills.png")"); }, refusesWith("in single quotes"));
}

TEST_F(SceneTest, MistakesAreRefusedByFileKeyAndCause) {
    writePng<std::uint8_t>("whole.png", PNG_FORMAT_GRAY, {0, 1, 2, 3});
    scratch.write("cut.png", contentsOf(scratch.path() / "whole.png").substr(0, 50));
    const std::vector<std::pair<std::string, std::string>> cases{
        {"seed = ", "line 1"},
        {"format = 2", "format is 2"},
        {"seed = -1", "seed must be a whole number"},
        {"[[species]]\ndensty = 3", "species.0.densty is not a known key; did you mean \"density\"?"},
        {"[terain]", "terain is not a known key; did you mean \"terrain\"?"},
        {"[species]", "species must be a list of tables"},
        {"[[species]]\ndensity = 'many'", "species.0.density must be a number"},
        {"[[species]]\ndensity = -5", "species.0.density must be from 0"},
        {"[[species]]\ndensity = nan", "species.0.density must be from"},
        {"[[species]]\nheight = [0.5, 0.2]", "species.0.height is reversed"},
        {"[[layer]]\nname = 'moor'\nfile = 'whole.png'\n[[species]]\nlayer = 'more'",
         R"(species.0.layer is "more", but the scene's layers are: "moor")"},
        {"[[species]]\ncover = 'land'", R"(species.0.cover is "land", but the scene's layers are: none)"},
        {"[[species]]\nclasses = [1]", "species.0.cover and classes go together"},
        {"[[species]]\ncurve = [0, 1]", "species.0.curve must be a list of lists"},
        {"[[clearing]]\nshape = 'oval'", R"(clearing.0.shape is "oval", but the shapes are: "circle")"},
        {"[[clearing]]\ncentre = [0, 0]\nradius = -1", "clearing.0.radius must be from 0"},
        {"[terrain]\nmesh = 'absent.glb'", "terrain.mesh is unusable: cannot open"},
        {"[terrain]\nsize = [0, 10]", "terrain.size must be from"},
        {"[terrain]\nheightmap = 'absent.png'", "terrain.heightmap is unusable: cannot open"},
        {"[terrain]\nheightmap = 'cut.png'", "terrain.heightmap is unusable: cannot read"},
        {"[terrain]\nheight_unit = 2", "terrain.height_unit is only for a heightmap"},
        {"[terrain]\nsamples = [2, 2]", "terrain.samples is only for raw files"},
        {"[wind]\ndirection = [0, 0]", "wind.direction must be finite and not zero"},
        {"[[camera]]\nposition = [1, 2, 3]\nlook_at = [1, 2, 3]", "camera.0.look_at must differ"},
    };
    for (const auto& mistake : cases)
        EXPECT_THAT([&] { load(mistake.first); }, refusesWith("scene.toml: " + mistake.second));
}

}  // namespace
}  // namespace sward::test
