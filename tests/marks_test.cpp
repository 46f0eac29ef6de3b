// Trails and lasting marks, as queries see them.
#include <rapidcheck.h>

#include "core/sheet.hpp"
#include "support/allocations.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"
#include "sward/script.hpp"

namespace sward::test {
namespace {

using testing::Each;

const Species kGrass{.density = 50, .height = {0.5f, 0.5f}, .recovery = 4};

void press(Field& field, double time, const Body& body, std::uint64_t id = 0) {
    const Collider collider{ColliderId{id}, body};
    field.advance(time, {&collider, 1});
}

float pressedAt(const Field& field, double x, double z) {
    return field.probe({x, z}).pressed;
}

/// A ball of 0.4 m across rolls 3 m in two seconds and lifts. Gives the bend at three points, 30 times a second.
std::vector<float> rollAndLift(int hertz, Point2 from) {
    Field field({.ground = Terrain{.origin = {from.x - 5, from.z - 5}}, .species = {kGrass}});
    std::vector<float> curve;
    for (int frame = 0; frame <= 7 * hertz; ++frame) {
        const double time = static_cast<double>(frame) / hertz;
        press(field, time, Sphere{{from.x + 1.5 * std::min(time, 2.0), 0.2 + std::max(time - 2, 0.0), from.z}, 0.2});
        if (frame % (hertz / 30) != 0) continue;
        for (const Point2 at : {Point2{1.3, 0}, Point2{2, 0.2}, Point2{3, 0.05}})
            curve.push_back(pressedAt(field, from.x + at.x, from.z + at.z));
    }
    return curve;
}

TEST(Trails, RecoverSmoothlyAndAlikeAtAnyFrameRate) {
    const std::vector<float> fine = rollAndLift(240, {});
    EXPECT_GT(std::ranges::max(fine), 0.95f);
    EXPECT_THAT(std::span(fine).last(3), Each(0));
    for (const int hertz : {30, 60}) {
        const std::vector<float> curve = rollAndLift(hertz, {});
        // The ball has lifted by the 61st sample.
        for (std::size_t i = 3 * std::size_t{61}; i < curve.size(); ++i) {
            ASSERT_NEAR(curve[i], fine[i], 0.05) << hertz << " Hz, sample " << i;
            ASSERT_THAT(curve[i - 3] - curve[i], testing::AllOf(testing::Ge(0), testing::Lt(0.02f))) << i;
        }
    }
}

TEST(Trails, AreTheSameFarFromTheOrigin) {
    const std::vector<float> near = rollAndLift(60, {});
    for (const double metres : {30.0, 5000.0, -9e8})
        EXPECT_THAT(rollAndLift(60, {metres, -metres}), testing::Pointwise(testing::FloatNear(0.02f), near)) << metres;
}

TEST(Trails, EachSpeciesRecoversAtItsOwnRateAndFeelsOnlyWhatItReaches) {
    FieldDesc desc = flatField(20, kGrass);
    desc.species.push_back({.density = 5, .height = {2, 2}, .recovery = 100});
    desc.species.push_back({.density = 5, .stiffness = kRigid});
    Field field(desc);
    const auto pressed = [&](double x, std::size_t species) { return field.probe({x, 5}, species).pressed; };
    field.advance(0,
                  std::vector<Collider>{{ColliderId{7}, Sphere{{5, 0.5, 5}}}, {ColliderId{3}, Sphere{{15, 1.3, 5}}}});
    EXPECT_GT(std::min(pressed(5, 0), pressed(5, 1)), 0.99f);
    EXPECT_EQ(pressed(5, 2) + pressed(15, 0), 0);
    EXPECT_GT(pressed(15, 1), 0.5f);
    field.advance(2);
    EXPECT_NEAR(pressed(5, 0), 0.5, 0.01);
    field.advance(50);
    EXPECT_EQ(pressed(5, 0), 0);
    EXPECT_NEAR(pressed(5, 1), 0.5, 0.01);

    // What passes overhead does not lift the slow one, and the quick one can be pressed again.
    press(field, 50, Sphere{{5, 2.3, 5}});
    EXPECT_NEAR(pressed(5, 1), 0.5, 0.01);
    press(field, 50, Sphere{{5, 0.53, 5}});
    EXPECT_GT(pressed(5, 0), 0.9f);
    field.advance(151);
    EXPECT_EQ(field.markUsage().trailBytes, 0);
}

TEST(Trails, FastMoversOfEveryShapeLeaveUnbrokenOnesAndTeleportsNone) {
    const std::vector<std::function<Body(double, double)>> shapes{
        [](double x, double z) { return Sphere{{x, 0.15, z}, 0.15}; },
        [](double x, double z) { return Capsule{{x, 0.15, z}, {x, 1.7, z}, 0.15}; },
        [](double x, double z) { return Cuboid{{x, 0.2, z}, {0.3, 0.4, 0.3}}; }};
    for (const auto& shape : shapes) {
        Field field(flatField(200, kGrass));
        press(field, 0, shape(5, 5));
        press(field, 1.0 / 30, shape(25, 12));
        for (int i = 0; i <= 400; ++i) ASSERT_GT(pressedAt(field, 5 + 0.05 * i, 5 + 0.0175 * i), 0.8f) << i;
        EXPECT_EQ(pressedAt(field, 15, 9.3), 0);
        press(field, 0.1, shape(45, 12), 1);
        press(field, 0.2, shape(175, 12), 1);
        EXPECT_EQ(pressedAt(field, 35, 12) + pressedAt(field, 100, 12), 0);
        EXPECT_GT(pressedAt(field, 175, 12), 0.8f);
    }
}

TEST(Trails, FollowTheUndersidesOfLyingAndTurnedBodies) {
    Field field(flatField(30, kGrass));
    field.advance(0, std::vector<Collider>{{ColliderId{1}, Capsule{{2, 0.2, 2}, {8, 0.2, 5}, 0.2}},
                                           {ColliderId{2}, Cuboid{{15, 0.5, 5}, {6, 1, 1}, {1, 0, 1}}},
                                           {ColliderId{3}, Cuboid{{5, 0.9, 15}, {6, 0.1, 2}, {1, 0.3, 0}}}});
    for (int i = 0; i <= 60; ++i) ASSERT_GT(pressedAt(field, 2 + 0.1 * i, 2 + 0.05 * i), 0.9f);
    EXPECT_GT(pressedAt(field, 17, 7), 0.99f);
    EXPECT_EQ(pressedAt(field, 17, 3), 0);
    // A ramp presses only at its low end.
    EXPECT_GT(pressedAt(field, 2.3, 15), 0.9f);
    EXPECT_EQ(pressedAt(field, 6, 15), 0);
}

TEST(Trails, MarksKeepToTheirOwnFloor) {
    TriangleMesh floors;
    for (const double y : {0.0, 1.5, 6.0}) {
        for (const int corner : {0, 2, 3, 0, 3, 1}) {
            floors.indices.push_back(static_cast<std::uint32_t>(floors.positions.size()));
            floors.positions.push_back({corner % 2 * 8.0, y, corner < 2 ? 0.0 : 8.0});
        }
    }
    Field field({.ground = MeshGround{floors}, .species = {kGrass}});
    field.advance(0, std::vector<Collider>{{ColliderId{1}, Sphere{{2, 0.5, 2}}}, {ColliderId{2}, Sphere{{6, 2, 2}}}});
    field.treat(stripBetween(field, {1, 6, 4}, {7, 6, 4}, 1, 0), Cut{0.1f});
    const auto pressed = [&](double x, double y) { return field.probe({x, 2, y}).pressed > 0; };
    EXPECT_TRUE(pressed(2, 0) && pressed(6, 1.5));
    EXPECT_FALSE(pressed(2, 1.5) || pressed(2, 6) || pressed(6, 0) || pressed(6, 6));
    EXPECT_LT(field.probe({4, 4, 6}).height, 0.105f);
    EXPECT_FLOAT_EQ(field.probe({4, 4, 1.5}).height, 0.5f);
}

TEST(Trails, OverBudgetTheOldestRecoverFirstAndASteadyStepAllocatesNothing) {
    FieldDesc desc = flatField(400, {.recovery = 3600});
    desc.marks.trailBytes = 64'000;
    Field field(desc);
    std::size_t before = 0;
    for (int step = 0; step < 300; ++step) {
        if (step == 2) before = allocationCount();
        press(field, step, Sphere{{step + 0.5, 0.2, 5.5}, 0.2});
    }
    EXPECT_EQ(allocationCount(), before);
    EXPECT_EQ(field.markUsage().trailBytes, 64'000);
    EXPECT_GT(field.markUsage().trailsDropped, 200);
    EXPECT_EQ(pressedAt(field, 100, 5.5), 0);
    EXPECT_GT(pressedAt(field, 250, 5.5), 0.9f);
}

TEST(Treatments, CutScorchAndRegrowShowInProbesAndPlants) {
    Field field(flatField(20, kGrass));
    const std::vector<Plant> whole = plantsIn(field);
    field.treat({Polygon{{{2, 2}, {14, 2}, {2, 14}}}, 0}, Cut{0.1f});
    field.treat({Circle{{16, 16}, 2}}, Scorch{});
    field.advance(1e6);
    const std::vector<Plant> plants = plantsIn(field);
    ASSERT_EQ(plants.size(), whole.size());
    for (const Plant& plant : plants) {
        const double inside = std::min({plant.root.x - 2, plant.root.z - 2, (16 - plant.root.x - plant.root.z) / 1.42});
        if (inside > 0.18) {
            ASSERT_NEAR(plant.height, 0.092, 0.011);
        } else if (inside < -0.18 && std::hypot(plant.root.x - 16, plant.root.z - 16) > 2.5) {
            ASSERT_EQ(plant.height, 0.5f);
        }
    }
    EXPECT_FLOAT_EQ(field.probe({16, 16}).scorch, 1);
    EXPECT_LT(field.probe({16, 16}).height, 0.08f);

    const Area all{Circle{{0, 0}, 14000}};
    field.treat(all, Regrow{0.4f});
    EXPECT_NEAR(field.probe({4, 4}).height, 0.3, 0.02);
    EXPECT_LT(field.probe({16, 16}).scorch, 0.99f);
    field.treat(all, Regrow{0.6f});
    EXPECT_TRUE(plantsIn(field) == whole);
    EXPECT_EQ(field.markUsage().lastingBytes, 0);
}

TEST(Treatments, ManySmallRegrowthsRestoreEvenALawn) {
    Field field(flatField(8, {.height = {0.05f, 0.08f}}));
    for (const Treatment& one : std::vector<Treatment>{Cut{0.02f}, Scorch{}, Flatten{{1, 2}}})
        field.treat({Circle{{4, 4}}}, one);
    for (int i = 0; i < 200; ++i) field.treat({Circle{{4, 4}, 9}}, Regrow{0.002f});
    EXPECT_EQ(field.markUsage().lastingBytes, 0);
}

TEST(Treatments, TheirInsidesTakeLittleRoomAndOneThatDoesNotFitChangesNothing) {
    Field field(flatField(30000, kGrass));
    field.treat({Circle{{1000, 1000}, 350}, 1}, Scorch{});
    EXPECT_FLOAT_EQ(field.probe({1200, 900}).scorch, 1);
    const std::vector<std::byte> before = field.saveMarks();
    EXPECT_THAT([&] { field.treat({Circle{{15000, 15000}, 14000}}, Cut{}); }, refusesWith("MarkBudget::lastingBytes"));
    EXPECT_TRUE(field.saveMarks() == before);
}

Field markedField(double start) {
    Field field(flatField(40, kGrass));
    press(field, start, Sphere{{1.5, 0.2, 1.5}, 0.2});
    field.treat({Box{{22, 22}, {3, 3}}}, Cut{0.2f});
    field.advance(start + 1);
    return field;
}

TEST(SavedMarks, ComeBackWholeAtAnotherTimeAndInACopy) {
    const Field saved = markedField(100);
    Field loaded(flatField(40, kGrass));
    loaded.treat({Circle{{30, 30}}}, Scorch{});
    loaded.advance(7);
    loaded.loadMarks(saved.saveMarks());
    EXPECT_TRUE(loaded.saveMarks() == saved.saveMarks() && Field(saved).saveMarks() == saved.saveMarks());
    EXPECT_EQ(pressedAt(loaded, 1.5, 1.5), pressedAt(saved, 1.5, 1.5));
    loaded.advance(8);
    EXPECT_NEAR(pressedAt(loaded, 1.5, 1.5), 0.5, 0.01);
    EXPECT_TRUE(plantsIn(loaded) == plantsIn(saved));
}

TEST(SavedMarks, FormatOneStillOpens) {
    const std::string bytes = contentsOf(sourceFile("tests/formats/marks_1.bin"));
    Field field(flatField(40, kGrass));
    field.loadMarks(std::as_bytes(std::span(bytes)));
    EXPECT_NEAR(pressedAt(field, 1.5, 1.5), 0.84, 0.01);
    EXPECT_NEAR(field.probe({22, 22}).height, 0.188, 0.003);
    EXPECT_FLOAT_EQ(field.probe({34, 6}).scorch, 1);
    EXPECT_NEAR(pressedAt(field, 6, 34), 0.5, 0.01);
    EXPECT_EQ(field.probe({12, 12}).height, 0.5f);
}

TEST(SavedMarks, DamageIsRefusedAndLosesNothing) {
    FieldDesc small = flatField(40, kGrass);
    small.marks = {64'000, 64'000};
    Field field(small);
    const std::vector<std::byte> good = markedField(0).saveMarks();
    field.loadMarks(good);
    for (std::size_t i = 0; i < good.size(); i += i < 64 ? 1 : 37) {
        std::vector<std::byte> bad = good;
        bad[i] ^= std::byte{0x10};
        ASSERT_THAT([&] { field.loadMarks(bad); }, refusesWith(i / 4 == 1 ? "reads format 1" : "the saved marks")) << i;
        ASSERT_THAT([&] { field.loadMarks(std::span(good).first(i)); }, refusesWith("cut short"));
    }
    Field large(flatField(40, kGrass));
    large.treat({Circle{{20, 20}, 15}}, Cut{});
    EXPECT_THAT([&] { field.loadMarks(large.saveMarks()); }, refusesWith("lastingBytes"));
    EXPECT_TRUE(field.saveMarks() == good);
}

TEST(Marks, BadValuesAreRefusedByName) {
    Field field(flatField(10));
    EXPECT_THAT([&] { press(field, 0, Sphere{.radius = NAN}, 4); }, refusesWith("collider 4: radius"));
    EXPECT_THAT([&] { press(field, 0, Capsule{.end = {0, 99, 0}}); }, refusesWith("distance from start to end"));
    EXPECT_THAT([&] { press(field, 0, Cuboid{.along = {0, 2, 0}}); }, refusesWith("up must not lie along"));
    EXPECT_THAT([&] { field.advance(0, std::vector<Collider>(2)); }, refusesWith("collider 0 is given twice"));
    EXPECT_THAT([&] { field.advance(INFINITY); }, refusesWith("the time"));
    EXPECT_THAT([&] { field.treat({Circle{}}, Cut{-1}); }, refusesWith("the treatment's cut"));
    EXPECT_THAT([&] { field.treat({Circle{}}, Flatten{{0, 0}}); }, refusesWith("direction"));
    EXPECT_THAT([&] { field.treat({Polygon{}}, Scorch{}); }, refusesWith("the area's points"));
    EXPECT_THAT([] { Field({.marks = {.trailBytes = 1}}); }, refusesWith("marks.trailBytes"));
    EXPECT_EQ(field.markUsage().trailBytes + field.markUsage().lastingBytes, 0);
}

TEST(Marks, ASheetActsAsAMapAndItsJournalKeepsACopyTheSame) {
    EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& steps) {
        Sheet sheet({.pagePairs = 40, .slots = 32, .pages = 16});
        std::map<int, std::uint32_t> expected;
        std::vector<glm::uvec2> copy(sheet.layout().pairs());
        for (const auto& [place, action] : steps) {
            const SquareKey key{{place % 16, -3}, 1};
            const std::uint64_t seen = sheet.changeCount();
            if (action % 3 == 0 && !isPage(sheet.contentOf(key))) {
                expected[key.coord.x] = 2 * sheet.addPage(key);
            } else {
                sheet.setContent(key, expected[key.coord.x] = action % 3 == 1 ? 0 : action | 1U);
            }
            RC_ASSERT(sheet.remembers(seen));
            for (std::uint64_t i = seen; i < sheet.changeCount(); ++i)
                copy[sheet.changed(i)] = sheet.pairs()[sheet.changed(i)];
            RC_ASSERT(std::ranges::equal(sheet.pairs(), std::span(copy).first(sheet.pairs().size())));
            for (const auto& [x, content] : expected) RC_ASSERT(sheet.contentOf({{x, -3}, 1}) == content);
        }
    }));
}

}  // namespace
}  // namespace sward::test
