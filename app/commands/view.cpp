#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "commands/commands.hpp"
#include "output.hpp"
#include "sward/error.hpp"
#include "viewer/canvas.hpp"
#include "viewer/input.hpp"
#include "viewer/panels.hpp"

namespace sward::app {
namespace {

using Clock = std::chrono::steady_clock;

/// After a stall, the world goes on by no more than this many seconds.
constexpr double kLongestFrame = 0.25;
constexpr std::chrono::milliseconds kWatchPeriod{400};
/// About as many as one core of a software driver draws seven times a second.
constexpr double kDraftPixelsEach = 35'000;

ContextDesc withWindow(ContextDesc desc) {
    desc.windowExtensions = Window::vulkanExtensions();
    return desc;
}

std::filesystem::path freeScreenshotName() {
    for (int number = 1;; ++number) {
        std::filesystem::path name = fmt::format("sward_{:03}.png", number);
        if (!exists(symlink_status(name))) return name;
    }
}

class ViewerLoop {
public:
    ViewerLoop(Session& session, const ViewOptions& options)
        : session_(session),
          context_(withWindow(options.context)),
          swapchain_(context_, window_),
          studio_(context_),
          input_(window_, session) {
        window_.show(options.size.value_or(context_.isCpu() ? VkExtent2D{1024, 600} : VkExtent2D{1600, 900}));
        session.viewing.draft = options.draft.value_or(context_.isCpu());
        const double pixels = std::max(1.0 * window_.pixels().width * window_.pixels().height, 1.0);
        if (session.viewing.draft)
            session.viewing.resolution = static_cast<float>(
                std::clamp(std::sqrt(kDraftPixelsEach * std::thread::hardware_concurrency() / pixels), 0.2, 1.0));
    }

    /// Returns whether it drew.
    bool frame() {
        const std::vector<WindowEvent> events = window_.poll();
        const Clock::time_point now = Clock::now();
        const double seconds = std::chrono::duration<double>(now - std::exchange(lastFrame_, now)).count();
        if (!canvas_ || (!canvas_->suitsWindow() && window_.pixels().width > 0)) canvas_.emplace(context_, window_);
        if (window_.pixels().width == 0) {
            for (const WindowEvent& event : events) input_.take(event);
            // A question has to be seen.
            if (session_.desk.question() != Question::kNone) glfwRestoreWindow(window_.get());
            return false;
        }
        session_.windowSize = window_.pixels();
        Canvas::begin();
        for (const WindowEvent& event : events) input_.take(event);
        if (now > nextWatch_) {
            session_.desk.watch();
            nextWatch_ = now + kWatchPeriod;
        }
        followDocument();
        input_.steer(std::min(seconds, kLongestFrame));
        drawPanels(session_, profiler_, context_.device().properties().deviceName);
        followDocument();
        play(session_.paused ? 0 : std::min(seconds, kLongestFrame));
        swapchain_.present(canvas_->finish(drawField()));
        profiler_.note(studio_.report(), seconds);
        if (std::exchange(session_.wantsScreenshot, false)) takeScreenshot();
        showTitle();
        return true;
    }

    void writeScreen(OutputFile& file) const {
        if (!canvas_) return;
        file.write(encodePng(canvas_->capture()));
        file.commit();
    }

private:
    /// Another scene starts its script again, and another file also its camera.
    void followDocument() {
        if (std::exchange(scene_, session_.document().scene()) != scene_) {
            session_.time = 0;
            session_.toys = {};
        }
        if (std::exchange(openings_, session_.desk.openings()) != openings_) {
            session_.goTo(0);
            session_.viewing.area.reset();
            session_.viewing.frozen.reset();
        }
        session_.keepChoices();
    }

    void play(double seconds) {
        session_.time += seconds;
        // A script that has run out of room for its marks would fail again in every frame.
        if (!session_.desk.attempt([&] { session_.toys.play(*scene_, session_.rover, session_.time, seconds); }))
            scene_->script = {};
    }

    /// If the device cannot draw an edit or a setting, the last that it could draw stays.
    const Stage& drawField() {
        try {
            const Stage& stage = studio_.draw(scene_, session_.viewing, session_.shot(), session_.toys.winds());
            lastGood_ = {scene_, session_.viewing, session_.document().revision()};
            return stage;
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::kSystem || error.kind() == ErrorKind::kDeviceLost || !lastGood_.scene) throw;
            session_.desk.error = error.what();
        }
        session_.viewing = lastGood_.viewing;
        if (std::exchange(lastGood_.revision, session_.document().revision()) != session_.document().revision())
            session_.document().undo();
        return studio_.draw(lastGood_.scene, session_.viewing, session_.shot(), {});
    }

    void takeScreenshot() {
        session_.desk.attempt([&] {
            const std::filesystem::path name = freeScreenshotName();
            OutputFile file(name);
            writeScreen(file);
            session_.notice = "Wrote " + name.string();
        });
    }

    void showTitle() {
        const Document& document = session_.document();
        const bool asks = session_.desk.question() != Question::kNone;
        window_.setTitle(fmt::format("{}{}{} - Sward", document.file().filename().string(),
                                     document.isModified() ? "*" : "",
                                     asks                          ? " (save?)"
                                     : session_.desk.error.empty() ? ""
                                                                   : " (error)"));
    }

    Session& session_;
    Window window_;
    Context context_;
    Swapchain swapchain_;
    Studio studio_;
    std::optional<Canvas> canvas_;
    Input input_;
    Profiler profiler_;
    std::shared_ptr<Scene> scene_;
    struct {
        std::shared_ptr<Scene> scene;
        Viewing viewing;
        std::uint64_t revision = 0;
    } lastGood_;
    std::uint32_t openings_ = 0;
    Clock::time_point lastFrame_ = Clock::now();
    Clock::time_point nextWatch_;
};

}  // namespace

void view(const ViewOptions& options) {
    Session session(options.scene.file, options.scene.overrides);
    options.scene.report(session.scene());
    session.goTo(
        static_cast<std::size_t>(&findCamera(session.scene(), options.camera) - session.scene().cameras.data()));
    session.viewing.overlay = options.overlay;
    std::optional<OutputFile> screenshot;
    if (!options.screenshot.empty()) screenshot.emplace(options.screenshot);

    ViewerLoop viewer(session, options);
    for (std::uint64_t drawn = 0; !session.desk.hasQuit() && drawn != options.exitAfter;)
        drawn += viewer.frame() ? 1 : 0;
    if (screenshot) viewer.writeScreen(*screenshot);
}

}  // namespace sward::app
