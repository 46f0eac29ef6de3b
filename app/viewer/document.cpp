#include "viewer/document.hpp"

#include <algorithm>
#include <utility>

#include "sward/error.hpp"

namespace sward::app {
namespace {

namespace fs = std::filesystem;

/// Clear of a file's ids, and below those of the plants that a scene sows.
constexpr std::uint64_t kFirstPlantedId = std::uint64_t{1} << 62U;
constexpr std::size_t kHistoryBytes = std::size_t{512} << 20U;

}  // namespace

const Layer* findMask(const Field& field, std::string_view name) {
    for (const Layer& layer : field.desc().layers) {
        if (layer.name == name && std::holds_alternative<Mask>(layer.texels)) return &layer;
    }
    return nullptr;
}

std::vector<std::string> maskNames(const Field& field) {
    std::vector<std::string> names;
    for (const Layer& layer : field.desc().layers) {
        if (std::holds_alternative<Mask>(layer.texels)) names.push_back(layer.name);
    }
    return names;
}

Mask blockOf(const Mask& mask, GridIndex first, std::uint32_t columns, std::uint32_t rows) {
    Mask block{columns, rows};
    for (std::size_t row = first.row; row < first.row + rows; ++row) {
        const auto line = std::span(mask.samples).subspan(row * mask.columns + first.column, columns);
        block.samples.insert(block.samples.end(), line.begin(), line.end());
    }
    return block;
}

Document::Document(const fs::path& file, std::vector<std::string> overrides) : file_(file), nextId_(kFirstPlantedId) {
    if (file.empty()) {
        file_ = "field.toml";
        source_.text = SceneText(starterScene());
    } else if (isSceneFile(file)) {
        filed_ = source_.text = SceneText::read(file);
    } else {
        // The terrain may not open without its keys, so they become part of the scene.
        const auto isOfTerrain = [](const std::string& setting) {
            return setting.starts_with("terrain.") && !setting.starts_with("terrain.holes");
        };
        std::vector<std::string> terrain;
        std::ranges::copy_if(overrides, std::back_inserter(terrain), isOfTerrain);
        std::erase_if(overrides, isOfTerrain);
        file_.replace_extension(".toml");
        source_.text = SceneText(starterScene(file, terrain, file.parent_path()));
    }
    source_.overrides = std::move(overrides);
    scene_ = std::make_shared<Scene>(loadScene(source_.text, file_, source_.overrides));
    erasedBefore_ = scene_->placedEdits.erased;
    for (const Placed& plant : scene_->placedEdits.added) {
        touched_[plant.id] = plant;
        planted_.insert(plant.id);
    }
    openingMarks_ = std::make_shared<const std::vector<std::byte>>(scene_->script.openingMarks());
    if (source_.text.stringAt("marks.file")) savedMarks_ = source_.marks = openingMarks_;
}

Document::Step& Document::openStep() {
    ++revision_;
    if (std::exchange(open_, true)) return steps_.back();
    steps_.resize(done_);
    if (savedAt_ > done_) savedAt_.reset();
    return steps_.emplace_back();
}

void Document::endStep() {
    if (!std::exchange(open_, false)) return;
    std::size_t bytes = 0;
    std::size_t kept = 0;
    for (; kept < steps_.size() && bytes < kHistoryBytes; ++kept) {
        const Step& step = steps_[steps_.size() - 1 - kept];
        bytes += (step.source ? step.source->text.str().size() : 0) + step.seats.size() * sizeof(Seat);
        for (const Block& block : step.blocks) bytes += 2 * block.texels.samples.size();
    }
    const std::size_t dropped = steps_.size() - kept;
    steps_.erase(steps_.begin(), steps_.begin() + static_cast<std::ptrdiff_t>(dropped));
    savedAt_ = savedAt_ && *savedAt_ >= dropped ? std::optional(*savedAt_ - dropped) : std::nullopt;
    done_ = steps_.size();
}

void Document::adopt(const Source& source, Reach reach) {
    try {
        if (reach == Reach::kTuning && retuneScene(*scene_, source.text, file_, source.overrides)) return;
    } catch (const Error&) {
        retuneScene(*scene_, source_.text, file_, source_.overrides);
        throw;
    }
    // The files that these name may have been saved from a later step.
    SceneText text = source.text;
    for (const char* key : {"placed.edits", "marks.file"}) text.erase(key);
    auto scene = std::make_shared<Scene>(loadScene(text, file_, source.overrides));
    const Field& old = scene_->field;
    for (auto& [name, absent] : painted_) {
        if (const Layer* layer = findMask(old, name)) absent = std::get<Mask>(layer->texels);
        if (findMask(scene->field, name) != nullptr) scene->field.setLayer(name, {}, std::exchange(absent, {}));
    }
    for (const Placed& plant : erasedBefore_) {
        if (!old.findPlaced(plant.id)) scene->field.removePlaced(plant.id);
    }
    for (const auto& [id, plant] : touched_) {
        scene->field.removePlaced(id);
        if (old.findPlaced(id)) scene->field.place(plant);
    }
    remark(scene->field);
    scene->script = Script(scene->script.desc());
    scene->playTo(0);
    scene_ = std::move(scene);
}

void Document::change(Source source, Reach reach) {
    adopt(source, reach);
    Step& step = openStep();
    step.reach = std::max(step.reach, reach);
    if (!step.source) step.source = source_;
    source_ = std::move(source);
}

void Document::set(const std::string& key, const std::string& value, Reach reach) {
    Source source = source_;
    // A scene that lists no species is a meadow.
    if (key.starts_with("species.") && source.text.count("species") == 0)
        source.text.append("species", {R"(preset = "meadow")"});
    source.text.set(key, value);
    std::erase_if(source.overrides, [&](const std::string& setting) { return setting.starts_with(key + "="); });
    change(std::move(source), reach);
}

void Document::editText(Reach reach, const std::function<void(SceneText&)>& edit) {
    Source source = source_;
    edit(source.text);
    if (source.text != source_.text) change(std::move(source), reach);
}

void Document::treat(const Area& area, const Treatment& treatment) {
    scene_->field.treat(area, treatment);
    treatments_.emplace_back(area, treatment);
}

void Document::remark(Field& field) const {
    field.loadMarks(*openingMarks_);
    for (const auto& [area, treatment] : treatments_) field.treat(area, treatment);
}

void Document::keepMarks() {
    Field& field = scene_->field;
    const std::vector<std::byte> live = field.saveMarks();
    remark(field);
    Source source = source_;
    source.marks = std::make_shared<const std::vector<std::byte>>(field.saveMarks());
    field.loadMarks(live);
    change(std::move(source), Reach::kTuning);
}

void Document::exchange(Block& block) {
    const auto& mask = std::get<Mask>(findMask(scene_->field, block.layer)->texels);
    Mask before = blockOf(mask, block.first, block.texels.columns, block.texels.rows);
    scene_->field.setLayer(block.layer, block.first, block.texels);
    block.texels = std::move(before);
    painted_.try_emplace(block.layer);
}

void Document::exchange(Seat& seat) {
    const std::optional<Placed> before = scene_->field.findPlaced(seat.id);
    if (seat.plant) {
        scene_->field.place(*seat.plant);
    } else {
        scene_->field.removePlaced(seat.id);
    }
    touched_[seat.id] = seat.plant.value_or(before.value_or(Placed{}));
    seat.plant = before;
    hasPlanted_ = true;
}

// A step is of one kind of edit, so only the order within each kind matters.
void Document::exchange(Step& step) {
    if (step.source) {
        adopt(*step.source, step.reach);
        std::swap(*step.source, source_);
    }
    std::ranges::reverse(step.blocks);
    for (Block& block : step.blocks) exchange(block);
    std::ranges::reverse(step.seats);
    for (Seat& seat : step.seats) exchange(seat);
}

void Document::paint(const std::string& layer, GridIndex first, Mask texels) {
    Block block{layer, first, std::move(texels)};
    exchange(block);
    openStep().blocks.push_back(std::move(block));
}

void Document::plant(Placed plant) {
    do {
        plant.id = PlacedId{nextId_++};
    } while (scene_->field.findPlaced(plant.id) || touched_.contains(plant.id));
    planted_.insert(plant.id);
    Seat seat{plant.id, plant};
    exchange(seat);
    openStep().seats.push_back(seat);
}

void Document::uproot(PlacedId id) {
    if (!scene_->field.findPlaced(id)) return;
    Seat seat{id};
    exchange(seat);
    openStep().seats.push_back(seat);
}

void Document::undo() {
    endStep();
    if (!canUndo()) return;
    exchange(steps_[done_ - 1]);
    --done_;
}

void Document::redo() {
    if (!canRedo()) return;
    exchange(steps_[done_]);
    ++done_;
}

PlacedEdits Document::placedEdits() const {
    PlacedEdits edits{.erased = erasedBefore_};
    for (const auto& [id, plant] : touched_) {
        const bool stands = scene_->field.findPlaced(id).has_value();
        if (stands == planted_.contains(id)) (stands ? edits.added : edits.erased).push_back(plant);
    }
    return edits;
}

}  // namespace sward::app
