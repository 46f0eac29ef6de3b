// Models and placed plants as scenes name them.
#include <fmt/format.h>

#include "core/model_survey.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"
#include "sward/model_file.hpp"
#include "sward/scene.hpp"

namespace sward::test {
namespace {

/// A TGA of two texels, with its top row first. Each is blue, green, red and alpha.
std::string tgaOf(const std::string& top, const std::string& bottom) {
    return std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0\x20\x28", 18) + top + bottom;
}

/// An upright quad in an OBJ file.
std::string quadAt(double x, double height) {
    return fmt::format(
        "v {0} 2 0\nv {1} 2 0\nv {1} {2} 0\nv {0} {2} 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf -4/-4 -3/-3 -2/-2 -1/-1\n",
        x, x + 0.4, 2 + height);
}

class ModelFileTest : public testing::Test {
protected:
    Scene load(const std::string& toml) { return loadScene(scratch.write("s.toml", toml)); }
    Model model(const std::string& name, const std::string& text, const ModelOptions& options = {}) {
        return loadModel(scratch.write(name, text), options);
    }

    Scratch scratch;
};

TEST_F(ModelFileTest, AnObjBringsItsMaterialsAndPicturesFromWhereverTheyWere) {
    scratch.write("Leaf.tga", tgaOf("\x10\x80\x20\xff", "\x01\x02\x03\xff"));
    scratch.write("mask.tga", tgaOf("\xff\xff\xff\xff", "\x01\x01\x01\xff"));
    scratch.write("p.mtl",
                  "newmtl stem\nKd 0.1 0.2 0.05\nnewmtl leaf\nKd 0 0 0\nmap_Kd C:\\art\\leaf.tga\nmap_d mask.tga\n");
    const Model plant =
        model("p.obj", "\xEF\xBB\xBFmtllib p.mtl\r\nusemtl stem\n" + quadAt(5, 1) + "usemtl leaf\n" + quadAt(5.1, 1));
    ASSERT_EQ(plant.materials.size(), 2);
    EXPECT_NEAR(plant.materials[0].color.value_or(Color{}).g, 0.2, 1e-6);
    EXPECT_EQ(plant.materials[1].color, (Color{1, 1, 1}));
    EXPECT_THAT(plant.materials[1].texture->samples,
                testing::ElementsAre(Texel{0x20, 0x80, 0x10, 255}, Texel{3, 2, 1, 1}));
    for (const ModelVertex& vertex : plant.variants.at(0).levels[0].parts.at(1).vertices)
        EXPECT_EQ(vertex.uv[1], vertex.position[1] > 0.5f ? 0 : 1);

    const Bounds bounds = boundsOf(plant.variants[0].levels[0]);
    EXPECT_NEAR(bounds.middle().x, 0, 1e-5);
    EXPECT_NEAR(bounds.low.y, -0.01, 1e-5);
    EXPECT_EQ(
        boundsOf(loadModel(scratch.path() / "p.obj", {.pivot = Pivot::kFile, .scale = 2}).variants[0].levels[0]).low,
        glm::vec3(10, 4, 0));
}

TEST_F(ModelFileTest, AGltfsNodesPlaceItsPlantsAndItsAlphaModeCutsThem) {
    const std::array<float, 15> numbers{0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0.9f, 1, 0.9f, 0, 0};
    scratch.write("t.bin", std::string(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)));
    scratch.write("a leaf.tga", tgaOf("\x10\x80\x20\xff", "\x10\x80\x20\x10"));
    const Model plants = model("t.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"rotation": [0.7071068, 0, 0, 0.7071068], "children": [1, 2]}, {"mesh": 0, "scale": [2, 2, 2]},
                  {"mesh": 0, "translation": [9, 0, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.3,
                       "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1], "baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "a%20leaf.tga"}], "buffers": [{"uri": "t.bin", "byteLength": 60}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 24}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, -1], "max": [1, 0, 0]},
                      {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC2"}]})");
    ASSERT_EQ(plants.variants.size(), 2);
    EXPECT_NEAR(sizeOf(plants.variants[0]), 1.98, 1e-4);
    EXPECT_NEAR(sizeOf(plants.variants[1]), 0.99, 1e-4);
    EXPECT_EQ(plants.materials.at(0).cutoff, 0.3f);
    EXPECT_EQ(plants.materials[0].color, (Color{0.5f, 1, 1}));
    EXPECT_NEAR(plants.variants[0].levels[0].parts[0].vertices[0].uv[1], 0.9, 1e-6);
}

