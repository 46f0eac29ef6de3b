// The command line.
#include <CLI/CLI.hpp>

#include <iostream>
#include <map>

#include "benchmark.hpp"
#include "commands/commands.hpp"
#include "sward/error.hpp"
#include "sward/sward.h"

namespace sward::app {
namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kBadInput = 2 };

/// `CLI::Range` lets NaN through.
CLI::Validator between(double least, double greatest) {
    const CLI::Validator finite(
        [](const std::string& text) {
            return std::isnan(std::strtod(text.c_str(), nullptr)) ? "it is not a number" : "";
        },
        "");
    return (finite & CLI::Range(least, greatest)).description("");
}

CLI::Option* addOptionalScene(CLI::App& command, SceneOptions& scene, const char* meaning) {
    command.add_option("--set", scene.overrides, "Overrides a scene key, as in species.0.density=400")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    return command.add_option("scene", scene.file, meaning);
}

void addScene(CLI::App& command, SceneOptions& scene,
              const char* meaning = "A TOML scene, or a terrain file: a heightmap, an elevation file or a mesh") {
    addOptionalScene(command, scene, meaning)->required();
}

CLI::App& addCommand(CLI::App& app, const char* name, const char* purpose, const std::vector<std::string>& examples) {
    std::string footer = "Examples:";
    for (const std::string& example : examples) footer += "\n  sward " + (name + (" " + example));
    return *app.add_subcommand(name, purpose)->footer(footer);
}

void addDevice(CLI::App& command, ContextDesc& context) {
    command.add_option("--device", context.deviceName, "Part of the name of the Vulkan device to use");
    command.add_flag("--validate", context.validate, "Runs Vulkan's validation layer, and fails on any message");
}

template <class Size>
void addSize(CLI::App& command, Size& size, const char* meaning = "Pixels; 1920x1080 by default") {
    const auto set = [&size](const std::pair<std::uint32_t, std::uint32_t>& pair) {
        size = VkExtent2D{pair.first, pair.second};
    };
    command.add_option_function<std::pair<std::uint32_t, std::uint32_t>>("--size", set, meaning)
        ->delimiter('x')
        ->type_name("WxH")
        ->check(CLI::Range(1, 16384).description(""));
}

void addCacheAndSpeed(CLI::App& command, bool& cache, double& speed) {
    command.add_option("--cache", cache, "Whether blades are cached; the picture is the same")
        ->type_name("on|off")
        ->check(CLI::IsMember({"on", "off"}).description(""));
    command.add_option("--speed", speed, "Metres a second at which the camera moves ahead")->check(between(-1e4, 1e4));
}

void addShow(CLI::App& command, Tier& shown) {
    static const std::map<std::string, Tier> kTiers{{"patches", Tier::kPatches},
                                                    {"blades", Tier::kBlades},
                                                    {"canopy", Tier::kCanopy},
                                                    {"scattered", Tier::kScattered | Tier::kScatteredApart},
                                                    {"placed", Tier::kPlaced}};
    const auto set = [&shown](const std::vector<std::string>& names) {
        shown = Tier::kNone;
        for (const std::string& name : names) shown = shown | kTiers.at(name);
    };
    command.add_option_function<std::vector<std::string>>("--show", set, "Draws only these, as in patches,canopy")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(kTiers));
}

void addInit(CLI::App& app) {
    CLI::App& command = addCommand(app, "init", "Writes a commented scene to start from",
                                   {"field.toml", "hills.png --set terrain.size=[500,500]"});
    auto options = std::make_shared<InitOptions>();
    addScene(command, options->scene, "A terrain file to write a scene for, or a .toml to create");
    command.add_option("-o,--output", options->output, "The scene to write; beside the terrain file by default");
    command.add_flag("--force", options->force, "Replaces the scene if it exists");
    command.callback([=] { init(*options); });
}

