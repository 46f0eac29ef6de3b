// The `sward` program, run as its users run it.
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "io/raster/raster_file.hpp"
#include "support/files.hpp"

namespace sward::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class ProgramTest : public testing::Test {
protected:
    ProgramTest() {
        scratch.write("s.toml", "[terrain]\nsize = [12, 9]\n[[species]]\nname = 'rye, \"tall\"'\ndensity = 50\n");
    }

    /// Returns the exit status.
    int run(const std::string& arguments, const std::string& environment = "") {
        const std::string line = "cd '" + scratch.path().string() + "' && " + environment + " '" SWARD_PROGRAM "' " +
                                 arguments + " >stdout 2>stderr";
        const int status = std::system(line.c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] std::string read(const std::string& name) const { return contentsOf(scratch.path() / name); }

    void expectOneMessage(const std::string& text) const {
        const std::string message = read("stderr");
        EXPECT_THAT(message, HasSubstr(text));
        EXPECT_EQ(std::ranges::count(message, '\n'), 1) << message;
    }

    Scratch scratch;
};

TEST_F(ProgramTest, AnExportThatWouldFillADiskIsRefused) {
    EXPECT_EQ(run("scatter s.toml --set 'terrain.size=[1e6,1e6]' --region 0,0,2e4,2e4 -o a.csv"), 2);
    expectOneMessage("room for 2e+10 plants");
    EXPECT_EQ(run("scatter s.toml --region -1e8,-1e8,1e8,1e8 -o a.csv"), 0);
}

TEST_F(ProgramTest, AWriteThatFailsOrIsKilledLeavesTheOldFileWhole) {
    const std::string scatter = "scatter s.toml --region 0,0,12,9 -o ";
    scratch.write("out/old.csv", "old");
    // A limit on a file's size acts as a full disk, or kills the program unless that signal is ignored.
    EXPECT_EQ(run(scatter + "out/old.csv", "trap '' XFSZ && ulimit -f 8 &&"), 1);
    expectOneMessage("cannot write");
    EXPECT_EQ(run(scatter + "out/new.csv", "trap '' XFSZ && ulimit -f 8 &&"), 1);
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch.path() / "out")), 1);
    EXPECT_NE(run(scatter + "out/old.csv", "ulimit -c 0 && ulimit -f 8 &&"), 0);
    EXPECT_EQ(read("out/old.csv"), "old");

    // Not even root can write in this folder.
    EXPECT_EQ(run(scatter + "/proc/new.csv"), 2);
    expectOneMessage("cannot write /proc/new.csv");
}

TEST_F(ProgramTest, RenderWritesAPictureAndItsStats) {
    ASSERT_EQ(
        run("render s.toml -o a.png --size 64x40 --samples 1 --raster hardware --cache off --stats a.json --validate"),
        0)
        << read("stderr");
    EXPECT_EQ(readRaster(scratch.path() / "a.png").pixels(), 64 * 40);
    const json stats = json::parse(read("a.json"));
    EXPECT_GT(stats["blades_drawn"], 10);
    EXPECT_EQ(stats["blades_hardware"], stats["blades_drawn"]);
    EXPECT_EQ(stats["blades_compute"], 0);
    EXPECT_EQ(stats["cache_bytes"], 0);
    EXPECT_EQ(stats["samples"], 1);

    ASSERT_EQ(run("render s.toml -o a.png --size 64x40 --reference --stats a.json --validate"), 0) << read("stderr");
    EXPECT_EQ(json::parse(read("a.json"))["samples"], 36);
}

TEST_F(ProgramTest, AFrameOfASequenceEqualsTheStillAtItsTime) {
    ASSERT_EQ(run("render s.toml -o f.png --size 64x40 --frames 1:2 --fps 4"), 0) << read("stderr");
    ASSERT_EQ(run("render s.toml -o still.png --size 64x40 --time 0.5"), 0);
    EXPECT_EQ(read("f_0002.png"), read("still.png"));
    EXPECT_NE(read("f_0001.png"), read("still.png"));
}

