#include "file_test.hpp"
#include "io/mesh_file.hpp"

namespace sward::test {
namespace {

using testing::ElementsAre;

/// Each triangle's area times its normal's y.
std::vector<double> upwardAreas(const TriangleMesh& mesh) {
    std::vector<double> areas;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Point3 a = mesh.positions.at(mesh.indices[i]);
        const Point3 b = mesh.positions.at(mesh.indices[i + 1]);
        const Point3 c = mesh.positions.at(mesh.indices[i + 2]);
        areas.push_back(((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2);
    }
    return areas;
}

class MeshTest : public FileTest {
protected:
    TriangleMesh read(const std::string& name, const std::string& contents) {
        return readMeshFile(scratch.write(name, contents));
    }

    /// One triangle that faces up, in two nodes under a third. The second mirrors it.
    static std::string gltf(const std::string& uri, const std::string& count = "3", const std::string& more = "") {
        return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"translation": [0, 5, 0], "children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}], "images": [{"uri": "absent.png"}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
               count + R"(}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"byteLength": 36)" +
               uri + "}]" + more + "}";
    }

    [[nodiscard]] std::string glb() const {
        std::string json = gltf("");
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto length = static_cast<std::uint32_t>(json.size());
        return "glTF" + bytesOf<std::uint32_t>({2, 64 + length, length}) + "JSON" + json +
               bytesOf<std::uint32_t>({36, 0x4e4942}) + corners;
    }

    const std::string corners = bytesOf<float>({0, 0, 0, 0, 0, 1, 1, 0, 0});
};

TEST_F(MeshTest, AnObjKeepsOnlyItsPolygonsAsTriangles) {
    // An L, whose fan from the first corner would fold over.
    const std::string body =
        "v 2 0 1\r\nv 2 0 0\r\nv 0 0 0\r\nv 0 0 2\r\nv 1 0 2\r\nv 1 0 1\r\nv 9 9 9\r\n"
        "mtllib absent.mtl\r\nusemtl grass\r\nf 1 2 3 4 5 6\r\nl 1 7\r\np 7\r\n";
    for (const char* start : {"", "\xEF\xBB\xBF"}) {
        const TriangleMesh mesh = read("été là.OBJ", start + body);
        const std::vector<double> areas = upwardAreas(mesh);
        ASSERT_THAT(areas, testing::AllOf(testing::SizeIs(4), testing::Each(testing::Ge(0))));
        EXPECT_EQ(areas[0] + areas[1] + areas[2] + areas[3], 3);
        EXPECT_EQ(mesh.positions.size(), 6);
    }
}

TEST_F(MeshTest, GltfNodesPlaceEachInstanceAndAMirrorKeepsItsFront) {
    scratch.write("a.bin", corners);
    for (const TriangleMesh& mesh : {read("a.gltf", gltf(R"(, "uri": "a.bin")")), read("a.glb", glb())}) {
        EXPECT_THAT(upwardAreas(mesh), ElementsAre(0.5, 1));
        EXPECT_THAT(mesh.positions, testing::IsSupersetOf({Point3{1, 5, 0}, Point3{-2, 5, 0}}));
    }
}

TEST_F(MeshTest, AnFbxInCentimetresWithZUpBecomesMetresWithYUp) {
    const std::string fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXHeaderVersion: 1003
    FBXVersion: 7400
}
GlobalSettings: {
    Version: 1000
    Properties70: {
        P: "UpAxis", "int", "Integer", "",2
        P: "UpAxisSign", "int", "Integer", "",1
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1
        P: "CoordAxis", "int", "Integer", "",0
        P: "CoordAxisSign", "int", "Integer", "",1
        P: "UnitScaleFactor", "double", "Number", "",50
    }
}
Objects: {
    Geometry: 1, "Geometry::Ground", "Mesh" {
        Vertices: *12 {
            a: 0,0,0,4,0,0,4,2,0,0,2,0
        }
        PolygonVertexIndex: *4 {
            a: 0,1,2,-4
        }
    }
    Model: 2, "Model::Ground", "Mesh" {
        Version: 232
        Properties70: {
            P: "Lcl Translation", "Lcl Translation", "", "A",0,0,6
        }
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
}
)";
    const TriangleMesh mesh = read("a.fbx", fbx);
    EXPECT_THAT(upwardAreas(mesh), ElementsAre(1, 1));
    EXPECT_THAT(mesh.positions, testing::Contains(Point3{2, 3, -1}));
    EXPECT_THAT([&] { read("cut.fbx", fbx.substr(0, 600)); }, refusesWith("cut.fbx: "));
}

/// Writes the records of a binary FBX file of version 7400.
class FbxWriter {
public:
    /// Starts a record that holds those up to the matching `close`.
    FbxWriter& open(const std::string& name, const std::vector<std::string>& values = {}) {
        starts_.push_back(file_.size());
        std::string all;
        for (const std::string& value : values) all += value;
        file_ += word(0) + word(values.size()) + word(all.size()) + static_cast<char>(name.size()) + name + all;
        return *this;
    }