TEST_F(ModelFileTest, ObjectsBecomeVariantsAndLevels) {
    const std::string file = "o Fern_LOD0\n" + quadAt(0, 1) + quadAt(0.1, 1) + "o Fern_LOD1\n" + quadAt(3, 1) +
                             "o trunk\n" + quadAt(9, 2) + "o crown\n" + quadAt(9.2, 3);
    const Model apart = model("p.obj", file);
    ASSERT_EQ(apart.variants.size(), 2);
    const std::vector<ModelLevel>& fern = apart.variants[0].levels;
    EXPECT_EQ(triangleCount(fern.at(0)), 4);
    EXPECT_EQ(triangleCount(fern.at(1)), 2);
    EXPECT_NEAR(boundsOf(fern[1]).middle().x, 0, 1e-5);
    EXPECT_EQ(model("p.obj", file, {.variants = Variants::kObjects}).variants.size(), 3);
    EXPECT_EQ(model("p.obj", file, {.variants = Variants::kOne}).variants.size(), 1);

    // A height is the tallest variant's, and the others keep their proportion.
    std::set<long> heights;
    for (const Plant& plant :
         plantsIn(load("[terrain]\nsize = [4, 4]\n[[species]]\nmesh = 'p.obj'\nheight = 0.6\ndensity = 5").field))
        heights.insert(std::lround(100 * plant.height) + plant.variant);
    EXPECT_THAT(heights, testing::ElementsAre(20, 61));
}

