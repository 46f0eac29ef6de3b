// The real window, on a display of its own, driven by the X server's own input events.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "io/raster/raster_file.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"
#include "sward/scene.hpp"

namespace sward::test {
namespace {

using namespace std::chrono_literals;

/// A shell command that runs until it ends or this does.
class Process {
public:
    explicit Process(const std::string& line) : id_(fork()) {
        if (id_ != 0) return;
        execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
        _exit(127);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (status()) return;
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }

    /// Nothing while it runs.
    std::optional<int> status() {
        if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_)
            status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
        return status_;
    }

private:
    pid_t id_;
    std::optional<int> status_;
};

bool eventually(const std::function<bool()>& holds) {
    for (const auto end = std::chrono::steady_clock::now() + 60s; std::chrono::steady_clock::now() < end;) {
        if (holds()) return true;
        std::this_thread::sleep_for(30ms);
    }
    return false;
}

class ViewerTest : public testing::Test {
protected:
    void SetUp() override {
        server.emplace(inFolder("exec Xvfb -displayfd 1 -screen 0 900x700x24 -nolisten tcp -noreset >display 2>xvfb"));
        ASSERT_TRUE(eventually([&] { return server->status() || read("display").ends_with('\n'); }));
        if (server->status() == 127) GTEST_SKIP() << "Xvfb is not installed";
        environment = "export DISPLAY=:" + read("display");
    }

    [[nodiscard]] std::string inFolder(const std::string& line) const {
        return environment + "cd '" + scratch.path().string() + "' && " + line;
    }
    [[nodiscard]] std::string read(const std::string& name) const {
        return exists(scratch.path() / name) ? contentsOf(scratch.path() / name) : "";
    }

    void send(const std::string& actions) const { ASSERT_EQ(std::system(inFolder("xdotool " + actions).c_str()), 0); }

    /// The title says which file is open, whether it is modified, and whether there is a question or an error.
    bool titleBecomes(const std::string& pattern) {
        const std::string search = inFolder("xdotool search --name '^" + pattern + " - Sward$' >window 2>&1");
        return eventually([&] { return viewer->status() || std::system(search.c_str()) == 0; }) && !viewer->status();
    }

    void open(const std::string& size) {
        viewer.emplace(inFolder("exec '" SWARD_PROGRAM "' view s.toml --validate --size " + size + " 2>stderr"));
        ASSERT_TRUE(titleBecomes("s.toml")) << read("stderr");
        window = std::to_string(std::stol(read("window")));
        send("windowmove " + window + " 0 0 windowfocus --sync " + window);
    }

    /// It also shows that the viewer has taken in all earlier input.
    std::string screenshot() {
        send("key F12");
        EXPECT_TRUE(eventually([&] { return viewer->status() || !read("sward_001.png").empty(); }));
        std::filesystem::rename(scratch.path() / "sward_001.png", scratch.path() / "shot.png");
        return read("shot.png");
    }

    void drag(const std::string& from, const std::string& to) {
        send("mousemove " + from);
        screenshot();
        send("keydown ctrl mousedown 1 mousemove " + to + " mouseup 1 keyup ctrl");
    }

    void expectCleanExit() {
        ASSERT_TRUE(eventually([&] { return viewer->status().has_value(); }));
        EXPECT_EQ(viewer->status(), 0) << read("stderr");
    }

    Scratch scratch;
    std::string environment;
    std::string window;
    std::optional<Process> server;
    std::optional<Process> viewer;
};

constexpr const char* kStillScene = R"(# A comment.
[terrain]
size = [30, 30]
[[layer]]
name = "paint"
fill = 1
resolution = [120, 120]
[[species]]
density = 60
layer = "paint"
[wind]
strength = 0
speed = 0
[[camera]]
position = [15, 7, 24]
look_at = [15, 0, 15]
)";

TEST_F(ViewerTest, OpenMovePaintUndoSaveResizeQuitAndReopenGiveTheSameField) {
    const std::filesystem::path file = scratch.write("s.toml", kStillScene);
    ASSERT_NO_FATAL_FAILURE(open("400x300"));
    send("key Tab");
    const std::string start = screenshot();
    send("keydown w");
    EXPECT_TRUE(eventually([&] { return screenshot() != start; }));
    send("keyup w key c");
    EXPECT_TRUE(screenshot() == start);

    send("key 7");
    drag("80 150", "320 150");
    ASSERT_TRUE(titleBecomes("s.toml[*]"));
    const std::string painted = screenshot();
    drag("200 60", "200 280");
    EXPECT_FALSE(painted == start || screenshot() == painted);
    send("key ctrl+z");
    EXPECT_TRUE(screenshot() == painted);

    send("key ctrl+q");
    ASSERT_TRUE(titleBecomes("s.toml[*] [(]save[?][)]"));
    send("key Escape key ctrl+s");
    ASSERT_TRUE(titleBecomes("s.toml"));
    send("windowsize --sync " + window + " 330 260");
    screenshot();
    const std::string resized = screenshot();
    EXPECT_EQ(readRaster(scratch.path() / "shot.png").columns, 330);
    send("key ctrl+q");
    expectCleanExit();

    const Scene saved = loadScene(file);
    EXPECT_EQ(saved.field.probe({15, 15}).density, 0);
    EXPECT_EQ(saved.field.probe({15, 19}).density, 60);
    EXPECT_TRUE(read("s.toml").starts_with("# A comment."));
    ASSERT_NO_FATAL_FAILURE(open("400x300"));
    send("key Tab");
    EXPECT_TRUE(screenshot() == painted);
    send("windowsize --sync " + window + " 330 260");
    screenshot();
    EXPECT_TRUE(screenshot() == resized);
}

TEST_F(ViewerTest, EveryPanelDrawsASliderEditsAndABrokenSceneShowsItsError) {
    scratch.write("s.toml", kStillScene);
    ASSERT_NO_FATAL_FAILURE(open("700x520"));
    for (const char* key : {"F3", "9", "7", "F4", "F5", "F2"}) {
        send(std::string("key ") + key);
        screenshot();
    }
    // The wind's strength is the Sky tab's second slider.
    for (const char* action : {"mousemove 100 116", "mousedown 1", "mouseup 1"}) {
        send(action);
        screenshot();
    }
    send("key ctrl+s");
    ASSERT_TRUE(eventually([&] { return loadScene(scratch.path() / "s.toml").sky.wind.strength > 0.5f; }));

    scratch.write("s.toml", "[wind");
    ASSERT_TRUE(titleBecomes("s.toml [(]error[)]"));
    scratch.write("s.toml", kStillScene);
    ASSERT_TRUE(titleBecomes("s.toml"));
    send("key ctrl+q");
    expectCleanExit();
}

}  // namespace
}  // namespace sward::test
