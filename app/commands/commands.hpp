// What each command is told. `main.cpp` fills these from the command line.
#pragma once

#include <array>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "host/context.hpp"
#include "sward/scene.hpp"
#include "sward/view.hpp"
#include "viewer/overlay.hpp"

namespace sward::app {

struct SceneOptions {
    std::filesystem::path file;
    std::vector<std::string> overrides;

    [[nodiscard]] Scene load() const {
        Scene scene = loadScene(file, overrides);
        report(scene);
        return scene;
    }

    void report(const Scene& scene) const {
        for (const std::string& note : scene.notes) std::cerr << "sward: " << file.string() << ": " << note << '\n';
    }
};

struct FrameRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

struct RenderOptions {
    SceneOptions scene;
    ContextDesc context;
    std::filesystem::path output;
    std::filesystem::path stats;
    VkExtent2D size{1920, 1080};
    std::string camera;
    double time = 0;
    Sampling sampling = Sampling::kCoverage;
    Rasteriser rasteriser = Rasteriser::kRepeatable;
    Tier shown = Tier::kAll;
    bool cache = true;
    bool reference = false;
    std::optional<FrameRange> frames;
    double fps = 30;
    double speed = 0;
};

struct ViewOptions {
    SceneOptions scene;
    ContextDesc context;
    std::optional<VkExtent2D> size;
    std::string camera;
    Overlay overlay = Overlay::kNone;
    std::optional<bool> draft;
    std::optional<std::uint64_t> exitAfter;
    std::filesystem::path screenshot;
};

struct ScatterOptions {
    SceneOptions scene;
    ContextDesc context;
    std::filesystem::path output;
    Region region;
    bool gpu = false;
};

struct ProbeOptions {
    SceneOptions scene;
    Plumb at;
    double time = 0;
};

struct BenchOptions {
    SceneOptions scene;
    ContextDesc context{.forBaseline = true};
    std::filesystem::path json;
    VkExtent2D size{1920, 1080};
    std::string camera;
    std::vector<std::uint32_t> samples{1, 4};
    std::vector<std::string> methods;
    std::optional<std::uint32_t> frames;
    double time = 0;
    double speed = 0;
    double jump = 0;
    bool cache = true;
    Tier shown = Tier::kAll;
    bool halfFloat = false;
    bool quality = false;
};

struct InitOptions {
    SceneOptions scene;  ///< A terrain file, or the scene to create.
    std::filesystem::path output;
    bool force = false;
};

void init(const InitOptions& options);
void view(const ViewOptions& options);
void render(const RenderOptions& options);
void scatter(const ScatterOptions& options);
void probe(const ProbeOptions& options);
void info(const SceneOptions& options);
void bench(const BenchOptions& options);

/// The camera with a name, or the first if the name is empty.
const SceneCamera& findCamera(const Scene& scene, const std::string& name);

}  // namespace sward::app
