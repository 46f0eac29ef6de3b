#include "viewer/desk.hpp"

#include <utility>

namespace sward::app {

Desk::Desk(const std::filesystem::path& file, std::vector<std::string> overrides) {
    replace(std::make_unique<Document>(file, std::move(overrides)));
}

void Desk::replace(std::unique_ptr<Document> document) {
    document_ = std::move(document);
    seen_ = loaded_ = FileStamps(*document_);
    error.clear();
}

bool Desk::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::runtime_error& failure) {
        error = failure.what();
        return false;
    }
}

void Desk::write() {
    const std::function<void()> then = std::exchange(afterwards_, {});
    if (!attempt([&] { document_->save(); })) return;
    seen_ = loaded_ = FileStamps(*document_);
    error.clear();
    if (then) then();
}

void Desk::save() {
    const bool clobbers = document_->isFiled() ? loaded_.now() != loaded_ : exists(document_->file());
    question_ = clobbers ? Question::kOverwrite : Question::kNone;
    if (!clobbers) write();
}

void Desk::leave(std::function<void()> then) {
    if (!document_->isModified()) return then();
    afterwards_ = std::move(then);
    question_ = Question::kUnsaved;
}

void Desk::open(const std::filesystem::path& file) {
    leave([this, file] {
        attempt([&] {
            replace(std::make_unique<Document>(file, std::vector<std::string>{}));
            ++openings_;
        });
    });
}

void Desk::quit() {
    leave([this] { hasQuit_ = true; });
}

void Desk::answer(Answer answer) {
    const Question asked = std::exchange(question_, Question::kNone);
    if (asked == Question::kNone) return;
    if (answer == Answer::kSave) return asked == Question::kUnsaved ? save() : write();
    const std::function<void()> then = std::exchange(afterwards_, {});
    if (answer == Answer::kDiscard && then) then();
}

void Desk::reload() {
    attempt([&] {
        // Stamps from before the reading catch a write that was still going on.
        const FileStamps before = loaded_.now();
        replace(std::make_unique<Document>(document_->file(), document_->overrides()));
        if (before.now() != before) loaded_ = before;
    });
}

void Desk::watch() {
    if (!document_->isFiled() || question_ != Question::kNone) return;
    seen_ = loaded_.now();
    if (isBehindDisk() && !document_->isModified() && std::exchange(tried_, seen_) != seen_) reload();
}

}  // namespace sward::app
