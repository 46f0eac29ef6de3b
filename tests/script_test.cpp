// Movers, marks and blasts in scenes.
#include "support/fields.hpp"
#include "sward/scene_text.hpp"

namespace sward::test {
namespace {

Scene sceneFrom(const std::string& text) {
    return loadScene(SceneText("[terrain]\nsize = [60, 60]\n[terrain.noise]\nsamples = 61\n" + text), "s.toml");
}

const std::string kBusy =
    "[[mover]]\npath = [[5, 5], [15, 5], [15, 15]]\nspeed = 4\nlaps = 2\nstay = 1\ncount = 5\nspread = 8\n"
    "[[mover]]\nshape = 'box'\npath = [[5, 20], [25, 20]]\nspeed = 10\nstart = 1\nstay = 0\ncut = 0.05\nwash = 1\n"
    "[[mark]]\ncentre = [30, 30]\nscorch = 1\ntime = 2\n[[blast]]\nposition = [9, 9]\ntime = 5\n";

TEST(Script, TheFieldAtATimeDoesNotDependOnTheStepsToIt) {
    for (const double time : {2.71, 11.5, 1e9}) {
        Scene direct = sceneFrom(kBusy);
        direct.playTo(time);
        Scene stepped = sceneFrom(kBusy);
        for (const double earlier : {0.3, 9.0, 1.0, 1.01, 2.7, time - 0.2, time}) stepped.playTo(earlier);
        EXPECT_TRUE(stepped.field.saveMarks() == direct.field.saveMarks()) << time;
        EXPECT_EQ(direct.field.markUsage().trailBytes > 0, time < 20);
    }
}

TEST(Script, MoversGoThereAndBackOnTheGroundAndThenVanish) {
    Scene scene = sceneFrom(kBusy);
    const auto ballAt = [&](double time) {
        scene.playTo(time);
        return std::get<Sphere>(scene.script.actors().front().collider.body).centre;
    };
    EXPECT_EQ(ballAt(1), (Point3{9, scene.field.groundHeight({9, 5}).value_or(0) + 0.4, 5}));
    EXPECT_EQ(scene.script.localWinds().size(), 1);
    EXPECT_EQ(scene.field.probe({30, 30}).scorch, 0);
    EXPECT_NEAR(ballAt(6).z, 11, 1e-9);
    EXPECT_EQ(scene.script.localWinds().front().kind, LocalWindKind::kBlast);
    EXPECT_FLOAT_EQ(scene.field.probe({30, 30}).scorch, 1);
    for (int x = 50; x < 250; ++x) ASSERT_LT(scene.field.probe({0.1 * x, 20.3}).height, 0.052f) << x;
    EXPECT_NEAR(ballAt(10.5).x, 5, 1e-9);
    scene.playTo(11.5);
    EXPECT_TRUE(scene.script.actors().empty());
}

TEST(Script, BadKeysAreRefusedByName) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[[mover]]", "mover.0.path is needed"},
        {"[[mover]]\npath = [[0, 0]]\nspeed = 0", "mover.0.speed"},
        {"[[mover]]\npath = [[0, 0]]\nshape = 'cone'", R"("sphere", "capsule", "box")"},
        {"[[mover]]\npath = [[0, 0]]\ncut = 0.1\nscorch = 1", "cannot go with another"},
        {"[[mover]]\npath = [[0, 0], [9, 0]]\nlaps = 1e8", "time at which it vanishes"},
        {"[[mover]]\npath = [[0, 0]]\ncount = 4000000000", "mover.0.count"},
        {"[[mover]]\npath = [[0, 0]]\ncount = 17\nwash = 1", "washes and blasts at once"},
        {"[[mark]]\ncentre = [1, 1]", "mark.0.cut or scorch"},
        {"[[mark]]\ncentre = [1, 1]\nscorch = 2", "mark.0.scorch"},
        {"[[blast]]\nposition = [1, 1]\nradius = -1", "blast.0.radius"},
        {"[marks]\nfile = 'absent.bin'", "absent.bin"},
        {"[marks]\ntrail_megabytes = 0", "marks.trail_megabytes"}};
    for (const auto& one : cases) EXPECT_THAT([&] { sceneFrom(one.first); }, refusesWith(one.second)) << one.first;
}

}  // namespace
}  // namespace sward::test
