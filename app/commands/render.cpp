#include <fmt/format.h>

#include <regex>

#include "commands/commands.hpp"
#include "commands/json.hpp"
#include "encode.hpp"
#include "host/channels.hpp"
#include "host/reference.hpp"
#include "output.hpp"
#include "progress.hpp"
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

bool hasExtension(const std::filesystem::path& file, const char* pattern) {
    return std::regex_match(file.extension().string(), std::regex(pattern, std::regex::icase));
}

bool isExr(const RenderOptions& options) {
    return hasExtension(options.output, R"(\.exr)");
}

/// Gives a shot's file, and reports the share of it that is done as it goes.
using Take = std::function<std::string(const Shot&, const std::function<void(double)>& report)>;

void writePictures(const RenderOptions& options, const Shot& start, const Take& take) {
    const FrameRange frames = options.frames.value_or(FrameRange{});
    const double count = 1.0 + frames.last - frames.first;
    Progress progress;
    for (std::uint64_t frame = frames.first; frame <= frames.last; ++frame) {
        OutputFile file(options.frames ? framePath(options.output, static_cast<std::uint32_t>(frame)) : options.output);
        const auto report = [&](double share) {
            progress.report(options.frames ? fmt::format("frame {}", frame) : "drawing",
                            (static_cast<double>(frame - frames.first) + share) / count);
        };
        file.write(take(start.after(static_cast<double>(frame) / options.fps, options.speed), report));
        file.commit();
        report(1);
    }
}

Json renderReference(const RenderOptions& options, const Context& context, Scene& scene, const Shot& start) {
    Reference reference(context, scene, options.size, options.rasteriser, options.shown);
    writePictures(options, start, [&](const Shot& shot, const auto& report) {
        const Picture picture = reference.render(shot, report);
        return isExr(options) ? encodeExr(picture, {}) : encodePng(picture);
    });
    Json stats = statsJson(context, Reference::kSamples, {}, reference.stats());
    stats["range"] = kJudgedRange;
    return stats;
}

Json renderFast(const RenderOptions& options, const Context& context, Scene& scene, const Shot& start) {
    Stage stage(context, scene,
                {.size = options.size,
                 .sampling = options.sampling,
                 .renderer = options.cache ? RendererDesc{} : RendererDesc{.cacheBytes = 0}});
    stage.frame.shown = options.shown;
    SwardGrass grass(stage.renderer, stage.viewDesc(options.rasteriser));
    std::optional<Channels> channels;
    if (isExr(options)) channels.emplace(context, stage, options.rasteriser, grass);
    const auto draw = [&](const Shot& shot) {
        scene.playTo(shot.time);
        // Which tiles are loaded would otherwise depend on the frames before.
        if (options.speed != 0 && std::holds_alternative<TiledTerrain>(scene.field.desc().ground)) stage.reloadGround();
        stage.draw(shot, channels ? static_cast<Grass&>(*channels) : grass);
    };
    // The first frame's motion is from the one before it.
    if (channels) draw(start.after((options.frames.value_or(FrameRange{}).first - 1.0) / options.fps, options.speed));
    writePictures(options, start, [&](const Shot& shot, const auto& /*report*/) {
        draw(shot);
        return channels ? encodeExr(stage.develop(), channels->pixels()) : encodePng(stage.develop());
    });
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
    if (!hasExtension(options.output, R"((\.png|\.exr)?)")) {
        throw Error(ErrorKind::kBadInput,
                    fmt::format("-o {}: a picture's name must end in .png or .exr", options.output.string()));
    }
    Scene scene = options.scene.load();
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
