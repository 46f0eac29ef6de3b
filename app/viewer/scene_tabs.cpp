// The tabs whose controls are keys of the scene.
#include <fmt/format.h>

#include <glm/gtc/color_space.hpp>

#include "viewer/panels.hpp"

namespace sward::app {
namespace {

enum class Scale { kEven, kLogarithmic };

/// Controls for the keys of one table. Each edits the scene's text, and the field follows from that.
class Keys {
public:
    Keys(Session& session, std::string owner) : session_(session), owner_(std::move(owner)) {}

    void set(const char* key, const std::string& value, Reach reach = Reach::kTuning) const {
        session_.desk.attempt([&] { session_.document().set(owner_ + key, value, reach); });
    }

    void slider(const char* key, double now, Interval span, Scale scale = Scale::kEven) const {
        auto value = static_cast<float>(now);
        if (ImGui::SliderFloat(key, &value, span.min, span.max, value < 1000 ? "%.3g" : "%.0f", flagsOf(scale)))
            set(key, numberOf(value));
        endDrag();
    }

    void range(const char* key, Interval now, Interval span) const {
        std::array ends{now.min, now.max};
        if (ImGui::SliderFloat2(key, ends.data(), span.min, span.max, span.min < 0.01f ? "%.4f" : "%.2f",
                                flagsOf(Scale::kLogarithmic))) {
            // Each end pushes the other.
            if (ends[0] > ends[1]) ends.fill(ends[0] != now.min ? ends[0] : ends[1]);
            // A mesh may have its height as a scale, and cannot have both.
            session_.desk.attempt([&] {
                session_.document().editText(Reach::kTuning, [&](SceneText& text) { text.erase(owner_ + "scale"); });
            });
            set(key, fmt::format("[{}, {}]", numberOf(ends[0]), numberOf(ends[1])));
        }
        endDrag();
    }

    /// A colour that is brighter than white keeps that excess.
    void color(const char* key, const Color& now) const {
        const float excess = std::max({now.r, now.g, now.b, 1.0f});
        glm::vec3 shown = convertLinearToSRGB(toGlm(now) / excess);
        if (ImGui::ColorEdit3(key, &shown.x, ImGuiColorEditFlags_NoInputs))
            setColor(key, convertSRGBToLinear(shown) * excess);
        endDrag();
    }

    void setColor(const char* key, glm::vec3 color) const {
        set(key, fmt::format("[{}, {}, {}]", numberOf(color.r), numberOf(color.g), numberOf(color.b)));
    }

    /// A drag is one step of the history.
    void endDrag() const {
        if (ImGui::IsItemDeactivated()) session_.document().endStep();
    }