TEST_F(ProgramTest, AnyRangeOfFramesWithMoversEqualsThatOfTheWholeRun) {
    scratch.write(
        "m.toml",
        "[terrain]\nsize = [12, 9]\n[[species]]\ndensity = 150\n[[mover]]\npath = [[2, 3], [9, 4]]\nspeed = 9\n"
        "[[mover]]\nshape = 'box'\npath = [[9, 2], [2, 2]]\nspeed = 7\ncut = 0.05\nwash = 1\n"
        "[[camera]]\nposition = [6, 4, 9]\nlook_at = [6, 0, 3]\n");
    const std::string render = "render m.toml --size 64x40 --fps 7 --speed 2 --validate ";
    ASSERT_EQ(run(render + "-o whole.exr --frames 0:4"), 0) << read("stderr");
    ASSERT_EQ(run(render + "-o part.exr --frames 3:4"), 0) << read("stderr");
    EXPECT_EQ(read("part_0003.exr"), read("whole_0003.exr"));
    EXPECT_EQ(read("part_0004.exr"), read("whole_0004.exr"));
    EXPECT_NE(read("whole_0003.exr"), read("whole_0004.exr"));

    ASSERT_EQ(run("probe m.toml --at 6,2 --time 0.1"), 0);
    EXPECT_GT(json::parse(read("stdout"))["height"], 0.2);
    ASSERT_EQ(run("probe m.toml --at 6,2 --time 2"), 0);
    EXPECT_LT(json::parse(read("stdout"))["height"], 0.051);
}

TEST_F(ProgramTest, AnExrHasDepthNormalsMotionAndSpecies) {
    scratch.write(
        "e.toml",
        "[[species]]\ndensity = 0\n[[species]]\ndensity = 10\nheight = 0.3\nwidth = 0.05\n[wind]\nstrength = 0\n"
        "[[camera]]\nposition = [50, 4, 50]\nlook_at = [50, 0, 50]\nfov = 90\n");
    ASSERT_EQ(run("render e.toml -o a.exr --size 48x48 --speed 3 --fps 6 --msaa --validate"), 0) << read("stderr");
    const auto channel = [&](const char* name) {
        return std::get<std::vector<float>>(readRaster(scratch.path() / "a.exr", {.channel = name}).values);
    };
    const std::vector<float> species = channel("species");
    const std::vector<float> depth = channel("Z");
    const std::vector<float> up = channel("N.Y");
    const std::vector<float> motion = channel("motion.X");
    ASSERT_EQ(species.size(), 48 * 48);
    EXPECT_THAT(std::ranges::count(species, 1.0f), testing::AllOf(testing::Gt(50), testing::Lt(1000)));
    for (std::size_t i = 0; i < species.size(); ++i) {
        const bool isPlant = species[i] == 1;
        ASSERT_EQ(isPlant ? -1 : species[i], -1);
        ASSERT_NEAR(depth[i], isPlant ? 3.85 : 4, isPlant ? 0.16 : 0.001);
        ASSERT_NEAR(up[i], 1, isPlant ? 2 : 0.001);
        // The camera has gone 0.5 m to the right, and has a focal length of 24 pixels.
        ASSERT_NEAR(motion[i], 12 / depth[i], 0.1);
    }
}

