#pragma once

#include <vulkan/vulkan_core.h>

#include <GLFW/glfw3.h>

#include <filesystem>
#include <variant>
#include <vector>

#include <glm/glm.hpp>

namespace sward::app {

struct KeyPress {
    int key = 0;  ///< A letter is the one that it types, whatever the layout.
    int modifiers = 0;
};

enum class PointerAction { kMove, kPress, kRelease };

struct PointerEvent {
    PointerAction action = PointerAction::kMove;
    int button = 0;
    int modifiers = 0;
    glm::dvec2 at{};  ///< As shares of the window.
};

struct FileDrop {
    std::filesystem::path file;
};

struct CloseRequest {};

using WindowEvent = std::variant<KeyPress, PointerEvent, FileDrop, CloseRequest>;

/// It queues events, so that none is lost however long a frame takes.
class Window {
public:
    /// It starts hidden.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] GLFWwindow* get() const { return window_; }
    [[nodiscard]] static std::vector<const char*> vulkanExtensions();

    /// The size is in pixels of a screen that is not scaled, and is kept within the screen.
    void show(VkExtent2D size) const;
    /// While it is minimised, this waits a little for an event.
    std::vector<WindowEvent> poll();

    /// Zero while it is minimised.
    [[nodiscard]] VkExtent2D pixels() const;
    /// How much larger than usual the screen wants things drawn, in the window's own units.
    [[nodiscard]] float scale() const;
    [[nodiscard]] glm::dvec2 pointer() const;
    /// By its place on a US keyboard.
    [[nodiscard]] bool isDown(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }
    void setTitle(const std::string& title);

private:
    static Window& of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }
    void listen();
    [[nodiscard]] glm::dvec2 size() const;

    GLFWwindow* window_ = nullptr;
    std::vector<WindowEvent> events_;
    glm::dvec2 pointer_{};
    std::string title_;
};

}  // namespace sward::app