    static std::string numberOf(double value) { return fmt::format("{}", std::stod(fmt::format("{:.4g}", value))); }

private:
    static ImGuiSliderFlags flagsOf(Scale scale) {
        return ImGuiSliderFlags_NoRoundToFormat | (scale == Scale::kLogarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    }

    Session& session_;
    std::string owner_;
};

bool section(const char* name) {
    return ImGui::CollapsingHeader(name, ImGuiTreeNodeFlags_DefaultOpen);
}

void drawSpeciesList(Session& session, std::size_t listed) {
    Document& document = session.document();
    std::vector<std::string> names = namesOf(session.scene().field.desc().species);
    names.resize(listed);
    std::uint32_t& chosen = session.viewing.species;
    if (const auto picked = pick("species", names[chosen], names)) chosen = static_cast<std::uint32_t>(*picked);
    if (ImGui::Button("Add")) {
        session.desk.attempt([&] {
            document.editText(Reach::kStructure, [](SceneText& text) {
                if (text.count("species") == 0) text.append("species", {R"(preset = "meadow")"});
                text.append("species", {R"(name = "new grass")", "density = 100"});
            });
            chosen = static_cast<std::uint32_t>(listed);
        });
        document.endStep();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(listed < 2);
    if (ImGui::Button("Remove")) {
        session.desk.attempt([&] {
            document.editText(Reach::kStructure,
                              [&](SceneText& text) { text.erase(fmt::format("species.{}", chosen)); });
            chosen = 0;
        });
        document.endStep();
    }
    ImGui::EndDisabled();
}

void drawPresetAndLayer(Session& session, const Keys& keys, const Species& species) {
    Document& document = session.document();
    const std::string owner = fmt::format("species.{}.", session.viewing.species);
    static const std::vector<std::string> kPresets = namesOf(presets());
    const std::string preset = document.text().stringAt(owner + "preset").value_or("none");
    if (const auto picked = species.model.empty() ? pick("preset", preset, kPresets) : std::nullopt) {
        keys.set("preset", SceneText::quoted(kPresets[*picked]), Reach::kStructure);
        document.endStep();
    }
    std::vector<std::string> layers = maskNames(session.scene().field);
    layers.emplace_back("(everywhere)");
    if (const auto picked =
            pick("layer", species.habitat.layer.empty() ? layers.back() : species.habitat.layer, layers)) {
        if (*picked + 1 < layers.size()) {
            keys.set("layer", SceneText::quoted(layers[*picked]));
        } else {
            session.desk.attempt(
                [&] { document.editText(Reach::kTuning, [&](SceneText& text) { text.erase(owner + "layer"); }); });
        }
        document.endStep();
    }
}

void drawShape(const Keys& keys, const Species& species) {
    keys.range("height", species.height, {0.02f, 4});
    if (species.model.empty()) {
        keys.range("width", species.width, {0.001f, 0.1f});
        keys.slider("tip_width", species.tipWidth, {0, 1});
        keys.slider("lean", species.lean, {0, 45});
        keys.slider("droop", species.droop, {0, 90});
    }
    keys.slider("clump_size", species.clumpSize, {0.05f, 10}, Scale::kLogarithmic);
    keys.slider("clumping", species.clumping, {0, 1});
    if (species.stiffness == kRigid) return;
    keys.slider("stiffness", species.stiffness, {0.2f, 20}, Scale::kLogarithmic);
    keys.slider("recovery", species.recovery, {0.2f, 600}, Scale::kLogarithmic);
}

double degreesOf(double x, double z) {
    return glm::degrees(std::atan2(z, x));
}

}  // namespace

void drawGrassTab(Session& session) {
    // A preset's other species follow its first, and have no keys of their own.
    const std::size_t listed = std::max<std::size_t>(session.document().text().count("species"), 1);
    if (session.viewing.species >= listed) session.viewing.species = 0;
    drawSpeciesList(session, listed);
    const Species species = session.scene().field.desc().species[session.viewing.species];
    const Keys keys(session, fmt::format("species.{}.", session.viewing.species));
    drawPresetAndLayer(session, keys, species);
    if (section("Where it grows")) {
        keys.slider("density", species.density, {species.model.empty() ? 1 : 0.01f, 10000}, Scale::kLogarithmic);
        keys.slider("tufts", species.tufts, {0.05f, 1});
        keys.slider("max_slope", species.habitat.slope.max, {0, 90});
        keys.slider("range", species.range, {10, 300}, Scale::kLogarithmic);
    }
    if (section("Shape")) drawShape(keys, species);
    if (!section("Colour")) return;
    keys.color("root_color", species.rootColor);
    keys.color("tip_color", species.tipColor);
    keys.color("dry_color", species.dryColor);
    keys.slider("dryness", species.dryness, {0, 1});
    keys.slider("translucency", species.translucency, {0, 1});
    keys.slider("sheen", species.sheen, {0, 1});
}

void drawSkyTab(Session& session) {
    const Sky sky = session.scene().sky;
    if (const Keys keys(session, "wind."); section("Wind")) {
        auto angle = static_cast<float>(degreesOf(sky.wind.direction.x, sky.wind.direction.z));
        if (ImGui::SliderFloat("direction", &angle, -180, 180, "%.0f"))
            keys.set("direction",
                     fmt::format("[{:.3f}, {:.3f}]", std::cos(glm::radians(angle)), std::sin(glm::radians(angle))));
        keys.endDrag();
        keys.slider("strength", sky.wind.strength, {0, 2});
        keys.slider("speed", sky.wind.speed, {0, 25});
        keys.slider("gust_size", sky.wind.gustSize, {1, 200}, Scale::kLogarithmic);
        keys.slider("turbulence", sky.wind.turbulence, {0, 1});
    }
    if (const Keys keys(session, "sun."); section("Sun")) {
        keys.slider("azimuth", degreesOf(sky.sunDirection.x, sky.sunDirection.z), {-180, 180});
        keys.slider("elevation", glm::degrees(std::asin(sky.sunDirection.y)), {0, 89});
        const float peak = std::max({sky.sunColor.r, sky.sunColor.g, sky.sunColor.b, 1e-6f});
        float brightness = peak;
        if (ImGui::SliderFloat("brightness", &brightness, 0.05f, 4, "%.2f"))
            keys.setColor("color", toGlm(sky.sunColor) * (brightness / peak));
        keys.endDrag();
        keys.color("color", sky.sunColor);
    }
    if (const Keys keys(session, "clouds."); section("Clouds")) {
        keys.slider("cover", sky.clouds.cover, {0, 1});
        keys.slider("size", sky.clouds.size, {10, 1000}, Scale::kLogarithmic);
        keys.slider("shadow", sky.clouds.shadow, {0, 1});
    }
    if (const Keys keys(session, "sky."); section("Air")) {
        keys.color("ambient_color", sky.ambientColor);
        keys.color("haze_color", sky.hazeColor);
        keys.slider("haze_distance", sky.hazeDistance, {50, 50000}, Scale::kLogarithmic);
        keys.slider("haze_glow", sky.hazeGlow, {0, 4});
    }
}

}  // namespace sward::app