TEST_F(ProgramTest, ScatterWritesTheSameCsvFromCpuAndGpu) {
    ASSERT_EQ(run("scatter s.toml --region -4,-4,8,8 -o cpu.csv"), 0) << read("stderr");
    ASSERT_EQ(run("scatter s.toml --region=-4,-4,8,8 --gpu --validate -o gpu.csv"), 0) << read("stderr");
    const std::string csv = read("cpu.csv");
    EXPECT_EQ(read("gpu.csv"), csv);
    EXPECT_EQ(std::ranges::count(csv, '\n'), 1 + 64 * 50);
    EXPECT_THAT(csv.substr(0, 120), testing::ContainsRegex(R"(^species,x,y,z,height,width,yaw
"rye, ""tall"""(,[0-9]+\.[0-9]{4}){6}
)"));
    ASSERT_EQ(run("scatter s.toml --set 'species.0.name==1+1' --region 0,0,1,1 -o cpu.csv"), 0);
    EXPECT_THAT(read("cpu.csv"), HasSubstr("\n'=1+1,"));
}

TEST_F(ProgramTest, InfoDescribesTheSceneWithNoDriver) {
    ASSERT_EQ(run("info --set species.0.density=0.3 s.toml", "VK_ICD_FILENAMES=absent.json"), 0) << read("stderr");
    const json info = json::parse(read("stdout"));
    EXPECT_EQ(info["terrain"]["size"], json({12, 9}));
    EXPECT_EQ(info["terrain"]["samples"], json({2, 2}));
    EXPECT_EQ(info["terrain"]["height"], json({0, 0}));
    EXPECT_EQ(info["species"][0]["name"], "rye, \"tall\"");
    EXPECT_EQ(info["species"][0]["density"], 0.3);
}

TEST_F(ProgramTest, InitWritesASceneThatGivesTheTerrainFilesOwnField) {
    scratch.write("l'été/a b.ASC", "ncols 3\nnrows 2\ncellsize 1.1\n7 7.5 8\n7 7 7.25\n");
    scratch.write("wide.r16", "aAbBcCdDeEfF");
    scratch.write("scenes/keep", "");
    const auto fieldOf = [&](const std::string& scene) {
        EXPECT_EQ(run("scatter " + scene + " --region 0,0,9,9 -o a.csv"), 0) << read("stderr");
        return read("a.csv");
    };
    const std::string grid = "\"l'été/a b.ASC\"";
    ASSERT_EQ(run("init " + grid), 0) << read("stderr");
    EXPECT_THAT(read("l'été/a b.toml"), HasSubstr("3 by 2 samples over 2.2 by 1.1 m, with heights from 7 to 8 m"));
    ASSERT_EQ(run("init " + grid + " -o scenes/b.toml"), 0) << read("stderr");
    EXPECT_THAT(read("scenes/b.toml"), HasSubstr("heightmap = \"../l'été/a b.ASC\""));
    EXPECT_GT(fieldOf(grid).size(), 10000);
    EXPECT_EQ(fieldOf("\"l'été/a b.toml\""), fieldOf(grid));
    EXPECT_EQ(fieldOf("scenes/b.toml"), fieldOf(grid));

    const std::string raw = "wide.r16 --set 'terrain.samples=[3, 2]'";
    ASSERT_EQ(run("init " + raw), 0) << read("stderr");
    EXPECT_EQ(fieldOf("wide.toml"), fieldOf(raw));

    scratch.write("level.obj", "v 0 1 0\nv 0 1 3\nv 2 4 0\nf 1 2 3\n");
    ASSERT_EQ(run("init level.obj"), 0) << read("stderr");
    EXPECT_THAT(read("level.toml"), HasSubstr("2 by 3 m, with heights from 1 to 4 m.\nmesh = \"level.obj\""));
}

TEST_F(ProgramTest, InitReplacesNothingUnlessForced) {
    const std::string before = read("s.toml");
    EXPECT_EQ(run("init s.toml"), 2);
    expectOneMessage("s.toml: it exists; --force replaces it");
    EXPECT_EQ(run("init absent.png -o s.toml --force"), 2);
    EXPECT_EQ(read("s.toml"), before);
    scratch.write("a.r16", "aAbBcCdD");
    EXPECT_EQ(run("init a.r16 -o a.r16 --force"), 2);
    EXPECT_EQ(read("a.r16"), "aAbBcCdD");
    ASSERT_EQ(run("init s.toml --force"), 0) << read("stderr");
    ASSERT_EQ(run("info s.toml"), 0) << read("stderr");
    EXPECT_EQ(json::parse(read("stdout"))["terrain"]["height"], json({0, 7}));
}

TEST_F(ProgramTest, ProbeSaysWhatGrowsAtAPointWithNoDriver) {
    ASSERT_EQ(run("probe s.toml --at 3,4.5 --set species.0.height=0.25", "VK_ICD_FILENAMES=absent.json"), 0)
        << read("stderr");
    json probe = json::parse(read("stdout"));
    EXPECT_EQ(probe["ground"], 0);
    EXPECT_EQ(probe["density"], 50);
    EXPECT_EQ(probe["height"], 0.25);
    ASSERT_EQ(run("probe s.toml --at -3,-4.5"), 0) << read("stderr");
    probe = json::parse(read("stdout"));
    EXPECT_EQ(probe["ground"], nullptr);
    EXPECT_EQ(probe["density"], 0);
}

TEST_F(ProgramTest, BenchReportsEveryMethod) {
    ASSERT_EQ(run("bench s.toml --size 64x40 --samples 4 --frames 1 --quality --json b.json --validate"), 0)
        << read("stderr");
    const json bench = json::parse(read("b.json"));
    EXPECT_EQ(bench["size"], json({64, 40}));
    std::vector<std::string> methods;
    for (const json& row : bench["rows"]) {
        methods.push_back(row["method"]);
        for (const char* key :
             {"samples", "gpu_ms", "wall_ms", "cpu_ms", "blades_drawn", "gpu_bytes", "rmse", "block_rmse", "flicker"}) {
            EXPECT_GT(row.at(key), 0) << key;
        }
    }
    EXPECT_THAT(methods, testing::ElementsAre("baseline", "auto", "compute", "hardware", "auto-msaa", "auto-images"));
    EXPECT_NEAR(bench["rows"].back()["rmse"], bench["rows"][1]["rmse"], 0.01);
}

TEST_F(ProgramTest, BadInputGivesOneMessageAndStatus2) {
    scratch.write("bad.toml", "seed = 1\n[terrain\n");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"render absent.toml -o a.png", "absent.toml: cannot open it"},
        {"info bad.toml", "bad.toml: line 2"},
        {"info s.toml --set species.0.densty=4", "did you mean \"density\""},
        {"render s.toml -o a.png --camera top", "\"top\" is not in the scene"},
        {"render s.toml -o a.png --size 0x10", "--size"},
        {"render s.toml -o a.png --size 640", "--size"},
        {"render s.toml -o a.png --samples 2", "--samples"},
        {"render s.toml -o a.png --time nan", "--time"},
        {"render s.toml -o a.png --size 8x8 --frames 5:2", "--frames"},
        {"render s.toml -o absent/a.png --size 8x8", "cannot write absent/a.png"},
        {"render s.toml -o a.jpg", "must end in .png"},
        {"probe s.toml --at 1", "--at"},
        {"scatter s.toml -o a.csv --region 0,0,5", "--region"},
        {"scatter s.toml -o a.csv --region 5,0,0,5", "region must give its least"},
        {"paint s.toml", "\"paint\" is not a command"},
    };
    for (const auto& [arguments, message] : cases) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        expectOneMessage(message);
    }
}

TEST_F(ProgramTest, AMissingDriverGivesOneMessageAndLeavesOldFilesAlone) {
    scratch.write("a.csv", "old");
    for (const char* arguments : {"render s.toml -o a.png", "scatter s.toml --region 0,0,1,1 --gpu -o a.csv"}) {
        EXPECT_EQ(run(arguments, "VK_ICD_FILENAMES=absent.json VK_DRIVER_FILES=absent.json"), 1);
        expectOneMessage("no Vulkan 1.3 driver was found");
    }
    EXPECT_EQ(read("a.csv"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 4);
}

}  // namespace
}  // namespace sward::test
