// The open document, and everything that could lose work: saving, reloading, opening another and quitting.
#pragma once

#include "viewer/file_stamps.hpp"

namespace sward::app {

/// What the user has still to answer.
enum class Question {
    kNone,
    kUnsaved,    ///< Whether to save before quitting or opening another file.
    kOverwrite,  ///< Whether to save over a file that has changed on disk.
};

enum class Answer { kSave, kDiscard, kCancel };

class Desk {
public:
    Desk(const std::filesystem::path& file, std::vector<std::string> overrides);

    [[nodiscard]] Document& document() { return *document_; }
    /// Goes up whenever a file is opened, but not when one is reloaded.
    [[nodiscard]] std::uint32_t openings() const { return openings_; }

    /// Each of these three may ask a question first.
    void save();
    void open(const std::filesystem::path& file);
    void quit();
    [[nodiscard]] Question question() const { return question_; }
    void answer(Answer answer);
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }

    /// Reloads a scene that has changed on disk, unless that would lose edits.
    void watch();
    /// Whether the files differ from what was loaded or saved.
    [[nodiscard]] bool isBehindDisk() const { return seen_ != loaded_; }
    /// Loses any edits.
    void reload();

    /// Runs an action. If that throws an `Error`, it keeps the message and returns false.
    bool attempt(const std::function<void()>& action);

    std::string error;  ///< The last one, until the user dismisses it or its cause is gone.

private:
    void replace(std::unique_ptr<Document> document);
    void write();
    void leave(std::function<void()> then);

    std::unique_ptr<Document> document_;
    FileStamps loaded_;
    FileStamps seen_;
    FileStamps tried_;  ///< At the last reload, which may have failed.
    std::uint32_t openings_ = 0;
    Question question_ = Question::kNone;
    std::function<void()> afterwards_;
    bool hasQuit_ = false;
};

}  // namespace sward::app