    FbxWriter& close(bool holdsRecords = true) {
        if (holdsRecords) file_ += emptyRecord_;
        file_.replace(starts_.back(), 4, word(file_.size()));
        starts_.pop_back();
        return *this;
    }

    FbxWriter& leaf(const std::string& name, const std::vector<std::string>& values) {
        return open(name, values).close(false);
    }

    [[nodiscard]] std::string file() const { return file_ + emptyRecord_; }
    static std::string word(std::size_t number) { return bytesOf(std::vector{static_cast<std::uint32_t>(number)}); }

private:
    std::string emptyRecord_ = std::string(13, '\0');
    std::string file_ = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + word(7400);
    std::vector<std::size_t> starts_;
};

/// A square of 100 cm, whose list of corners claims the given length.
std::string binaryFbx(std::uint32_t corners) {
    const auto id = [](std::int64_t number) { return "L" + bytesOf(std::vector{number}); };
    const auto text = [](const std::string& letters) { return "S" + FbxWriter::word(letters.size()) + letters; };
    const std::string vertices = bytesOf<double>({0, 0, 0, 0, 0, 100, 100, 0, 100, 100, 0, 0});
    FbxWriter out;
    out.open("FBXHeaderExtension").leaf("FBXVersion", {"I" + FbxWriter::word(7400)}).close();
    out.open("Objects").open("Geometry", {id(1), text("a"), text("Mesh")});
    out.leaf("Vertices", {"d" + bytesOf<std::uint32_t>({12, 0, 96}) + vertices});
    out.leaf("PolygonVertexIndex", {"i" + bytesOf<std::uint32_t>({corners, 0, 16, 0, 1, 2, ~3U})}).close();
    out.open("Model", {id(2), text("a"), text("Mesh")}).leaf("Version", {"I" + FbxWriter::word(232)}).close().close();
    out.open("Connections").leaf("C", {text("OO"), id(2), id(0)}).leaf("C", {text("OO"), id(1), id(2)}).close();
    return out.file();
}

TEST_F(MeshTest, ABinaryFbxIsCountedBeforeItIsLoaded) {
    const std::string fbx = binaryFbx(4);
    EXPECT_THAT(upwardAreas(read("a.fbx", fbx)), ElementsAre(0.5, 0.5));
    EXPECT_THAT([&] { read("a.fbx", binaryFbx(12000003)); }, refusesWith("a.fbx: it has more than the limit"));
    for (std::size_t length = 1; length < fbx.size(); ++length)
        EXPECT_THAT([&] { read("a.fbx", fbx.substr(0, length)); }, refusesWith("a.fbx: it ends too soon")) << length;
}

TEST_F(MeshTest, ABadMeshIsRefusedByNameAndCause) {
    scratch.write("short.bin", corners.substr(0, 20));
    std::string crowded = "f";
    for (std::uint64_t i = 0; i < kMaxMeshTriangles + 3; ++i) crowded += " 1";
    const std::string points = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";
    const std::vector<std::array<std::string, 3>> cases{
        {"a.glb", glb().substr(0, glb().size() - 1), "it ends too soon"},
        {"a.gltf", gltf("").substr(0, 90), "its JSON is damaged or cut short"},
        {"a.gltf", gltf(R"(, "uri": "short.bin")"), "it is damaged, cut short"},
        {"a.gltf", gltf("", "12000003"), "it has more than the limit of 4000000 triangles"},
        {"a.gltf", gltf("", "3", R"(, "extensionsUsed": ["EXT_mesh_gpu_instancing"])"), "it uses EXT_mesh_gpu"},
        {"a.fbx", "; FBX 7.4.0 project file\n PolygonVertexIndex: *12000003 {", "it has more than the limit"},
        {"a.obj", crowded, "it has more than the limit"},
        {"a.obj", points + "f 1 2 3\nf 1 2", "it ends too soon"},
        {"a.obj", points + "f 1 2 4\n", "it is damaged"},
        {"a.obj", points + "l 1 2\n", "it has no triangles"},
        {"a.obj", points + "v nan 0 0\nf 1 2 4\n", "one of its vertices is not finite"},
        {"a.obj", "", "it is empty"},
    };
    for (const auto& bad : cases) EXPECT_THAT([&] { read(bad[0], bad[1]); }, refusesWith(bad[0] + ": " + bad[2]));
}

}  // namespace
}  // namespace sward::test
