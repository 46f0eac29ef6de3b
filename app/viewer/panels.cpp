// What is round the tabs: the toolbar, the controls, messages, questions and the brush's ring.
#include "viewer/panels.hpp"

#include <fmt/format.h>

#include "viewer/input.hpp"

namespace sward::app {
namespace {

constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                    ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

float ems(float count) {
    return count * ImGui::GetFontSize();
}

bool button(const char* label, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    ImGui::SameLine();
    return pressed;
}

void drawToolbar(Session& session, const Profiler& profiler) {
    Document& document = session.document();
    if (button("Save", document.isModified() || !document.isFiled())) session.desk.save();
    if (button("Undo", document.canUndo())) session.desk.attempt([&] { document.undo(); });
    if (button("Redo", document.canRedo())) session.desk.attempt([&] { document.redo(); });
    ImGui::TextDisabled("%.1f ms, %s", profiler.frameMs(), session.rover.gait() == Gait::kWalk ? "walking" : "flying");
}

void drawTabs(Session& session, const Profiler& profiler, const char* device) {
    if (!ImGui::BeginTabBar("tabs")) return;
    const std::optional<Tab> wanted = std::exchange(session.wantedTab, std::nullopt);
    for (std::size_t i = 0; i < kTabNames.size(); ++i) {
        const auto tab = static_cast<Tab>(i);
        if (!ImGui::BeginTabItem(kTabNames[i], nullptr, wanted == tab ? ImGuiTabItemFlags_SetSelected : 0)) continue;
        ImGui::PushItemWidth(-ems(8));
        if (tab == Tab::kProfiler) {
            profiler.draw(session.scene().field, device);
        } else {
            std::array{drawGrassTab, drawSkyTab, drawToolsTab, drawViewTab}[i](session);
        }
        ImGui::PopItemWidth();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

/// Returns its height.
float drawControls(const Session& session) {
    ImGui::SetNextWindowPos({ems(0.5f), ImGui::GetIO().DisplaySize.y - ems(0.5f)}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowBgAlpha(0.6f);
    ImGui::Begin("controls", nullptr, kFixed | ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(ImGui::GetIO().DisplaySize.x - ems(2));
    const ToolText& tool = kToolTexts[static_cast<std::size_t>(session.tools.tool)];
    ImGui::TextColored({0.8f, 0.95f, 0.55f, 1}, "%s: %s.   %s", tool.name, tool.use, session.notice.c_str());
    ImGui::TextUnformatted(kControls);
    ImGui::PopTextWrapPos();
    const float height = ImGui::GetWindowHeight();
    ImGui::End();
    return height;
}

void drawMessages(Session& session) {
    Desk& desk = session.desk;
    const bool conflicts = desk.isBehindDisk() && desk.document().isModified();
    if (desk.error.empty() && !conflicts) return;
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - ems(0.5f), ems(0.5f)}, ImGuiCond_Always, {1, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, {0.3f, 0.06f, 0.04f, 0.94f});
    ImGui::Begin("messages", nullptr, kFixed);
    ImGui::PushTextWrapPos(ems(30));
    if (!desk.error.empty()) {
        ImGui::TextUnformatted(desk.error.c_str());
        if (ImGui::Button("Dismiss")) desk.error.clear();
    }
    if (conflicts) {
        ImGui::TextUnformatted("The scene or one of its files has changed on disk.");
        if (ImGui::Button("Reload, and lose my edits")) desk.reload();
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleColor();
}

void drawQuestion(Desk& desk) {
    if (desk.question() != Question::kNone) ImGui::OpenPopup("question");
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x / 2, size.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    if (!ImGui::BeginPopupModal("question", nullptr, kFixed)) return;
    const bool unsaved = desk.question() == Question::kUnsaved;
    ImGui::Text(unsaved ? "%s has changes that are not saved." : "%s, or a file that it names, is different on disk.",
                desk.document().file().filename().c_str());
    if (button(unsaved ? "Save (Enter)" : "Save over it (Enter)", true)) desk.answer(Answer::kSave);
    if (unsaved && button("Discard them (D)", true)) desk.answer(Answer::kDiscard);
    if (ImGui::Button("Cancel (Esc)")) desk.answer(Answer::kCancel);
    if (desk.question() == Question::kNone) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void drawRing(Session& session) {
    constexpr int kSides = 48;
    if (!session.cursor) return;
    const bool isSmall = session.tools.tool == Tool::kBall || session.tools.tool == Tool::kMower;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    std::optional<ImVec2> last;
    for (int i = 0; i <= kSides; ++i) {
        const double angle = glm::radians(360.0 * i / kSides);
        const auto ground =
            groundBeside(session.scene().field, *session.cursor,
                         glm::dvec2(std::cos(angle), std::sin(angle)) * (isSmall ? 0.45 : session.tools.radius));
        const std::optional<glm::dvec2> seen = ground ? projected(session.shot(), *ground) : std::nullopt;
        std::optional<ImVec2> point;
        if (seen) point = ImVec2(static_cast<float>(seen->x) * size.x, static_cast<float>(seen->y) * size.y);
        if (last && point)
            ImGui::GetBackgroundDrawList()->AddLine(*last, *point, IM_COL32(255, 255, 255, 210), ems(0.13f));
        last = point;
    }
}

}  // namespace

std::optional<std::size_t> pick(const char* label, const std::string& current, const std::vector<std::string>& names) {
    std::optional<std::size_t> picked;
    if (!ImGui::BeginCombo(label, current.c_str())) return picked;
    for (std::size_t i = 0; i < names.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable(names[i].empty() ? "(no name)" : names[i].c_str(), names[i] == current)) picked = i;
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return picked;
}

void drawPanels(Session& session, const Profiler& profiler, const char* device) {
    if (session.showsPanels) {
        drawRing(session);
        const float controls = drawControls(session);
        ImGui::SetNextWindowPos({ems(0.5f), ems(0.5f)});
        const float tallest = std::max(ImGui::GetIO().DisplaySize.y - controls - ems(1.5f), ems(4));
        ImGui::SetNextWindowSizeConstraints({ems(24), 0}, {ems(24), tallest});
        ImGui::Begin("panel", nullptr, kFixed & ~ImGuiWindowFlags_NoScrollbar);
        drawToolbar(session, profiler);
        session.keepChoices();
        drawTabs(session, profiler, device);
        ImGui::End();
    }
    drawMessages(session);
    drawQuestion(session.desk);
}

}  // namespace sward::app
