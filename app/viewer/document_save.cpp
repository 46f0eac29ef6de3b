// Users' own maps and lists are never written to. What was painted and planted goes into files named after the scene.
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <list>

#include "encode.hpp"
#include "output.hpp"
#include "viewer/document.hpp"

namespace sward::app {
namespace {

namespace fs = std::filesystem;

bool isSixteenBitGrey(const fs::path& file) {
    png_image image{.version = PNG_IMAGE_VERSION};
    const bool opened = png_image_begin_read_from_file(&image, file.c_str()) != 0;
    png_image_free(&image);
    return opened && image.format == PNG_FORMAT_LINEAR_Y;
}

std::string asFileName(std::string name) {
    std::ranges::replace_if(
        name,
        [](unsigned char letter) {
            return letter < ' ' || std::string_view(R"(/\:*?"<>|. )").contains(static_cast<char>(letter));
        },
        '_');
    return name.substr(0, 64);
}

/// The files that go with a scene. None takes its place until all are written.
class Companions {
public:
    Companions(fs::path scene, const std::optional<SceneText>& filed) : scene_(std::move(scene)), filed_(filed) {}

    /// Writes a file and returns its name as TOML. It replaces only the one that the saved scene has for `key`.
    std::string add(const std::string& key, const std::string& role, const std::string& extension,
                    std::string_view bytes) {
        for (int number = 1;; ++number) {
            const std::string name = fmt::format("{}.{}{}.{}", scene_.stem().string(), asFileName(role),
                                                 number == 1 ? "" : std::to_string(number), extension);
            const fs::path file = scene_.parent_path() / name;
            const bool own = filed_ && filed_->stringAt(key) == name && (extension != "png" || isSixteenBitGrey(file));
            if ((!own && fs::exists(fs::symlink_status(file))) || !names_.insert(name).second) continue;
            write(file, bytes);
            return SceneText::quoted(name);
        }
    }

    /// The scene goes last, so it never names a file that is not there.
    void commit(const SceneText& text) {
        write(scene_, text.str());
        for (OutputFile& file : files_) file.commit();
    }

private:
    void write(const fs::path& path, std::string_view bytes) {
        OutputFile& file = files_.emplace_back(path);
        file.write(bytes);
        file.finish();
    }

    fs::path scene_;
    const std::optional<SceneText>& filed_;
    std::set<std::string> names_;
    std::list<OutputFile> files_;
};

void saveLayer(const Layer& layer, std::size_t index, SceneText& text, Companions& files) {
    const std::string owner = fmt::format("layer.{}.", index);
    text.set(owner + "file", files.add(owner + "file", layer.name, "png", encodePng(std::get<Mask>(layer.texels))));
    for (const char* key : {"fill", "resolution", "channel", "no_data", "samples", "sample_type", "byte_order"})
        text.erase(owner + key);
}

/// Writes into the text the overrides of a table that a saved file depends on.
void settleOverrides(std::string_view table, std::span<const std::string> overrides, SceneText& text) {
    for (const std::string& setting : overrides) {
        if (setting.starts_with(table)) text.apply(setting);
    }
}

/// A list of plants gives their kinds by name, so each needs its own.
std::vector<PlacedKind> namedKinds(std::vector<PlacedKind> kinds, SceneText& text) {
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const auto earlier = std::span(kinds).first(i);
        if (std::ranges::count(earlier, kinds[i].name, &PlacedKind::name) == 0) continue;
        while (std::ranges::count(kinds, kinds[i].name, &PlacedKind::name) > 1) kinds[i].name += fmt::format("#{}", i);
        text.set(fmt::format("placed.kind.{}.name", i), SceneText::quoted(kinds[i].name));
    }
    return kinds;
}

}  // namespace

void Document::save() {
    endStep();
    const FieldDesc& field = scene_->field.desc();
    SceneText text = source_.text;
    Companions files(file_, filed_);
    if (!painted_.empty()) settleOverrides("layer.", source_.overrides, text);
    for (std::size_t i = 0; i < field.layers.size(); ++i) {
        if (painted_.contains(field.layers[i].name)) saveLayer(field.layers[i], i, text, files);
    }
    if (hasPlanted_) {
        settleOverrides("placed.", source_.overrides, text);
        const std::string list = placedEditsText(placedEdits(), namedKinds(field.placedKinds, text));
        text.set("placed.edits", files.add("placed.edits", "placed", "csv", list));
    }
    const Blob marks = source_.marks;
    if (marks && (marks != savedMarks_ || !filed_ || text.stringAt("marks.file") != filed_->stringAt("marks.file"))) {
        settleOverrides("marks.", source_.overrides, text);
        text.set("marks.file", files.add("marks.file", "marks", "bin",
                                         {reinterpret_cast<const char*>(marks->data()), marks->size()}));
    }
    files.commit(text);
    filed_ = source_.text = std::move(text);
    savedAt_ = done_;
    savedMarks_ = marks;
}

}  // namespace sward::app
