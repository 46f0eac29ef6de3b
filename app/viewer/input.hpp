#pragma once

#include "viewer/session.hpp"
#include "viewer/window.hpp"

namespace sward::app {

/// The controls, as the screen lists them.
constexpr const char* kControls =
    "WASD move   Q/E down, up   Shift run   right drag look   F walk/fly   C next camera   wheel brush size\n"
    "1-9 tools   Ctrl+Z/Y undo, redo   Ctrl+S save   Ctrl+Q quit   P pause   F1-F5 panels   Tab hide   F12 screenshot";

/// Turns a window's events into changes to a session. Call it inside a frame of Dear ImGui, whose panels come first.
class Input {
public:
    Input(const Window& window, Session& session) : window_(window), session_(session) {}

    void take(const WindowEvent& event) { std::visit(*this, event); }
    /// Acts on the keys that are held.
    void steer(double seconds);
    /// Ends any drag.
    void release();

    void operator()(const KeyPress& press);
    void operator()(const PointerEvent& event);
    void operator()(const FileDrop& drop);
    void operator()(const CloseRequest& request);

private:
    void command(const KeyPress& press);
    void dragTo(glm::dvec2 at);

    const Window& window_;
    Session& session_;
    glm::dvec2 pointer_{};
    std::optional<int> lookButton_;
    std::optional<Sense> dragging_;
    std::optional<glm::dvec3> lastGround_;
};

}  // namespace sward::app