void addView(CLI::App& app) {
    CLI::App& command =
        addCommand(app, "view", "Opens a window to walk through a field and edit it",
                   {"scenes/prairie.toml", "hills.png", "scenes/trails.toml --exit-after 60 --screenshot a.png"});
    auto options = std::make_shared<ViewOptions>();
    addOptionalScene(command, options->scene, "A TOML scene or a terrain file; a new scene of hills by default");
    addSize(command, options->size, "Of the window, before the screen's scaling");
    command.add_option("--camera", options->camera, "One of the scene's cameras; the first by default");
    const std::vector<std::string> overlays(kOverlayNames.begin(), kOverlayNames.end());
    const auto setOverlay = [=](const std::string& name) {
        options->overlay = static_cast<Overlay>(std::ranges::find(overlays, name) - overlays.begin());
    };
    command.add_option_function<std::string>("--debug", setOverlay, "The debug view to start in")
        ->check(CLI::IsMember(overlays));
    command
        .add_option("--draft", options->draft, "Less detail and a smaller picture; on by default on a software driver")
        ->type_name("on|off")
        ->check(CLI::IsMember({"on", "off"}).description(""));
    command.add_option("--exit-after", options->exitAfter, "Quits after this many frames, and saves nothing")
        ->type_name("FRAMES")
        ->check(CLI::Range(1, 1000000000).description(""));
    command.add_option("--screenshot", options->screenshot, "A PNG for the last frame");
    addDevice(command, options->context);
#ifdef SWARD_HAS_VIEWER
    command.callback([=] { view(*options); });
#else
    command.callback([] {
        throw Error(ErrorKind::kUnsupported, "this build has no viewer, which needs GLFW and Dear ImGui 1.86 to 1.89");
    });
#endif
}

void addRender(CLI::App& app) {
    CLI::App& command = addCommand(
        app, "render", "Draws a picture or a sequence, with no display",
        {"scenes/prairie.toml -o prairie.png --camera low", "hills.png -o wheat.png --set species.0.preset=wheat",
         "scenes/trails.toml -o shot_####.exr --frames 120:239 --fps 24"});
    auto options = std::make_shared<RenderOptions>();
    addScene(command, options->scene);
    command
        .add_option("-o,--output", options->output,
                    "The PNG to write, or an EXR with depth, normals, motion and species")
        ->required();
    addSize(command, options->size);
    command.add_option("--camera", options->camera, "One of the scene's cameras; the first by default");
    command.add_option("--time", options->time, "Seconds")->check(between(-1e9, 1e9));
    const CLI::Option* samples =
        command.add_option("--samples")->description("Samples a pixel; 4 by default")->check(CLI::IsMember({"1", "4"}));
    const CLI::Option* msaa = command.add_flag("--msaa")->description(
        "Draws four samples into a multisampled target, and does not blend by coverage");
    static const std::map<std::string, Rasteriser> kRasterisers{
        {"auto", Rasteriser::kRepeatable}, {"compute", Rasteriser::kCompute}, {"hardware", Rasteriser::kHardware}};
    command
        .add_option_function<std::string>(
            "--raster", [options](const std::string& name) { options->rasteriser = kRasterisers.at(name); },
            "The rasteriser")
        ->check(CLI::IsMember(kRasterisers));
    addCacheAndSpeed(command, options->cache, options->speed);
    addShow(command, options->shown);
    command.add_flag("--reference", options->reference, "Draws every blade to 500 m with 36 samples a pixel");
    command.add_option("--stats", options->stats, "A JSON file for the last frame's counters and times");
    const auto setFrames = [options](const std::pair<std::uint32_t, std::uint32_t>& pair) {
        if (pair.first > pair.second) throw CLI::ValidationError("--frames", "the first frame is after the last");
        options->frames = {pair.first, pair.second};
    };
    command
        .add_option_function<std::pair<std::uint32_t, std::uint32_t>>(
            "--frames", setFrames, "Draws frames A to B, both included, as NAME_0000.png and on")
        ->delimiter(':')
        ->type_name("A:B");
    command.add_option("--fps", options->fps, "Frames a second; 30 by default")->check(between(1e-3, 1e6));
    addDevice(command, options->context);
    command.callback([=] {
        const bool single = *samples && samples->as<int>() == 1;
        if (single && *msaa) throw CLI::ValidationError("--msaa", "needs --samples 4");
        options->sampling = *msaa ? Sampling::kMsaa : (single ? Sampling::kSingle : Sampling::kCoverage);
        render(*options);
    });
}

void addScatter(CLI::App& app) {
    CLI::App& command = addCommand(app, "scatter", "Writes every plant rooted in a region as CSV",
                                   {"scenes/meadow.toml --region 0,0,10,10 -o plants.csv"});
    auto options = std::make_shared<ScatterOptions>();
    addScene(command, options->scene);
    const auto setRegion = [options](const std::vector<double>& v) { options->region = {{v[0], v[1]}, {v[2], v[3]}}; };
    command.add_option_function<std::vector<double>>("--region", setRegion, "Least x and z, then greatest")
        ->delimiter(',')
        ->expected(4)
        ->allow_extra_args(false)
        ->type_name("X0,Z0,X1,Z1")
        ->required();
    command.add_flag("--gpu", options->gpu, "Scatters on the GPU; the file is the same");
    command.add_option("-o,--output", options->output, "The CSV to write")->required();
    addDevice(command, options->context);
    command.callback([=] { scatter(*options); });
}

