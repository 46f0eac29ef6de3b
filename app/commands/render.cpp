#include <fmt/format.h>

#include <regex>

#include "commands/commands.hpp"
#include "commands/json.hpp"
#include "host/reference.hpp"
#include "output.hpp"
#include "sward/error.hpp"

namespace sward::app {
namespace {

/// A run of `#` or a `%04d` in the name stands for the frame. With neither, the frame goes before the extension.
std::filesystem::path framePath(std::filesystem::path pattern, std::uint32_t frame) {
    const std::string name = pattern.filename().string();
    std::smatch match;
    if (!std::regex_search(name, match, std::regex("#+|%0?([0-9]?)d"))) {
        return pattern.replace_filename(
            fmt::format("{}_{:04}{}", pattern.stem().string(), frame, pattern.extension().string()));
    }
    const auto digits = match[1].matched ? std::stol("0" + match.str(1)) : match.length();
    return pattern.replace_filename(
        fmt::format("{}{:0{}}{}", match.prefix().str(), frame, digits, match.suffix().str()));
}

Json statsJson(const Context& context, std::uint32_t samples, const RendererStats& renderer, const ViewStats& view) {
    return {{"device", context.device().properties().deviceName},
            {"samples", samples},
            {"blades_drawn", view.bladesDrawn()},
            {"blades_compute", view.bladesCompute},
            {"blades_hardware", view.bladesHardware},
            {"blades_considered", view.bladesConsidered},
            {"blades_refused", view.bladesRefused},
            {"blades_resident", renderer.bladesResident},
            {"blades_scattered", renderer.bladesScattered},
            {"blades_dropped", renderer.bladesDropped},
            {"blades_uncached", renderer.bladesUncached},
            {"cells_resident", renderer.cellsResident},
            {"cells_scattered", renderer.cellsScattered},
            {"cells_dropped", renderer.cellsDropped},
            {"cells_considered", view.cellsConsidered},
            {"cells_drawn", view.cellsDrawn},
            {"meshes_considered", view.meshesConsidered},
            {"meshes_refused", view.meshesRefused},
            {"tufts_drawn", view.tuftsDrawn},
            {"scattered_drawn", view.scatteredDrawn},
            {"placed_drawn", view.placedDrawn},
            {"triangles_drawn", view.trianglesDrawn},
            {"patches_resident", renderer.patchesResident},
            {"patches_skipped", renderer.patchesSkipped},
            {"placed_resident", renderer.placedResident},
            {"placed_uploaded", renderer.placedUploaded},
            {"upload_bytes", renderer.uploadBytes},
            {"draws", view.draws},
            {"cache_bytes", renderer.cacheBytes},
            {"gpu_bytes", renderer.deviceBytes + view.deviceBytes},
            {"gpu_ms", passesJson(renderer, view.gpuMs)}};
}

void writePictures(const RenderOptions& options, const Shot& start, const std::function<Picture(const Shot&)>& take) {
    const FrameRange frames = options.frames.value_or(FrameRange{});
    for (std::uint64_t frame = frames.first; frame <= frames.last; ++frame) {
        OutputFile file(options.frames ? framePath(options.output, static_cast<std::uint32_t>(frame)) : options.output);
        file.write(encodePng(take(start.after(static_cast<double>(frame) / options.fps, options.speed))));
        file.commit();
    }
}

Json renderReference(const RenderOptions& options, const Context& context, const Scene& scene, const Shot& start) {
    Reference reference(context, scene, options.size, options.rasteriser, options.shown);
    writePictures(options, start, [&](const Shot& shot) { return reference.render(shot); });
    Json stats = statsJson(context, Reference::kSamples, {}, reference.stats());
    stats["range"] = kJudgedRange;
    return stats;
}

Json renderFast(const RenderOptions& options, const Context& context, const Scene& scene, const Shot& start) {
    Stage stage(context, scene,
                {.size = options.size,
                 .sampling = options.sampling,
                 .renderer = options.cache ? RendererDesc{} : RendererDesc{.cacheBytes = 0}});
    stage.frame.shown = options.shown;
    SwardGrass grass(stage.renderer, stage.viewDesc(options.rasteriser));
    writePictures(options, start, [&](const Shot& shot) { return stage.render(shot, grass); });
    const ViewStats view = grass.view.stats();
    if (view.bladesRefused > 0) {
        fmt::print(stderr, "sward: {} blades over the view's budget were replaced by fewer, wider ones\n",
                   view.bladesRefused);
    }
    if (view.meshesRefused > 0)
        fmt::print(stderr, "sward: {} meshes over the view's budget were left out, from the far side\n",
                   view.meshesRefused);
    return statsJson(context, options.sampling == Sampling::kSingle ? 1 : 4, stage.renderer.stats(), view);
}

}  // namespace

const SceneCamera& findCamera(const Scene& scene, const std::string& name) {
    std::vector<std::string> names;
    for (const SceneCamera& camera : scene.cameras) {
        if (name.empty() || camera.name == name) return camera;
        names.push_back(camera.name);
    }
    throw Error(ErrorKind::kBadInput,
                fmt::format("--camera \"{}\" is not in the scene, which has: {}", name, fmt::join(names, ", ")));
}

void render(const RenderOptions& options) {
    if (!std::regex_match(options.output.extension().string(), std::regex(R"((\.png)?)", std::regex::icase))) {
        throw Error(ErrorKind::kBadInput,
                    fmt::format("-o {}: pictures are PNGs, so its name must end in .png", options.output.string()));
    }
    const Scene scene = options.scene.load();
    const Shot start{findCamera(scene, options.camera), options.size, options.time};
    std::optional<OutputFile> statsFile;
    if (!options.stats.empty()) statsFile.emplace(options.stats);
    const Context context(options.context);
    const Json stats = (options.reference ? renderReference : renderFast)(options, context, scene, start);
    if (!statsFile) return;
    statsFile->write(textOf(stats));
    statsFile->commit();
}

}  // namespace sward::app
