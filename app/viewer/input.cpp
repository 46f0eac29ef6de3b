#include "viewer/input.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace sward::app {

void Input::command(const KeyPress& press) {
    Desk& desk = session_.desk;
    const bool shifted = (press.modifiers & GLFW_MOD_SHIFT) != 0;
    const int key = press.key == GLFW_KEY_Z && shifted ? GLFW_KEY_Y : press.key;
    if (key != GLFW_KEY_Z && key != GLFW_KEY_Y && key != GLFW_KEY_S && key != GLFW_KEY_Q) return;
    release();
    if (key == GLFW_KEY_Z) desk.attempt([&] { desk.document().undo(); });
    if (key == GLFW_KEY_Y) desk.attempt([&] { desk.document().redo(); });
    if (key == GLFW_KEY_S) desk.save();
    if (key == GLFW_KEY_Q) desk.quit();
}

void Input::operator()(const KeyPress& press) {
    const int key = press.key;
    if (key == GLFW_KEY_F12) session_.wantsScreenshot = true;
    if (session_.desk.question() != Question::kNone) {
        if (key == GLFW_KEY_ENTER) session_.desk.answer(Answer::kSave);
        if (key == GLFW_KEY_D) session_.desk.answer(Answer::kDiscard);
        if (key == GLFW_KEY_ESCAPE) session_.desk.answer(Answer::kCancel);
        return;
    }
    if (ImGui::GetIO().WantTextInput) return;
    if ((press.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0) return command(press);
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9) {
        release();
        session_.tools.tool = static_cast<Tool>(key - GLFW_KEY_1);
        session_.wantedTab = Tab::kTools;
    }
    if (key >= GLFW_KEY_F1 && key < GLFW_KEY_F1 + static_cast<int>(kTabNames.size())) {
        session_.wantedTab = static_cast<Tab>(key - GLFW_KEY_F1);
        session_.showsPanels = true;
    }
    if (key == GLFW_KEY_F) session_.rover.toggleGait();
    if (key == GLFW_KEY_C) session_.goTo(session_.lastCamera + 1);
    if (key == GLFW_KEY_P) session_.paused = !session_.paused;
    if (key == GLFW_KEY_TAB) session_.showsPanels = !session_.showsPanels;
}

void Input::dragTo(glm::dvec2 at) {
    const std::optional<glm::dvec3> ground = groundSeenAt(session_.scene().field, session_.shot(), at);
    if (!ground || !dragging_ || ground == lastGround_) return;
    // Across a crest the pointer leaps over ground that it never touched.
    const double nearer = std::min(distance(*ground, toGlm(session_.rover.camera().position)),
                                   distance(lastGround_.value_or(*ground), toGlm(session_.rover.camera().position)));
    const bool joined = lastGround_ && distance(*ground, *lastGround_) < 2 * nearer;
    const Stroke stroke{joined ? *lastGround_ : *ground, *ground, *dragging_};
    lastGround_ = ground;
    session_.desk.attempt([&] {
        session_.toys.drag(session_.document(), session_.tools, stroke, session_.time);
        session_.brushes.drag(session_.document(), session_.tools, stroke);
    });
}

void Input::release() {
    if (!std::exchange(dragging_, std::nullopt)) return;
    lastGround_.reset();
    session_.toys.release();
    session_.brushes.release(session_.document());
}

void Input::operator()(const PointerEvent& event) {
    const glm::dvec2 moved = event.at - std::exchange(pointer_, event.at);
    const bool isLeft = event.button == GLFW_MOUSE_BUTTON_LEFT;
    if (event.action == PointerAction::kRelease) {
        if (lookButton_ == event.button) lookButton_.reset();
        if (isLeft) release();
        return;
    }
    if (event.action == PointerAction::kPress) {
        if (ImGui::GetIO().WantCaptureMouse || session_.desk.question() != Question::kNone) return;
        if (isLeft && session_.tools.tool != Tool::kLook) {
            dragging_ = (event.modifiers & GLFW_MOD_CONTROL) != 0 ? Sense::kErase : Sense::kApply;
        } else {
            lookButton_ = event.button;
        }
    }
    const VkExtent2D size = session_.windowSize;
    if (lookButton_)
        session_.rover.turn(moved * glm::dvec2(size.width, size.height) * (1.5 / session_.shot().viewer().focalLength));
    if (dragging_) dragTo(event.at);
}

void Input::operator()(const FileDrop& drop) {
    release();
    session_.desk.open(drop.file);
}

void Input::operator()(const CloseRequest& /*request*/) {
    release();
    session_.desk.quit();
}

void Input::steer(double seconds) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto axis = [&](int less, int more) {
        return (window_.isDown(more) ? 1.0 : 0) - (window_.isDown(less) ? 1.0 : 0);
    };
    glm::dvec3 wish(0);
    if (!io.WantTextInput && !window_.isDown(GLFW_KEY_LEFT_CONTROL) && session_.desk.question() == Question::kNone) {
        wish = {axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E), axis(GLFW_KEY_S, GLFW_KEY_W)};
        session_.rover.turn(glm::dvec2(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_UP, GLFW_KEY_DOWN)) *
                            seconds);
    }
    session_.rover.move(session_.scene().field, wish * (io.KeyShift ? 4.0 : 1.0), seconds);
    if (dragging_ && wish != glm::dvec3(0)) dragTo(pointer_);
    session_.cursor.reset();
    if (io.WantCaptureMouse || session_.tools.tool == Tool::kLook) return;
    session_.tools.radius =
        std::clamp(session_.tools.radius * std::pow(1.15f, io.MouseWheel), kSmallestBrush, kLargestBrush);
    session_.cursor = groundSeenAt(session_.scene().field, session_.shot(), pointer_);
}

}  // namespace sward::app