void addProbe(CLI::App& app) {
    CLI::App& command =
        addCommand(app, "probe", "Says what grows at a point, as JSON", {"scenes/trails.toml --at=-2,-5 --time 7"});
    auto options = std::make_shared<ProbeOptions>();
    addScene(command, options->scene);
    const auto setPoint = [options](const std::pair<double, double>& at) {
        std::tie(options->at.x, options->at.z) = at;
    };
    command.add_option_function<std::pair<double, double>>("--at", setPoint, "The point on the map")
        ->delimiter(',')
        ->type_name("X,Z")
        ->check(between(-1e10, 1e10))
        ->required();
    command.add_option("--below", options->at.top, "Ignores ground above this height, such as a roof")
        ->check(between(-1e10, 1e10));
    command.add_option("--time", options->time, "Seconds, for the wind and the scene's movers")
        ->check(between(-1e9, 1e9));
    command.callback([=] { probe(*options); });
}

void addInfo(CLI::App& app) {
    CLI::App& command = addCommand(app, "info", "Describes a scene as JSON", {"scenes/valley.toml"});
    auto options = std::make_shared<SceneOptions>();
    addScene(command, *options);
    command.callback([=] { info(*options); });
}

void addBench(CLI::App& app) {
    CLI::App& command =
        addCommand(app, "bench", "Times a scene beside the usual instanced technique",
                   {"scenes/meadow.toml --quality --json meadow.json", "scenes/prairie.toml --method auto --speed 50"});
    auto options = std::make_shared<BenchOptions>();
    addScene(command, options->scene);
    addSize(command, options->size);
    command.add_option("--camera", options->camera, "One of the scene's cameras; all by default");
    command.add_option("--samples", options->samples, "Samples a pixel; both by default")
        ->check(CLI::IsMember({1, 4}))
        ->allow_extra_args(false);
    command.add_option("--method", options->methods, "A method to time; all but auto-32 by default")
        ->check(CLI::IsMember(benchMethodNames()))
        ->allow_extra_args(false);
    command.add_option("--frames", options->frames, "Frames to time; 150 by default, or 3 on a CPU")
        ->check(CLI::Range(1, 1000000).description(""));
    command.add_option("--time", options->time, "Seconds into the scene at which to start")->check(between(-1e9, 1e9));
    addCacheAndSpeed(command, options->cache, options->speed);
    addShow(command, options->shown);
    command.add_option("--jump", options->jump, "Metres that the camera leaps ahead, halfway through")
        ->check(between(-1e7, 1e7));
    command.add_flag("--half-float", options->halfFloat,
                     "Draws grass into a 16-bit float target, and not an 8-bit one");
    command.add_flag("--quality", options->quality, "Also measures error against the reference");
    command.add_option("--json", options->json, "A file for the results");
    addDevice(command, options->context);
    command.callback([=] { bench(*options); });
}

ExitStatus fail(ExitStatus status, const char* message) {
    std::cerr << "sward: " << message << '\n';
    return status;
}

ExitStatus run(int argc, char** argv) {
    CLI::App app("Sward draws living grass from your feet to the horizon.", "sward");
    app.set_version_flag("--version", swardVersion());
    app.require_subcommand(1);
    app.footer(
        "Examples:\n  sward view scenes/prairie.toml\n  sward render scenes/meadow.toml -o meadow.png\n  sward render "
        "hills.png -o "
        "hills-with-grass.png\n  sward bench scenes/meadow.toml --quality");
    addView(app);
    addInit(app);
    addRender(app);
    addScatter(app);
    addProbe(app);
    addInfo(app);
    addBench(app);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& help) {
        app.exit(help);
    } catch (const CLI::ParseError& error) {
        const std::vector<std::string> unknown = app.remaining();
        return fail(kBadInput, ((unknown.empty() ? error.what() : "\"" + unknown.front() + "\" is not a command") +
                                std::string("; see --help"))
                                   .c_str());
    }
    return kDone;
}

}  // namespace
}  // namespace sward::app

int main(int argc, char** argv) {
    using namespace sward::app;
    try {
        return run(argc, argv);
    } catch (const sward::Error& error) {
        return fail(error.kind() == sward::ErrorKind::kBadInput ? kBadInput : kFailed, error.what());
    } catch (const std::exception& error) {
        return fail(kFailed, error.what());
    }
}
