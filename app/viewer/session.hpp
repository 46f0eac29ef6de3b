#pragma once

#include "viewer/brushes.hpp"
#include "viewer/desk.hpp"
#include "viewer/studio.hpp"
#include "viewer/toys.hpp"

namespace sward::app {

enum class Tab { kGrass, kSky, kTools, kView, kProfiler };

inline constexpr std::array kTabNames{"Grass", "Sky", "Tools", "View", "Profiler"};

/// Everything that input and panels act on.
struct Session {
    Session(const std::filesystem::path& file, std::vector<std::string> overrides)
        : desk(file, std::move(overrides)), rover(scene().cameras.front(), scene().field) {}

    [[nodiscard]] Document& document() { return desk.document(); }
    [[nodiscard]] Scene& scene() { return *document().scene(); }
    [[nodiscard]] Shot shot() const { return {rover.camera(), windowSize, time}; }

    /// Keeps the chosen species and layer among those that the scene now has.
    void keepChoices() {
        if (viewing.species >= scene().field.desc().species.size()) viewing.species = 0;
        if (findMask(scene().field, tools.layer) != nullptr) return;
        const std::vector<std::string> masks = maskNames(scene().field);
        tools.layer = masks.empty() ? "" : masks.front();
    }

    void goTo(std::size_t camera) {
        lastCamera = camera % scene().cameras.size();
        rover = Rover(scene().cameras[lastCamera], scene().field);
    }

    Desk desk;
    Rover rover;
    std::size_t lastCamera = 0;
    ToolSettings tools;
    Toys toys;
    Brushes brushes;
    Viewing viewing;

    VkExtent2D windowSize{1, 1};
    double time = 0;
    bool paused = false;
    bool showsPanels = true;
    std::optional<Tab> wantedTab;
    bool wantsScreenshot = false;
    std::string notice;                ///< The last thing that went well.
    std::optional<glm::dvec3> cursor;  ///< The ground under the pointer.
};

}  // namespace sward::app
