#include "host/stopwatch.hpp"
#include "queries.hpp"
#include "suite/bare_host.hpp"

namespace sward::app {
namespace {

struct Case {
    std::string name;
    std::string scene;
    std::vector<std::string> overrides;
    std::vector<std::string> methods{"auto"};
    VkExtent2D size = kFullHd;
    std::function<void(Scene&)> change;
};

void splitIntoSixteen(Scene& scene) {
    FieldDesc desc = scene.field.desc();
    Species one = desc.species.front();
    one.density /= 16;
    desc.species.assign(16, one);
    for (std::size_t i = 0; i < desc.species.size(); ++i) {
        desc.species[i].name = fmt::format("grass {}", i);
        desc.species[i].tipColor.r += 0.01f * static_cast<float>(i);
    }
    scene.field = Field(std::move(desc));
}

void makeGroundAMesh(Scene& scene) {
    FieldDesc desc = scene.field.desc();
    const Terrain& terrain = std::get<Terrain>(desc.ground);
    const Raster<float>& heights = terrain.heights;
    MeshGround ground;
    for (std::uint32_t i = 0; i < heights.samples.size(); ++i) {
        const std::uint32_t x = i % heights.columns;
        const std::uint32_t z = i / heights.columns;
        ground.mesh.positions.push_back({terrain.origin.x + x * terrain.spacing().x, heights.samples[i],
                                         terrain.origin.z + z * terrain.spacing().z});
        if (x == 0 || z == 0) continue;
        const std::uint32_t above = i - heights.columns;
        ground.mesh.indices.insert(ground.mesh.indices.end(), {above - 1, i - 1, i, above - 1, i, above});
    }
    desc.ground = std::move(ground);
    scene.field = Field(std::move(desc));
}

std::vector<Case> cases() {
    const std::vector<std::string> both{"baseline", "auto"};
    return {
        {"`meadow` at 1280×720", "meadow", {}, both, {1280, 720}},
        {"at 3840×2160", "meadow", {}, both, {3840, 2160}},
        {"from inside the grass", "meadow", {"camera.0.position=[0,0.15,40]"}, both},
        {"straight down from 3 m", "meadow", {"camera.0.position=[0,3,40]", "camera.0.look_at=[0,0,40]"}, both},
        {"through a 5° lens", "meadow", {"camera.0.fov=5", "camera.0.look_at=[0,0,0]"}, both},
        {"as 16 species", "meadow", {}, both, kFullHd, splitIntoSixteen},
        {"on a mesh", "meadow", {}, {"auto"}, kFullHd, makeGroundAMesh},
        {"with 1,000 balls rolling",
         "meadow",
         {"mover.0.path=[[0,0],[20,0]]", "mover.0.count=1000", "mover.0.spread=140"},
         both},
        {"`lawn`", "lawn"},
        {"2 m reeds", "lawn", {"species.0.preset=reeds"}},
        {"sparse tufts", "lawn", {"species.0.preset=savanna"}},
        {"`wheat`", "wheat"},
        {"`wheat` into 4× MSAA", "wheat", {}, {"auto-msaa"}},
        {"`valley`", "valley"},
        {"`streamed`", "streamed"},
        {"`banks`: patches, meshes and their shadows", "banks"},
        {"`woods`: a million placed plants, no shadows", "woods", {"sun.shadows=false"}},
    };
}

void printTiming(Suite& suite, const std::string& name, const Timing& timing) {
    suite.results[name] = {{"gpu_ms", timing.gpuMs}, {"cpu_ms", timing.recordMs}};
    fmt::print("| {} | {:.2f} | | {:.3f} | | | |\n", name, timing.gpuMs, timing.recordMs);
}

}  // namespace

void goWide(Suite& suite) {
    fmt::print(
        "\n| case | GPU ms | speed-up | CPU ms | loading, ms | M probes a second | M plants a second |\n"
        "| --- | --- | --- | --- | --- | --- | --- |\n");
    for (const Case& each : cases()) {
        Stopwatch watch;
        Scene scene = suite.load(each.scene, each.overrides);
        if (each.change) each.change(scene);
        const double loadMs = watch.lap();
        scene.cameras.resize(1);
        const BenchRow row = suite
                                 .time(each.name, scene,
                                       {.samples = {4}, .methods = each.methods, .frames = suite.frames / 3}, each.size)
                                 .back();
        const Point3& eye = scene.cameras.front().position;
        std::string queries = "| |";
        if (each.overrides.empty() && each.size.width == kFullHd.width) {
            const QueryRates rates = timeQueries(scene.field, {eye.x, eye.z});
            queries = fmt::format("{:.0f} | {:.1f} | {:.0f}", loadMs, rates.probesPerSecond / 1e6,
                                  rates.plantsPerSecond / 1e6);
        }
        fmt::print("| {} | {:.2f} | {} | {:.3f} | {} |\n", each.name, row.median.gpuMs,
                   row.speedUp ? fmt::format("{:.1f}", *row.speedUp) : "", row.median.recordMs, queries);
        static_cast<void>(std::fflush(stdout));
    }
    const Scene meadow = suite.load("meadow");
    printTiming(suite, "`meadow` in a bare C++ host", timeThroughCpp(suite, meadow));
    printTiming(suite, "in a bare C host", timeThroughC(suite, "meadow"));
    printTiming(suite, "in stereo", timeStereo(suite, meadow));
}

}  // namespace sward::app
