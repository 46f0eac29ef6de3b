// The manual's code is code that is built and run. Manual.cmake takes it from the pages.
#include <algorithm>
#include <cstdlib>

#include "support/files.hpp"
#include "support/host.hpp"

namespace sward::test {
namespace {

/// The bodies of a page's code blocks in one language.
std::vector<std::string> blocksIn(const std::string& page, const std::string& language) {
    const std::string text = contentsOf(sourceFile(page));
    const std::string opening = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
        at += opening.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    EXPECT_FALSE(blocks.empty()) << page;
    return blocks;
}

TEST(Manual, TheReadmesSnippetIsTheMinimalExamplesGrassInUnderThirtyLines) {
    const std::string snippet = blocksIn("README.md", "cpp").at(0);
    EXPECT_THAT(snippet, testing::HasSubstr("view.draw"));
    EXPECT_LT(std::ranges::count(snippet, '\n'), 30);
    EXPECT_THAT(contentsOf(sourceFile("examples/minimal.cpp")), testing::HasSubstr(snippet));
}

TEST(Manual, ItsScenesLoad) {
    Scratch scratch;
    scratch.write("trees.csv", blocksIn("docs/meshes.md", "csv").at(0));
    scratch.write("any.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const std::vector<std::string> blocks = blocksIn("docs/meshes.md", "toml");
    const auto load = [&](std::size_t block, const std::string& setting) {
        return loadScene(scratch.write("scene.toml", blocks.at(block)), std::array{setting}).field;
    };
    EXPECT_EQ(load(0, "species.0.mesh=any.obj").desc().models.size(), 1);
    EXPECT_TRUE(load(1, "placed.kind.0.mesh=any.obj").findPlaced(PlacedId{1}));
}

TEST(Manual, ItsStreamingAndQueriesRun) {
    struct {
        [[nodiscard]] std::shared_ptr<const Tile> find(GridIndex /*index*/) const { return tile; }
        std::shared_ptr<const Tile> tile =
            std::make_shared<Tile>(Tile{{129, 129, std::vector<float>(std::size_t{129} * 129)}});
    } const streamer;
    const auto regionOf = [](GridIndex /*index*/) { return Region{{0, 0}, {128, 128}}; };
    const GridIndex arrived{};
#include "manual/worlds_0.cpp.inc"

    const auto [x, y, z] = Point3{5, 1, 5};
    const Region region{{0, 0}, {1, 1}};
    const Sky sky;
    const double seconds = 1;
#include "manual/worlds_1.cpp.inc"
    EXPECT_GT(here.density, 100);
    EXPECT_EQ(indoors.ground, 0);
    EXPECT_GT(std::hypot(wind.x, wind.z), 0);
}

TEST(Manual, ItsBodiesPressAndItsMowerCuts) {
    Field field(flatField(20));
    const auto [ball, ankle, shoulder] = std::array<Point3, 3>{{{2, 0.4, 2}, {5, 0.2, 5}, {5, 1.5, 5}}};
    const auto [mowerWas, mowerIs] = std::array<Point2, 2>{{{10, 10}, {12, 10}}};
    const double time = 0;
#include "manual/interaction_0.cpp.inc"
    EXPECT_GT(field.probe({2, 2}).pressed, 0.5);
    EXPECT_LT(field.probe({11, 10}).height, 0.07);
}

using ManualTest = GpuTest;

TEST_F(ManualTest, ItsDeviceAndFrameRun) {
    VkInstance instance = context.deviceDesc().instance;
    VkPhysicalDevice physicalDevice = context.deviceDesc().physicalDevice;
    VkPhysicalDeviceFeatures features{};
    VkPhysicalDeviceVulkan12Features features12{};
#include "manual/integration_0.cpp.inc"
    EXPECT_EQ(enabled.int64Atomics, context.deviceDesc().enabled.int64Atomics);

    const Field field(mixedField());
    const HostPass pass(context, {});
    Renderer grass(context.deviceDesc(), field, kDraft);
    View grassView(grass, {.target = pass.target()});
    context.run([&](const gpu::Commands& recording) {
        // It adds the pass, which the snippet leaves to the host.
        struct {
            void prepare(VkCommandBuffer buffer, const ViewFrame& frame) const { real.prepare(buffer, frame); }
            void draw(VkCommandBuffer buffer) const {
                host.record(recorder, [&] { real.draw(buffer); });
            }
            View& real;
            const HostPass& host;
            const gpu::Commands& recorder;
        } const view{grassView, pass, recording};
        Renderer& renderer = grass;
        VkCommandBuffer commands = recording.get();
        const Viewer viewer{kAcrossMixed.position};
        const Matrix4 clipFromWorld = toMatrix(clipFromField(kAcrossMixed, HostPassDesc{}.size));
        const double seconds = 0;
#include "manual/integration_1.cpp.inc"
        EXPECT_EQ(id, FrameId{1});
    });
    EXPECT_GT(meanAlpha(pass.pixels()), 0.2);
}

}  // namespace
}  // namespace sward::test
