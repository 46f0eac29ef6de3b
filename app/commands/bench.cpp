#include <fmt/format.h>

#include "commands/commands.hpp"
#include "output.hpp"
#include "queries.hpp"
#include "report.hpp"

namespace sward::app {
namespace {

double millions(std::uint64_t count) {
    return static_cast<double>(count) / 1e6;
}

void printHeader(const BenchOptions& options, const FieldDesc& field) {
    fmt::print("{:<10} {:<10} {:>7} {:>9} {:>8} {:>9} {:>9} {:>7} {:>10} {:>7}", "camera", "method", "samples",
               "gpu ms", "speed-up", "frame ms", "wall ms", "cpu ms", "blades", "gpu MB");
    fmt::print(" {:>7} {:>9} {:>8} {:>8}", "M tris", "M covered", "M shaded", "MB moved");
    if (!field.models.empty()) fmt::print(" {:>9}", "upload kB");
    if (options.jump != 0) fmt::print(" {:>8} {:>8}", "jump ms", "worst ms");
    if (options.quality) fmt::print(" {:>6} {:>6} {:>7}", "rmse", "block", "flicker");
    fmt::print("\n");
}

void printRow(const BenchRow& row, const FieldDesc& field) {
    fmt::print("{:<10} {:<10} {:>7} {:>9.3f} {:>8} {:>9.3f} {:>9.3f} {:>7.3f} {:>10} {:>7.1f}", row.camera, row.method,
               row.samples, row.median.gpuMs, row.speedUp ? fmt::format("{:.1f}x", *row.speedUp) : "-", row.frameMs,
               row.median.wallMs, row.median.recordMs, row.bladesDrawn, millions(row.deviceBytes));
    const Workload work = row.workload.value_or(Workload{});
    fmt::print(" {:>7.2f} {:>9.1f} {:>8.1f} {:>8.0f}", millions(work.triangles), millions(work.samplesCovered),
               millions(work.samplesShaded), millions(work.bytesMoved));
    if (!field.models.empty()) fmt::print(" {:>9.1f}", 1000 * millions(row.uploadBytes));
    if (row.jump) fmt::print(" {:>8.3f} {:>8.3f}", row.jump->gpuMs, row.worst.gpuMs);
    if (row.error) fmt::print(" {:>6.2f} {:>6.2f} {:>7.2f}", row.error->rmse, row.error->blockRmse, row.error->flicker);
    fmt::print("\n");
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
                         .jump = options.jump,
                         .renderer = options.cache ? RendererDesc{} : RendererDesc{.cacheBytes = 0},
                         .color = options.halfFloat ? TargetColor::kHalfFloat : TargetColor::kSrgb8,
                         .shown = options.shown,
                         .census = Census::kOn,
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
            printRow(row, scene.field.desc());
            json["rows"].push_back(jsonOf(row));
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
