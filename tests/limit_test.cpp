// Files that are far too large, too deep or full of nonsense are refused by name.
#include <filesystem>

#include "support/fields.hpp"
#include "support/files.hpp"
#include "sward/scene.hpp"

namespace sward::test {
namespace {

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

class LimitTest : public testing::Test {
protected:
    void expectRefused(const std::string& name, const std::string& contents, const std::string& cause) {
        EXPECT_THAT([&] { loadScene(scratch.write(name, contents)); }, refusesWith(cause)) << name;
    }

    /// It is sparse, and so takes no room.
    std::filesystem::path hugeFile(const std::string& name) {
        std::filesystem::path file = scratch.write(name, "");
        std::filesystem::resize_file(file, std::uintmax_t{3} << 30U);
        return file;
    }

    Scratch scratch;
};

TEST_F(LimitTest, AHugeFileOfEachKindIsRefusedByItsSize) {
    for (const char* name : {"huge.toml", "huge.asc", "huge.obj"})
        EXPECT_THAT([&] { loadScene(hugeFile(name)); }, refusesWith("larger than the limit of")) << name;
    hugeFile("huge.bin");
    expectRefused("a.toml", "marks.file = 'huge.bin'", "512 MiB for saved marks");
    expectRefused("b.toml", "placed.file = 'huge.bin'\n[[placed.kind]]\nshape = 'stone'", "1024 MiB for placed plants");
    expectRefused("c.toml", repeated("[[layer]]\nfill = 1\nresolution = [8192, 8192]\n", 200), "the number of layers");
}

TEST_F(LimitTest, DeepNestingOverflowsNoStack) {
    expectRefused("a.toml", "a" + repeated(".a", 200000) + " = 1", "nested deeper");
    expectRefused("b.toml", "[a" + repeated(R"(."\",#")", 200000) + "]", "nested deeper");
    expectRefused("c.toml", "a = " + repeated("[", 200000), "nested");
    expectRefused("a.gltf", R"({"x":)" + repeated("[", 200000) + repeated("]", 200000) + "}", "nested deeper");
    expectRefused("b.gltf", R"({"nodes":[{"children":[1]},{"children":[0]}]})", "nested deeper");
    expectRefused("a.fbx", "; FBX 7.4.0 project file\n" + repeated("A: {\n", 200000), "nested deeper");

    const std::string dots = repeated("a.", 100);
    const std::string text = "# " + dots + "\n[[species]]\nname = '" + dots + "'";
    EXPECT_EQ(loadScene(scratch.write("d.toml", text)).field.desc().species.front().name, dots);
}

TEST_F(LimitTest, NanOrInfinityInPlaceOfAnyNumberIsRefused) {
    const std::string scene = contentsOf(sourceFile("tests/formats/scene_1.toml"));
    std::size_t numbers = 0;
    for (std::size_t at = 0; (at = scene.find_first_of("-0123456789", at)) != std::string::npos; ++numbers) {
        const std::size_t end = scene.find_first_not_of("-.0123456789", at);
        const std::size_t line = scene.rfind('\n', at) + 1;
        const std::string key = scene.substr(line, scene.find(' ', line) - line);
        for (const char* word : {"nan", "inf", "-inf"})
            expectRefused("a.toml", std::string(scene).replace(at, end - at, word), key);
        at = end;
    }
    EXPECT_GT(numbers, 90);
}

}  // namespace
}  // namespace sward::test
