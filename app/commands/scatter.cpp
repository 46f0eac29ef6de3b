#include <fmt/compile.h>

#include "commands/commands.hpp"
#include "output.hpp"
#include "sward/error.hpp"
#include "sward/gpu_scatter.hpp"

namespace sward::app {
namespace {

/// Quoted as RFC 4180 asks. A name that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvField(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

/// Rounds down to 0.1 mm, so that no root is printed on the far edge of its region.
double floored(double metres) {
    return std::floor(metres * 1e4) / 1e4;
}

/// More would fill a disk, or take hours to find nothing.
void checkAmount(const Field& field, const Region& region) {
    constexpr double kMostSquareMetres = 1e9;
    constexpr double kMostPlants = 1e10;
    const Region ground = field.bounds();
    const double area = std::max(std::min(region.max.x, ground.max.x) - std::max(region.min.x, ground.min.x), 0.0) *
                        std::max(std::min(region.max.z, ground.max.z) - std::max(region.min.z, ground.min.z), 0.0);
    double plants = 0;
    for (const Species& species : field.desc().species) plants += area * species.density;
    if (area <= kMostSquareMetres && plants <= kMostPlants) return;
    throw Error(
        ErrorKind::kBadInput,
        fmt::format("--region has {:.3g} square metres of ground and room for {:.3g} plants, and the limits are "
                    "{:.0e} and {:.0e}: export it in parts",
                    area, plants, kMostSquareMetres, kMostPlants));
}

void scatterOnGpu(const ScatterOptions& options, const Field& field, const PlantSink& sink) {
    const Context context(options.context);
    for (GpuScatter scatter(context.deviceDesc(), field, options.region); !scatter.done(); scatter.collect(sink)) {
        context.run([&](const gpu::Commands& commands) { scatter.record(commands.get()); });
    }
}

}  // namespace

void scatter(const ScatterOptions& options) {
    const Scene scene = options.scene.load();
    checkAmount(scene.field, options.region);
    std::vector<std::string> names;
    for (const Species& species : scene.field.desc().species) names.push_back(csvField(species.name));

    OutputFile file(options.output);
    file.write("species,x,y,z,height,width,yaw\n");
    fmt::memory_buffer rows;
    const PlantSink sink = [&](std::span<const Plant> plants) {
        rows.clear();
        for (const Plant& p : plants) {
            fmt::format_to(fmt::appender(rows), FMT_COMPILE("{},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f}\n"),
                           names[p.species], floored(p.root.x), p.root.y, floored(p.root.z), p.height, p.width, p.yaw);
        }
        file.write({rows.data(), rows.size()});
    };
    if (options.gpu) {
        scatterOnGpu(options, scene.field, sink);
    } else {
        scene.field.scatter(options.region, sink);
    }
    file.commit();
}

}  // namespace sward::app
