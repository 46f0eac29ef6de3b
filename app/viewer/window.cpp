#include "viewer/window.hpp"

#include <utility>

#include "sward/error.hpp"

namespace sward::app {
namespace {

[[noreturn]] void noWindow() {
    const char* cause = "the cause is unknown";
    glfwGetError(&cause);
    const std::string message = std::string("cannot open a window: ") + cause + "; `sward render` needs none";
    glfwTerminate();
    throw Error(ErrorKind::kUnsupported, message);
}

}  // namespace

Window::Window() {
    if (glfwInit() == GLFW_FALSE) noWindow();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    window_ = glfwCreateWindow(640, 400, "Sward", nullptr, nullptr);
    if (window_ == nullptr) noWindow();
    glfwSetWindowUserPointer(window_, this);
    listen();
}

Window::~Window() {
    glfwTerminate();
}

void Window::listen() {
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        const char* name = key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(key, 0);
        if (name != nullptr && name[0] >= 'a' && name[0] <= 'z') key = GLFW_KEY_A + name[0] - 'a';
        if (action == GLFW_PRESS) of(window).events_.emplace_back(KeyPress{key, modifiers});
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        of(window).pointer_ = {x, y};
        of(window).events_.emplace_back(PointerEvent{.at = of(window).pointer()});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        of(window).events_.emplace_back(
            PointerEvent{action == GLFW_PRESS ? PointerAction::kPress : PointerAction::kRelease, button, modifiers,
                         of(window).pointer()});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) of(window).events_.emplace_back(FileDrop{paths[0]});
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { of(window).events_.emplace_back(CloseRequest{}); });
}

std::vector<const char*> Window::vulkanExtensions() {
    std::uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (names == nullptr) throw Error(ErrorKind::kUnsupported, "no Vulkan driver that can draw to a window was found");
    return {names, names + count};
}

void Window::show(VkExtent2D size) const {
    glm::ivec2 wanted = glm::vec2(size.width, size.height) * scale();
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glm::ivec2 room{};
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        if (room.x > 0) wanted = min(wanted, room);
    }
    glfwSetWindowSize(window_, wanted.x, wanted.y);
    glfwShowWindow(window_);
}

std::vector<WindowEvent> Window::poll() {
    if (pixels().width == 0) {
        glfwWaitEventsTimeout(0.25);
    } else {
        glfwPollEvents();
    }
    return std::exchange(events_, {});
}

VkExtent2D Window::pixels() const {
    glm::ivec2 size{};
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    if (size.x <= 0 || size.y <= 0 || glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE) return {};
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

glm::dvec2 Window::size() const {
    glm::ivec2 size{};
    glfwGetWindowSize(window_, &size.x, &size.y);
    return max(size, 1);
}

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    // Where the window's units are already scaled, they hold that many pixels.
    return pixels().width == 0 ? scale : scale * static_cast<float>(size().x / pixels().width);
}

glm::dvec2 Window::pointer() const {
    return pointer_ / size();
}

void Window::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

}  // namespace sward::app
