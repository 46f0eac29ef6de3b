// The viewer's editing, history and saving, with no window.
#include "encode.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"
#include "viewer/session.hpp"

namespace sward::test {
namespace {

using app::Answer;
using app::Question;
using app::Sense;
using app::Tool;
using testing::HasSubstr;

constexpr const char* kScene = R"(# Mine.
[terrain]
size = [24, 24]   # metres

[[layer]]
name = "a/b"
file = "splat.png"
channel = "g"     # the green one

[[species]]
density = 20      # sparse
layer = "a/b"

[placed]
file = "mine.csv"

[[placed.kind]]
name = '=stone, "big"'
shape = "stone"
count = 12
)";

class DocumentTest : public testing::Test {
protected:
    static std::filesystem::path prepare(Scratch& folder) {
        folder.write("splat.png", app::encodePng(app::ScreenPicture{48, 48, {std::size_t{48} * 48, {10, 200, 30, 0}}}));
        folder.write("mine.csv", "sward-placed,1\nkind,x,z,#note\n\"=stone, \"\"big\"\"\",4,4,keep me\n");
        return folder.write("s.toml", kScene);
    }

    void drag(Tool tool, glm::dvec3 from, glm::dvec3 to, Sense sense = Sense::kApply) {
        session.tools.tool = tool;
        session.brushes.drag(session.document(), session.tools, {from, from, sense});
        session.brushes.drag(session.document(), session.tools, {from, to, sense});
        session.brushes.release(session.document());
    }

    void setDensity(const std::string& value) {
        session.document().set("species.0.density", value);
        session.document().endStep();
    }

    struct State {
        std::vector<Plant> plants;
        std::map<PlacedId, Placed> placed;
        bool operator==(const State&) const = default;
    };

    static State stateOf(const Scene& scene) {
        State state{plantsIn(scene.field)};
        for (const Placed& plant : scene.field.desc().placed) state.placed[plant.id] = plant;
        return state;
    }

    [[nodiscard]] std::string read(const char* name) const { return contentsOf(scratch.path() / name); }

