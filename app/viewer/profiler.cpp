#include <fmt/format.h>

#include <algorithm>

#include "viewer/panels.hpp"

namespace sward::app {
namespace {

constexpr std::size_t kFramesKept = 120;

void row(const char* name, const std::string& value) {
    ImGui::TextUnformatted(name);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
    ImGui::TextUnformatted(value.c_str());
}

void countRow(const char* name, std::uint64_t count) {
    row(name, fmt::format("{}", fmt::group_digits(count)));
}

void bytesRow(const char* name, std::uint64_t bytes) {
    row(name, fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6));
}

}  // namespace

void Profiler::note(const FrameReport& report, double seconds) {
    const PassTimes& view = report.view.gpuMs;
    const std::vector<Pass> passes{{"scatter", report.renderer.scatterMs},
                                   {"canopy table", report.renderer.canopyMs},
                                   {"marks", report.renderer.marksMs},
                                   {"cells", view.cells},
                                   {"blades", view.blades},
                                   {"meshes", view.meshes},
                                   {"large", view.large},
                                   {"second sweep", view.secondSweep},
                                   {"hardware", view.hardware},
                                   {"shade", view.shade},
                                   {"draw", view.draw},
                                   {"shadow views", report.shadowMs},
                                   {"host's scenery", report.timing.scenery.gpuMs}};
    // A quarter of a second is long enough to read by.
    const double share = passes_.empty() ? 1 : std::min(4 * seconds, 1.0);
    passes_.resize(passes.size());
    for (std::size_t i = 0; i < passes.size(); ++i)
        passes_[i] = {passes[i].name, glm::mix(passes_[i].ms, passes[i].ms, share)};
    frameMs_ = glm::mix(frameMs_, 1000 * seconds, share);
    if (history_.size() == kFramesKept) history_.erase(history_.begin());
    history_.push_back(static_cast<float>(1000 * seconds));
    report_ = report;
}

void Profiler::draw(const Field& field, const char* device) const {
    if (history_.empty()) return;
    ImGui::TextWrapped("%s, %ux%u", device, report_.size.width, report_.size.height);
    const float worst = std::ranges::max(history_);
    ImGui::PlotLines("##frames", history_.data(), static_cast<int>(history_.size()), 0,
                     fmt::format("frames: worst {:.1f} ms", worst).c_str(), 0, 1.4f * worst,
                     {ImGui::GetContentRegionAvail().x, 3 * ImGui::GetFontSize()});
    if (ImGui::CollapsingHeader("GPU time", ImGuiTreeNodeFlags_DefaultOpen)) {
        const double longest = std::max(std::ranges::max(passes_, {}, &Pass::ms).ms, 1e-9);
        for (const Pass& pass : passes_) {
            const ImVec2 at = ImGui::GetCursorScreenPos();
            const float width = ImGui::GetContentRegionAvail().x * static_cast<float>(pass.ms / longest);
            ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + width, at.y + ImGui::GetFontSize()},
                                                      ImGui::GetColorU32(ImGuiCol_FrameBg));
            row(pass.name, fmt::format("{:.3f} ms", pass.ms));
        }
    }
    const ViewStats& view = report_.view;
    if (ImGui::CollapsingHeader("Counters", ImGuiTreeNodeFlags_DefaultOpen)) {
        row("cells drawn", fmt::format("{} of {}", view.cellsDrawn, view.cellsConsidered));
        countRow("blades, compute", view.bladesCompute);
        countRow("blades, hardware", view.bladesHardware);
        countRow("meshes", view.tuftsDrawn + view.scatteredDrawn + view.placedDrawn);
        countRow("their triangles", view.trianglesDrawn);
        countRow("over budget", view.bladesRefused + view.meshesRefused);
        countRow("blades scattered", report_.renderer.bladesScattered);
        countRow("bytes uploaded", report_.renderer.uploadBytes);
    }
    if (!ImGui::CollapsingHeader("Memory", ImGuiTreeNodeFlags_DefaultOpen)) return;
    bytesRow("renderer", report_.renderer.deviceBytes);
    bytesRow("  its blade cache", report_.renderer.cacheBytes);
    bytesRow("view", view.deviceBytes);
    bytesRow("shadow views", report_.shadowBytes);
    bytesRow("trails in use", field.markUsage().trailBytes);
    bytesRow("lasting marks in use", field.markUsage().lastingBytes);
}

}  // namespace sward::app
