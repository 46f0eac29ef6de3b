// The viewer's panels, in Dear ImGui.
#pragma once

#include <imgui.h>

#include "viewer/session.hpp"

namespace sward::app {

/// The times of recent frames, and what the last one cost.
class Profiler {
public:
    void note(const FrameReport& report, double seconds);
    void draw(const Field& field, const char* device) const;
    [[nodiscard]] double frameMs() const { return frameMs_; }

private:
    struct Pass {
        const char* name;
        double ms;
    };

    FrameReport report_;
    std::vector<Pass> passes_;  ///< Smoothed over some frames, as this is.
    double frameMs_ = 0;
    std::vector<float> history_;
};

void drawPanels(Session& session, const Profiler& profiler, const char* device);

// The tabs.
void drawGrassTab(Session& session);
void drawSkyTab(Session& session);
void drawToolsTab(Session& session);
void drawViewTab(Session& session);

/// A list to pick from. Returns the index that was picked in this frame.
std::optional<std::size_t> pick(const char* label, const std::string& current, const std::vector<std::string>& names);

/// The names of some items.
template <class Items>
std::vector<std::string> namesOf(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

}  // namespace sward::app