    Scratch scratch;
    std::filesystem::path file = prepare(scratch);
    app::Session session{file, {}};
    app::Desk& desk = session.desk;
};

TEST_F(DocumentTest, EveryKindOfEditUndoesRedoesAndReopensTheSame) {
    session.tools.layer = "a/b";
    session.tools.radius = 4;
    const std::vector<std::function<void()>> edits{[&] { drag(Tool::kPaint, {3, 0, 3}, {12, 0, 9}, Sense::kErase); },
                                                   [&] { setDensity("35.5"); },
                                                   [&] { drag(Tool::kPlant, {4, 0, 4}, {20, 0, 6}, Sense::kErase); },
                                                   [&] { drag(Tool::kPlant, {9, 0, 9}, {9, 0, 18}); },
                                                   [&] { drag(Tool::kClear, {10, 0, 12}, {14, 0, 12}); },
                                                   [&] { drag(Tool::kClear, {12, 0, 12}, {12, 0, 12}, Sense::kErase); },
                                                   [&] {
                                                       session.document().set("species.0.preset", "'meadow'");
                                                       session.document().endStep();
                                                   },
                                                   [&] {
                                                       session.tools.layer = addLayer(session.document(), 0, {});
                                                       session.document().endStep();
                                                   },
                                                   [&] { drag(Tool::kPaint, {20, 0, 20}, {20, 0, 9}, Sense::kErase); }};
    std::vector<State> states{stateOf(session.scene())};
    for (const auto& edit : edits) {
        edit();
        states.push_back(stateOf(session.scene()));
        ASSERT_FALSE(states.back() == states[states.size() - 2]) << states.size();
    }
    const auto saveAndCompare = [&](const State& expected) {
        desk.save();
        ASSERT_EQ(desk.error, "");
        EXPECT_FALSE(session.document().isModified());
        EXPECT_TRUE(stateOf(loadScene(file)) == expected);
    };
    saveAndCompare(states.back());
    for (std::size_t i = edits.size(); i-- > 0;) {
        session.document().undo();
        ASSERT_TRUE(stateOf(session.scene()) == states[i]) << i;
    }
    saveAndCompare(states.front());
    for (std::size_t i = 1; i < states.size(); ++i) {
        session.document().redo();
        ASSERT_TRUE(stateOf(session.scene()) == states[i]) << i;
    }
    saveAndCompare(states.back());

    // A second sitting adds to the first one's files.
    desk.reload();
    drag(Tool::kPlant, {9, 0, 9}, {9, 0, 9}, Sense::kErase);
    session.document().treat({Circle{{5, 20}, 3}}, Cut{});
    session.document().keepMarks();
    saveAndCompare(stateOf(session.scene()));
}

TEST_F(DocumentTest, SavingKeepsCommentsSourcesAndOverridesOutOfHarm) {
    const std::string splat = read("splat.png");
    const std::string list = read("mine.csv");
    scratch.write("s.a_b.png", "somebody's");
    app::Document document(file, {"seed=9", "species.0.density=5"});
    document.set("species.0.density", "30");
    EXPECT_EQ(document.scene()->field.desc().species[0].density, 30);
    document.paint("a/b", {1, 1}, {1, 1, {12345}});
    document.save();
    document.paint("a/b", {2, 1}, {1, 1, {54321}});
    document.save();

    std::string expected = kScene;
    const auto replace = [&](const std::string& from, const std::string& to) {
        expected.replace(expected.find(from), from.size(), to);
    };
    replace("= 20 ", "= 30 ");
    replace("\"splat.png\"", "\"s.a_b2.png\"");
    replace("channel = \"g\"     ", "");
    EXPECT_EQ(read("s.toml"), expected);
    EXPECT_TRUE(read("splat.png") == splat && read("mine.csv") == list && read("s.a_b.png") == "somebody's");
    const Mask mask = std::get<Mask>(loadScene(file).field.desc().layers[0].texels);
    EXPECT_THAT(std::span(mask.samples).subspan(48, 3), testing::ElementsAre(200 * 257, 12345, 54321));
}

TEST_F(DocumentTest, HistoryReachesBackPastSavesOfKindsAndMarks) {
    scratch.write("s.toml", "[terrain]\nsize = [24, 24]\n[[mark]]\ncentre = [20, 20]\nscorch = 1\ntime = 1\n");
    desk.reload();
    const auto keep = [&](app::Document& document, double x) {
        document.scene()->playTo(2);
        document.treat({Circle{{x, 5}}}, Scorch{});
        document.keepMarks();
        document.save();
    };
    keep(session.document(), 5);
    app::Document document(file, {"placed.kind.0.shape=stone"});
    keep(document, 10);
    document.plant({});
    document.save();
    EXPECT_EQ(loadScene(file).field.desc().placed.size(), 1);
    document.editText(app::Reach::kStructure, [](SceneText& text) { text.append("placed.kind", {"shape = 'bush'"}); });
    document.endStep();
    document.plant({.kind = 1});
    document.save();
    const auto scorched = [&](double x, double z) { return loadScene(file).field.probe({x, z}).scorch > 0; };
    EXPECT_TRUE(scorched(5, 5) && scorched(10, 5) && !scorched(20, 20));
    while (document.canUndo()) document.undo();
    document.save();
    EXPECT_TRUE(scorched(5, 5) && !scorched(10, 5) && loadScene(file).field.desc().placed.empty());
}

TEST_F(DocumentTest, AFailedEditOrSaveLosesNothing) {
    setDensity("30");
    EXPECT_THAT([&] { setDensity("-1"); }, refusesWith("species.0.density"));
    EXPECT_EQ(session.scene().field.desc().species[0].density, 30);
    session.document().paint("a/b", {}, {1, 1, {0}});

    // The scene is written last, and cannot be.
    std::filesystem::remove(file);
    std::filesystem::create_directory(file);
    desk.quit();
    desk.answer(Answer::kSave);
    desk.answer(Answer::kSave);
    EXPECT_THAT(desk.error, HasSubstr("cannot write"));
    EXPECT_TRUE(session.document().isModified() && !desk.hasQuit());
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 3);
}

