#include <fmt/format.h>

#include "benchmark.hpp"
#include "commands/commands.hpp"
#include "commands/json.hpp"
#include "output.hpp"
#include "queries.hpp"

namespace sward::app {
namespace {

void printHeader(const BenchOptions& options, const FieldDesc& field) {
    fmt::print("{:<10} {:<10} {:>7} {:>9} {:>8} {:>9} {:>9} {:>7} {:>10} {:>7}", "camera", "method", "samples",
               "gpu ms", "speed-up", "frame ms", "wall ms", "cpu ms", "blades", "gpu MB");
    if (!field.models.empty()) fmt::print(" {:>10} {:>9}", "triangles", "upload kB");
    if (options.quality) fmt::print(" {:>6} {:>6} {:>7}", "rmse", "block", "flicker");
    fmt::print("\n");
}

void printRow(const std::string& camera, const BenchRow& row, const FieldDesc& field) {
    fmt::print("{:<10} {:<10} {:>7} {:>9.3f} {:>8} {:>9.3f} {:>9.3f} {:>7.3f} {:>10} {:>7.1f}", camera, row.method,
               row.samples, row.median.gpuMs, row.speedUp ? fmt::format("{:.1f}x", *row.speedUp) : "-", row.frameMs,
               row.median.wallMs, row.median.recordMs, row.bladesDrawn, static_cast<double>(row.deviceBytes) / 1e6);
    if (!field.models.empty())
        fmt::print(" {:>10} {:>9.1f}", row.trianglesDrawn, static_cast<double>(row.uploadBytes) / 1e3);
    if (row.error) fmt::print(" {:>6.2f} {:>6.2f} {:>7.2f}", row.error->rmse, row.error->blockRmse, row.error->flicker);
    fmt::print("\n");
}

Json rowJson(const std::string& camera, const BenchRow& row) {
    Json json{{"camera", camera},
              {"method", row.method},
              {"samples", row.samples},
              {"gpu_ms", row.median.gpuMs},
              {"wall_ms", row.median.wallMs},
              {"cpu_ms", row.median.recordMs},
              {"frame_ms", row.frameMs},
              {"worst_gpu_ms", row.worst.gpuMs},
              {"worst_cpu_ms", row.worst.recordMs},
              {"blades_drawn", row.bladesDrawn},
              {"triangles_drawn", row.trianglesDrawn},
              {"gpu_bytes", row.deviceBytes}};
    if (row.library) {
        json["pass_ms"] = passesJson(row.library->renderer, row.library->passes);
        json["pass_ms"]["shadow"] = row.library->shadowMs;
        json["script_ms"] = row.scriptMs;
        json["meshes_drawn"] = row.library->meshesDrawn;
        json["placed_resident"] = row.library->renderer.placedResident;
        json["upload_bytes"] = row.uploadBytes;
        json["screen_bytes"] = row.library->screenBytes;
    }
    if (row.error)
        json.update({{"rmse", row.error->rmse}, {"block_rmse", row.error->blockRmse}, {"flicker", row.error->flicker}});
    return json;
}

}  // namespace

void bench(const BenchOptions& options) {
    Scene scene = options.scene.load();
    const std::vector<SceneCamera> cameras =
        options.camera.empty() ? scene.cameras : std::vector{findCamera(scene, options.camera)};
    std::optional<OutputFile> file;
    if (!options.json.empty()) file.emplace(options.json);
    const Context context(options.context);
    const VkPhysicalDeviceProperties& device = context.device().properties();
    const BenchDesc desc{.samples = options.samples,
                         .methods = options.methods,
                         .frames = options.frames.value_or(context.isCpu() ? 3 : 150),
                         .speed = options.speed,
                         .renderer = options.cache ? RendererDesc{} : RendererDesc{.cacheBytes = 0},
                         .color = options.halfFloat ? TargetColor::kHalfFloat : TargetColor::kSrgb8,
                         .shown = options.shown,
                         .quality = options.quality};

    fmt::print("{}, {}x{}, median of {} frames\n", device.deviceName, options.size.width, options.size.height,
               desc.frames);
    printHeader(options, scene.field.desc());
    Json json{{"device", device.deviceName},
              {"size", {options.size.width, options.size.height}},
              {"frames", desc.frames},
              {"rows", Json::array()}};
    for (const SceneCamera& camera : cameras) {
        for (const BenchRow& row : runBenchmark(context, scene, {camera, options.size, options.time}, desc)) {
            printRow(camera.name, row, scene.field.desc());
            json["rows"].push_back(rowJson(camera.name, row));
        }
    }
    const QueryRates rates = timeQueries(scene.field, {cameras.front().position.x, cameras.front().position.z});
    fmt::print("On one core: {:.1f} million point queries, or {:.1f} million scattered plants, a second\n",
               rates.probesPerSecond / 1e6, rates.plantsPerSecond / 1e6);
    json.update({{"probes_per_second", rates.probesPerSecond}, {"plants_per_second", rates.plantsPerSecond}});
    if (!file) return;
    file->write(textOf(json));
    file->commit();
}

}  // namespace sward::app
