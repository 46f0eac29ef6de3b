// The tabs for the tools, and for how the scene is drawn.
#include <fmt/format.h>

#include <algorithm>

#include "viewer/panels.hpp"

namespace sward::app {
namespace {

constexpr ImGuiSliderFlags kWideRange = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;

void shareSlider(const char* label, float& share) {
    ImGui::SliderFloat(label, &share, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
}

/// Runs an edit as one step of the history.
void step(Session& session, const std::function<void()>& edit) {
    session.desk.attempt(edit);
    session.document().endStep();
}

void drawPaintSettings(Session& session) {
    ToolSettings& tools = session.tools;
    const std::vector<std::string> layers = maskNames(session.scene().field);
    if (const auto picked = pick("layer", tools.layer, layers)) tools.layer = layers[*picked];
    if (layers.empty()) ImGui::TextWrapped("The scene has no mask to paint yet.");
    const Species species = session.scene().field.desc().species[session.viewing.species];
    if (ImGui::Button("New layer")) {
        step(session, [&] {
            tools.layer =
                addLayer(session.document(), session.viewing.species, onMap(toGlm(session.rover.camera().position)));
        });
    }
    ImGui::SameLine();
    ImGui::TextWrapped("for %s to grow by", species.name.c_str());
    if (const Layer* layer = findMask(session.scene().field, tools.layer)) {
        const Region region = layer->region.value_or(session.scene().field.bounds());
        ImGui::TextDisabled("It covers %.0f by %.0f m, in texels of %.2f m.", region.max.x - region.min.x,
                            region.max.z - region.min.z,
                            (region.max.x - region.min.x) / std::get<Mask>(layer->texels).columns);
    }
}

void drawPlantSettings(Session& session) {
    ToolSettings& tools = session.tools;
    const std::vector<std::string> kinds = namesOf(session.scene().field.desc().placedKinds);
    if (tools.kind >= kinds.size()) tools.kind = 0;
    if (const auto picked = pick("kind", kinds.empty() ? "" : kinds[tools.kind], kinds))
        tools.kind = static_cast<std::uint32_t>(*picked);
    ImGui::SliderFloat("spacing", &tools.spacing, 0.2f, 50, "%.1f m", kWideRange);
    if (kinds.empty()) ImGui::TextWrapped("The scene has no kind to plant yet.");
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("New kind:");
    for (const std::string shape : {"tree", "bush", "stone"}) {
        ImGui::SameLine();
        if (!ImGui::Button(shape.c_str())) continue;
        std::string name = shape;
        for (int i = 2; std::ranges::count(kinds, name) > 0; ++i) name = fmt::format("{} {}", shape, i);
        step(session, [&] {
            session.document().editText(Reach::kStructure, [&](SceneText& text) {
                text.append("placed.kind",
                            {"name = " + SceneText::quoted(name), "shape = " + SceneText::quoted(shape)});
            });
            tools.kind = static_cast<std::uint32_t>(kinds.size());
        });
    }
}

void drawMarkButtons(Session& session) {
    ImGui::TextWrapped("Mowing and burning are not saved with the scene unless they are kept.");
    if (ImGui::Button("Keep them")) step(session, [&] { session.document().keepMarks(); });
    ImGui::SameLine();
    if (!ImGui::Button("Regrow all round")) return;
    const Point3 at = session.rover.camera().position;
    session.desk.attempt([&] { session.document().treat({Circle{{at.x, at.z}, 10000}}, Regrow{}); });
}

void drawArea(Session& session) {
    std::optional<Region>& area = session.viewing.area;
    const Point3 at = session.rover.camera().position;
    bool limited = area.has_value();
    if (ImGui::Checkbox("only an area round here", &limited))
        area = limited ? std::optional(Region{{at.x - 20, at.z - 20}, {at.x + 20, at.z + 20}}) : std::nullopt;
    if (!area) return;
    auto side = static_cast<float>(area->max.x - area->min.x);
    if (!ImGui::SliderFloat("side", &side, 1, 4000, "%.0f m", kWideRange)) return;
    const double growth = (side - (area->max.x - area->min.x)) / 2;
    area = Region{{area->min.x - growth, area->min.z - growth}, {area->max.x + growth, area->max.z + growth}};
}

void drawRasteriser(Viewing& viewing) {
    // The last is the first with a width above which blades go to the hardware.
    const std::vector<std::string> names{"auto", "compute", "hardware", "split at 3 pixels"};
    const std::size_t current = viewing.hardwareWidth ? 3 : static_cast<std::size_t>(viewing.rasteriser);
    if (const auto picked = pick("rasteriser", names[current], names)) {
        viewing.rasteriser = static_cast<Rasteriser>(*picked % 3);
        viewing.hardwareWidth = *picked == 3 ? std::optional(3.0f) : std::nullopt;
    }
}

constexpr std::array kOverlayKeys{"",
                                  "A colour for each 4 m cell.",
                                  "Blades: blue has 1 segment, green 4, red 16. Each level of a mesh has a colour.",
                                  "A colour for each near patch. Blades on its ground are darker, and the rest grey.",
                                  "Blue is written once, green 6 times, red 32.",
                                  "x is red, y green and z blue.",
                                  "Blue is compute, and orange hardware.",
                                  "How thickly the Grass tab's species grows: from blue for none to yellow for all."};

}  // namespace

void drawToolsTab(Session& session) {
    ToolSettings& tools = session.tools;
    for (std::size_t i = 0; i < kToolTexts.size(); ++i) {
        if (i % 3 != 0) ImGui::SameLine(static_cast<float>(i % 3) * 7.5f * ImGui::GetFontSize());
        if (ImGui::RadioButton(fmt::format("{} {}", i + 1, kToolTexts[i].name).c_str(),
                               tools.tool == static_cast<Tool>(i)))
            tools.tool = static_cast<Tool>(i);
    }
    ImGui::Separator();
    if (tools.tool == Tool::kMower) ImGui::SliderFloat("cut", &tools.cutHeight, 0.01f, 1, "%.2f m", kWideRange);
    if (tools.tool >= Tool::kMower)
        ImGui::SliderFloat("radius", &tools.radius, kSmallestBrush, kLargestBrush, "%.1f m", kWideRange);
    if (tools.tool >= Tool::kBurn && tools.tool <= Tool::kPaint) shareSlider("strength", tools.strength);
    if (tools.tool == Tool::kPaint || tools.tool == Tool::kClear) shareSlider("softness", tools.softness);
    if (tools.tool == Tool::kPaint) drawPaintSettings(session);
    if (tools.tool == Tool::kPlant) drawPlantSettings(session);
    if (tools.tool < Tool::kPaint) drawMarkButtons(session);
}

void drawViewTab(Session& session) {
    Viewing& viewing = session.viewing;
    const std::vector<std::string> cameras = namesOf(session.scene().cameras);
    if (const auto picked = pick("camera", cameras[session.lastCamera % cameras.size()], cameras))
        session.goTo(*picked);
    ImGui::SliderFloat("speed", &session.rover.speed, 0.2f, 50, "%.1f m/s", kWideRange);
    const Point3 at = session.rover.camera().position;
    ImGui::TextDisabled("At %.1f, %.1f, %.1f, after %.1f s", at.x, at.y, at.z, session.time);
    ImGui::Separator();

    const std::vector<std::string> levels{"low", "medium", "high", "ultra"};
    if (const auto picked = pick("quality", levels[static_cast<std::size_t>(session.scene().quality)], levels)) {
        step(session, [&] { session.document().set("quality", SceneText::quoted(levels[*picked])); });
        viewing.draft = false;
    }
    ImGui::Checkbox("draft, for a slow device", &viewing.draft);
    ImGui::SliderFloat("resolution", &viewing.resolution, 0.2f, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    drawRasteriser(viewing);
    shareSlider("density", viewing.densityScale);
    drawArea(session);
    ImGui::Separator();

    for (std::size_t i = 0; i < kOverlayNames.size(); ++i) {
        if (i % 2 != 0) ImGui::SameLine(11 * ImGui::GetFontSize());
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::RadioButton(kOverlayNames[i], viewing.overlay == static_cast<Overlay>(i)))
            viewing.overlay = static_cast<Overlay>(i);
        ImGui::PopID();
    }
    bool frozen = viewing.frozen.has_value();
    if (ImGui::Checkbox("freeze culling and detail", &frozen))
        viewing.frozen = frozen ? std::optional(session.shot()) : std::nullopt;
    ImGui::TextWrapped("%s", kOverlayKeys[static_cast<std::size_t>(viewing.overlay)]);
}

}  // namespace sward::app