TEST_F(DocumentTest, LeavingUnsavedWorkOrSavingOverAChangedFileAsksFirst) {
    setDensity("30");
    desk.open(scratch.write("other.toml", ""));
    ASSERT_EQ(desk.question(), Question::kUnsaved);
    desk.answer(Answer::kCancel);
    EXPECT_EQ(session.document().file(), file);

    scratch.write("s.toml", "# theirs\n");
    desk.watch();
    EXPECT_TRUE(desk.isBehindDisk() && session.document().isModified());
    desk.quit();
    desk.answer(Answer::kSave);
    ASSERT_EQ(desk.question(), Question::kOverwrite);
    desk.answer(Answer::kCancel);
    EXPECT_TRUE(read("s.toml") == "# theirs\n" && !desk.hasQuit());
    desk.save();
    desk.answer(Answer::kSave);
    EXPECT_THAT(read("s.toml"), HasSubstr("density = 30 "));
    EXPECT_FALSE(desk.hasQuit());

    // A terrain file is a new scene, whose name is taken here.
    desk.open(scratch.write("s.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 90\n1 2\n3 4\n"));
    EXPECT_EQ(session.scene().field.bounds().max.x, 90) << desk.error;
    desk.save();
    EXPECT_EQ(desk.question(), Question::kOverwrite);
}

TEST_F(DocumentTest, AnEditElsewhereReloadsAndABrokenOneLeavesTheLastGoodField) {
    scratch.write("s.toml", "[[species]]\ndensty = 4\n");
    desk.watch();
    EXPECT_THAT(desk.error, HasSubstr("did you mean \"density\""));
    EXPECT_EQ(session.scene().field.desc().species[0].density, 20);
    scratch.write("s.toml", std::string(kScene) + "[wind]\nspeed = 9\n");
    desk.watch();
    EXPECT_EQ(desk.error, "");
    EXPECT_EQ(session.scene().sky.wind.speed, 9);

    setDensity("30");
    scratch.write("mine.csv", "sward-placed,1\nkind,x,z\n");
    desk.watch();
    session.document().undo();
    desk.watch();
    EXPECT_EQ(session.scene().field.desc().placed.size(), 12);
    desk.open(scratch.write("broken.png", "not one"));
    EXPECT_THAT(desk.error, HasSubstr("broken.png"));
    EXPECT_EQ(session.document().file(), file);
}

TEST_F(DocumentTest, TheBallRollsToThePointerAndTheMowerCutsAlongItsDrag) {
    const Field& field = session.scene().field;
    session.tools.tool = Tool::kBall;
    for (const double x : {5, 12}) session.toys.drag(session.document(), session.tools, {{5, 0, 5}, {x, 0, 5}}, 0);
    for (int frame = 1; frame <= 90; ++frame) session.toys.play(session.scene(), session.rover, frame / 30.0, 1 / 30.0);
    EXPECT_NEAR(std::get<Sphere>(session.scene().script.actors().back().collider.body).centre.x, 12, 0.2);
    EXPECT_GT(field.probe({9, 5}).pressed, 0.5f);

    session.tools.tool = Tool::kMower;
    for (const double x : {5, 12}) session.toys.drag(session.document(), session.tools, {{5, 0, 15}, {x, 0, 15}}, 3);
    EXPECT_LT(field.probe({9, 15.3}).height, 0.061f);
    EXPECT_FALSE(session.document().isModified());
}

}  // namespace
}  // namespace sward::test
