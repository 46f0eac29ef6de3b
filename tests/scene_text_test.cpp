// Edits to a scene's text keep all that they do not change.
#include "sward/scene_text.hpp"

#include "support/fields.hpp"
#include "support/files.hpp"

namespace sward::test {
namespace {

struct Edited {
    std::string before;
    std::string key;
    std::string after;
};

TEST(SceneText, SettingAKeyChangesOnlyItsValueOrAddsOnlyItsLine) {
    const std::vector<Edited> cases{
        {"[wind]\nspeed   = 1.25   # why\n", "wind.speed", "[wind]\nspeed   = 7   # why\n"},
        {"\xEF\xBB\xBFseed = 1\r\n# end", "seed", "\xEF\xBB\xBFseed = 7\r\n# end"},
        {"a = { \"größe\" = 'é', b = [1,\n 2], c = 1 }", "a.b", "a = { \"größe\" = 'é', b = 7, c = 1 }"},
        {"a = { b = true }", "a.b", "a = { b = 7 }"},
        {"[wind]\r\nx = 1 # c\r\n\r\n# next\r\n[sun]\r\n", "wind.speed",
         "[wind]\r\nx = 1 # c\r\nspeed = 7\r\n\r\n# next\r\n[sun]\r\n"},
        {"[wind]", "wind.speed", "[wind]\nspeed = 7\n"},
        {"seed = 1", "wind.speed", "seed = 1\n\n[wind]\nspeed = 7\n"},
        {"", "wind.speed", "[wind]\nspeed = 7\n"},
        {"wind = { x = 1 } # c\n", "wind.speed", "wind = { x = 1, speed = 7 } # c\n"},
        {"wind = {}\n", "wind.speed", "wind = { speed = 7}\n"},
        {"wind.x = 1\n[sun]\n", "wind.speed", "wind.x = 1\nwind.speed = 7\n[sun]\n"},
        {"# top\nformat = 1\n\n[sun]\n", "seed", "# top\nformat = 1\nseed = 7\n\n[sun]\n"},
        {"[sun]\n", "seed", "seed = 7\n[sun]\n"},
        {"[[placed.kind]]\nx = 1\n", "placed.edits", "[[placed.kind]]\nx = 1\n\n[placed]\nedits = 7\n"},
        {"[[s]]\nx = [\n1]\n[s.head]\ny = 1\n[[s]]\n", "s.0.d", "[[s]]\nx = [\n1]\nd = 7\n[s.head]\ny = 1\n[[s]]\n"},
        {"s = [{ x = 1 }, { x = 2 }]\n", "s.1.d", "s = [{ x = 1 }, { x = 2, d = 7 }]\n"}};
    for (const Edited& one : cases) {
        SceneText text(one.before);
        EXPECT_NO_THROW(text.set(one.key, "7")) << one.before;
        EXPECT_EQ(text.str(), one.after);
    }
}

TEST(SceneText, ErasingKeepsComments) {
    const std::vector<Edited> cases{
        {"[a]\nx = 1 # why\ny = 2\n", "a.x", "[a]\n# why\ny = 2\n"},
        {"[a]\nx = 'no # comment'\n", "a.x", "[a]\n"},
        {"a = { x = 1, y = 2 }\n", "a.x", "a = { y = 2 }\n"},
        {"a = { x = 1, y = 2 }\n", "a.y", "a = { x = 1 }\n"},
        {"[a]\n", "a.absent", "[a]\n"},
        {"# one\n[[c]]\nx = [\n1]\n[c.head]\ny = 1\n# two\n[[c]]\n", "c.0", "# one\n# two\n[[c]]\n"},
        {"[b]\n[[c]] # last\r\nx = 1", "c.0", "[b]\n# last\r\n"},
        {"c = [\n  { x = 1 },\n  { x = 2 },\n]\n", "c.0", "c = [\n  { x = 2 },\n]\n"},
        {"c = [{ x = 1 }]\n", "c.0", "c = []\n"}};
    for (const Edited& one : cases) {
        SceneText text(one.before);
        EXPECT_NO_THROW(text.erase(one.key)) << one.before;
        EXPECT_EQ(text.str(), one.after);
    }
}

TEST(SceneText, TablesAreAppendedAsTheirListIsWritten) {
    const std::vector<Edited> cases{{"[[c]]\n[sun]", "c", "[[c]]\n[sun]\n\n[[c]]\nx = 1\n"},
                                    {"c = [{ y = 1 }]\n", "c", "c = [{ y = 1 }, { x = 1 }]\n"},
                                    {"c = [\n{ y = 1 }, # why\n]\n", "c", "c = [\n{ y = 1 }, # why\n { x = 1 }]\n"},
                                    {"p = { f = 1 }\n", "p.kind", "p = { f = 1, kind = [{ x = 1 }] }\n"}};
    for (const Edited& one : cases) {
        SceneText text(one.before);
        EXPECT_NO_THROW(text.append(one.key, {"x = 1"})) << one.before;
        EXPECT_EQ(text.str(), one.after);
    }
}

TEST(SceneText, AnyNameStaysTextAndABadEditChangesNothing) {
    SceneText text("a = 1\n");
    const std::string name = "it's \"ü\"\\\n[x]\ny = 1 #";
    text.set("name", SceneText::quoted(name));
    EXPECT_EQ(text.stringAt("name"), name);
    const SceneText before = text;
    EXPECT_THAT([&] { text.set("a", "1\nb = 2"); }, refusesWith("cannot be changed"));
    EXPECT_EQ(text, before);
}

TEST(SceneText, RetuningGivesWhatLoadingWould) {
    const std::filesystem::path file = sourceFile("scenes/banks.toml");
    SceneText text = SceneText::read(file);
    Scene scene = loadScene(text, file);
    text.set("species.0.density", "321");
    text.set("species." + std::to_string(text.count("species") - 1) + ".range", "33");
    text.set("sun.elevation", "50");
    text.append("clearing", {"centre = [3, 4]"});
    ASSERT_TRUE(retuneScene(scene, text, file));
    const Scene loaded = loadScene(text, file);
    EXPECT_TRUE(scene.field.desc().species == loaded.field.desc().species);
    EXPECT_TRUE(scene.field.desc().clearings == loaded.field.desc().clearings);
    EXPECT_EQ(scene.sky.sunDirection, loaded.sky.sunDirection);
    text.append("species", {"density = 1"});
    EXPECT_FALSE(retuneScene(scene, text, file));
}

}  // namespace
}  // namespace sward::test
