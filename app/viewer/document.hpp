// A scene that is being edited: its text, what has been painted and planted, and the history of both.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "sward/scene_text.hpp"

namespace sward::app {

/// How much of a scene must be read again after an edit to its text.
enum class Reach {
    kTuning,     ///< What `retuneScene` takes in.
    kStructure,  ///< All of it, into a new `Scene`.
};

/// Edits gather into one step of the history until `endStep`. One that throws changes nothing.
class Document {
public:
    /// A terrain file becomes a new scene beside it, and an empty path a new one of hills in the working folder.
    Document(const std::filesystem::path& file, std::vector<std::string> overrides);

    [[nodiscard]] const std::shared_ptr<Scene>& scene() const { return scene_; }
    [[nodiscard]] const SceneText& text() const { return source_.text; }
    /// Where it is saved.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// Whether it came from that file, or has been saved there.
    [[nodiscard]] bool isFiled() const { return filed_.has_value(); }
    [[nodiscard]] const std::vector<std::string>& overrides() const { return source_.overrides; }

    /// Sets a key to a TOML value, in place of any override of it.
    void set(const std::string& key, const std::string& value, Reach reach = Reach::kTuning);
    void editText(Reach reach, const std::function<void(SceneText&)>& edit);
    void paint(const std::string& layer, GridIndex first, Mask texels);
    /// It gets an id of its own.
    void plant(Placed plant);
    void uproot(PlacedId id);
    /// This is no edit, until `keepMarks` makes all the treatments so far part of the scene.
    void treat(const Area& area, const Treatment& treatment);
    void keepMarks();

    /// Goes up with every edit.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    void endStep();
    [[nodiscard]] bool canUndo() const { return open_ || done_ > 0; }
    [[nodiscard]] bool canRedo() const { return !open_ && done_ < steps_.size(); }
    void undo();
    void redo();
    [[nodiscard]] bool isModified() const { return open_ || savedAt_ != done_; }

    /// Writes the scene and the files that hold what was painted, planted and kept. If any cannot be written, none is
    /// replaced.
    void save();

private:
    using Blob = std::shared_ptr<const std::vector<std::byte>>;
    struct Source {
        SceneText text;
        std::vector<std::string> overrides;
        Blob marks;  ///< Null if the scene has none.
    };
    struct Block {
        std::string layer;
        GridIndex first;
        Mask texels;
    };
    struct Seat {
        PlacedId id;
        std::optional<Placed> plant;
    };
    /// What the document held before a step, or after it once it is undone. Exchanging it goes the other way.
    struct Step {
        std::optional<Source> source;
        Reach reach = Reach::kTuning;
        std::vector<Block> blocks;
        std::vector<Seat> seats;
    };

    Step& openStep();
    void change(Source source, Reach reach);
    void adopt(const Source& source, Reach reach);
    void exchange(Block& block);
    void exchange(Seat& seat);
    void exchange(Step& step);
    /// Gives a field the marks that the scene came with and the treatments, and none of a script's.
    void remark(Field& field) const;
    [[nodiscard]] PlacedEdits placedEdits() const;

    std::filesystem::path file_;
    Source source_;
    std::optional<SceneText> filed_;  ///< What the file held when it was last read or written.
    std::shared_ptr<Scene> scene_;

    std::map<std::string, Mask> painted_;  ///< Each has its texels here only while the scene lacks it.
    std::vector<Placed> erasedBefore_;     ///< By the edits that the scene came with.
    bool hasPlanted_ = false;
    std::map<PlacedId, Placed> touched_;  ///< Every plant that has been planted or uprooted, as it stood.
    std::set<PlacedId> planted_;
    std::uint64_t nextId_ = 0;

    Blob openingMarks_;
    Blob savedMarks_;
    std::vector<std::pair<Area, Treatment>> treatments_;

    std::deque<Step> steps_;
    std::size_t done_ = 0;
    std::uint64_t revision_ = 0;
    bool open_ = false;  ///< The last step is still gathering edits.
    std::optional<std::size_t> savedAt_ = 0;
};

/// Null unless the field has a mask of that name.
const Layer* findMask(const Field& field, std::string_view name);

std::vector<std::string> maskNames(const Field& field);

/// Part of a mask, which must lie inside it.
Mask blockOf(const Mask& mask, GridIndex first, std::uint32_t columns, std::uint32_t rows);

}  // namespace sward::app