TEST_F(ModelFileTest, ABrokenOrEmptyMeshIsRefusedByName) {
    scratch.write("lost.mtl", "newmtl a\nmap_Kd nowhere.png\n");
    scratch.write("junk.mtl", "newmtl a\nmap_Kd junk.mtl\n");
    const std::vector<std::array<std::string, 3>> cases{
        {"none.obj", "", "it is empty"},
        {"points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "triangles"},
        {"line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no area"},
        {"nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not finite"},
        {"cut.glb", "glTF\2", "ends too soon"},
        {"lost.obj", "mtllib lost.mtl\nusemtl a\n" + quadAt(0, 1), "nowhere.png"},
        {"junk.obj", "mtllib junk.mtl\nusemtl a\n" + quadAt(0, 1), "not a whole PNG"}};
    for (const auto& [name, text, cause] : cases) {
        scratch.write(name, text);
        for (const std::string table : {"[[species]]", "[patches]", "[[placed.kind]]"}) {
            const std::string toml = fmt::format("{}\nmesh = '{}'", table, name);
            EXPECT_THAT([&] { load(toml); }, testing::AllOf(refusesWith(name + ": "), refusesWith(cause)));
        }
    }
}

class PlacedFileTest : public ModelFileTest {
protected:
    std::vector<Placed> read(const std::string& csv) {
        scratch.write("q.obj", quadAt(0, 1));
        scratch.write("p.csv", csv);
        return load(
                   "[terrain]\nheight = [7, 7]\nnoise = {samples = 2}\n[placed]\nfile = 'p.csv'\n[[placed.kind]]\nname "
                   "= 'oak'\nmesh = 'q.obj'\n"
                   "[[placed.kind]]\nname = 'ash, \"tall\"'\nmesh = 'q.obj'")
            .field.desc()
            .placed;
    }
};

TEST_F(PlacedFileTest, ItReadsTheSameHoweverItWasSaved) {
    const std::vector<Placed> expected{{.id = PlacedId{18446744073709551615ULL}, .position = {1.5, 7, 2}},
                                       {.id = PlacedId{4},
                                        .kind = 1,
                                        .variant = 2,
                                        .position = {-30, 0.25, 900},
                                        .up = {1, 2, 0},
                                        .yaw = 90,
                                        .scale = 1.5f,
                                        .tint = {0.5f, 1, 2}}};
    EXPECT_EQ(read(contentsOf(sourceFile("tests/formats/placed_1.csv"))), expected);
    EXPECT_EQ(
        read("\xEF\xBB\xBF\"sward-placed\";1;;;;;;;;;;;\r\nX;Z ;Y;Kind;ID;yaw;scale;up_x;up_y;red;blue;variant;#note\r"
             "1,5;2;;oak;18446744073709551615;;;;;;;;\r\n;;;;;;;;;;;;\r\n\r\n-30; 9E2;0,25;\"ash, "
             "\"\"tall\"\"\";4;90;1,5;1;2;0,5;2;2.0;tall"),
        expected);
}

TEST_F(PlacedFileTest, AMistakeIsRefusedWithItsLine) {
    const std::string start = "sward-placed,1\nid,kind,x,z\n1,oak,5,5\n";
    for (const auto& [csv, cause] : std::vector<std::pair<std::string, std::string>>{
             {"id,kind,x,z\n", "its first line must be \"sward-placed,1\""},
             {"sward-placed,2\nx\n", "it is format 2"},
             {"sward-placed,1\nkind,x,z,size\n", "line 2: \"size\" is not one of the columns"},
             {start + "2,elm,5,5", "line 4: kind is \"elm\", but the scene's kinds are: oak"},
             {start + "1,oak,6,6", "line 4: id 1 is used twice"},
             {start + "2,oak,5", "line 4: it has 3 cells"},
             {start + "2,oak,5 m,5", "line 4: x is \"5 m\""},
             {start + "2,oak,nan,5", "line 4: x is \"nan\""},
             {start + "-2,oak,5,5", "line 4: id is \"-2\""},
             {start + "2,oak,-5,5", "line 4: it has no y, and there is no ground"}}) {
        const std::string& text = csv;
        EXPECT_THAT([&] { read(text); }, refusesWith("p.csv: " + cause));
    }
}

struct RealMesh {
    const char* file;
    std::size_t variants;
    std::size_t triangles;
    float height;
    bool stone;
};

class RealMeshTest : public ModelFileTest, public testing::WithParamInterface<RealMesh> {};

INSTANTIATE_TEST_SUITE_P(Files, RealMeshTest,
                         testing::Values(RealMesh{"hterrain_grass_quad_x3.obj", 1, 6, 1, false},
                                         RealMesh{"kenney_flower_redA.glb", 1, 76, 0.2925f, false},
                                         RealMesh{"kenney_grass.glb", 1, 132, 0.254f, false},
                                         RealMesh{"kenney_tree_oak_fall.glb", 1, 196, 1.226f, false},
                                         RealMesh{"quaternius_flowers.glb", 7, 1360, 0.67f, false},
                                         RealMesh{"terrain3d_RockA.glb", 1, 248, 7.406f, true}),
                         [](const auto& each) { return std::filesystem::path(each.param.file).stem().string(); });

TEST_P(RealMeshTest, ItScattersAndStandsOnTheGround) {
    const RealMesh& real = GetParam();
    const std::filesystem::path file = std::filesystem::absolute(dataFile(std::string("mesh/") + real.file));
    if (!exists(file)) GTEST_SKIP() << file << " is absent";
    const Scene scene = load("[[species]]\nmesh = '" + file.string() + "'");
    const Model& loaded = scene.field.desc().models.at(0);
    ASSERT_EQ(loaded.variants.size(), real.variants);
    std::size_t triangles = 0;
    float height = 0;
    for (const ModelVariant& variant : loaded.variants) {
        const Bounds bounds = boundsOf(variant.levels.front());
        triangles += triangleCount(variant.levels.front());
        height = std::max(height, bounds.extent().y);
        EXPECT_NEAR(bounds.low.y / bounds.extent().y, real.stone ? -0.2 : -0.01, 1e-4);
        EXPECT_TRUE(bounds.low.x < 0 && bounds.high.x > 0 && bounds.low.z < 0 && bounds.high.z > 0);
        EXPECT_LE(triangleCount(variant.levels.back()),
                  std::max<std::size_t>(triangleCount(variant.levels.front()) / 3, 6));
    }
    EXPECT_EQ(triangles, real.triangles);
    EXPECT_NEAR(height, real.height, 0.01);
    EXPECT_EQ(scene.field.desc().species[0].stiffness == kRigid, real.stone);
    EXPECT_GT(plantsIn(scene.field, {{0, 0}, {100, 100}}).size(), 5);
}

}  // namespace
}  // namespace sward::test
