// Clearings, and changes to a field while it is being drawn.
#include "support/allocations.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

using glm::dvec2;

class EditTest : public GpuTest {
protected:
    /// Checks that an edit shows in the next frame exactly as in a new renderer, and returns the cells scattered.
    std::uint32_t cellsScatteredBy(const std::function<void(Field&)>& edit) {
        const Picture before = rig.render(kAcrossMixed);
        edit(scene.field);
        rig.stage.reloadGround();
        const Picture after = rig.render(kAcrossMixed);
        EXPECT_GT(differingPixels(after, before), 10);
        EXPECT_EQ(differingPixels(after, Rig(context, scene).render(kAcrossMixed)), 0);
        return rig.stage.renderer.stats().cellsScattered;
    }

    static FieldDesc editable() {
        FieldDesc desc = mixedField();
        std::get<Terrain>(desc.ground).holes = {33, 31, std::vector<std::uint16_t>(std::size_t{33} * 31)};
        desc.layers[0].texels = Mask{66, 62, std::vector<std::uint16_t>(std::size_t{66} * 62, 65535)};
        desc.species[0].range = 8;
        return desc;
    }

    Scene scene = sceneOf(editable());
    Rig rig{context, scene};
};

TEST_F(EditTest, ARotatedBoxIsEmptyInTheNextFrameAndNoOtherBladeChanges) {
    const Box box{{-2, -1.5}, {4, 4}, 30};
    std::vector<Plant> outside = plantsIn(scene.field);
    const std::size_t inside = std::erase_if(outside, [](const Plant& plant) {
        const dvec2 offset(plant.root.x + 2, plant.root.z + 1.5);
        const dvec2 along(std::sqrt(0.75), 0.5);
        return std::abs(dot(offset, along)) <= 2 && std::abs(dot(offset, dvec2(-along.y, along.x))) <= 2;
    });
    EXPECT_GT(inside, 2400);
    const Picture before = rig.render(kAcrossMixed);
    EXPECT_THAT(cellsScatteredBy([&](Field& field) { field.setClearing(ClearingId{9}, {box, 0}); }),
                testing::AllOf(testing::Ge(4), testing::Le(2 * 9)));
    EXPECT_TRUE(plantsOnBoth(context, scene.field) == outside);

    EXPECT_LE(cellsScatteredBy([&](Field& field) { field.setClearing(ClearingId{9}, {Circle{{-3, -2}, 0.5}}); }),
              2 * 9);
    EXPECT_EQ(cellsScatteredBy([&](Field& field) { field.removeClearing(ClearingId{9}); }), 2);
    EXPECT_EQ(differingPixels(rig.render(kAcrossMixed), before), 0);
}

TEST_F(EditTest, OnlyTheRegionOfAnEditIsScatteredAgain) {
    EXPECT_THAT(cellsScatteredBy([](Field& field) { field.setHeights({11, 7}, {2, 1, {0.5f, NAN}}); }),
                testing::AllOf(testing::Ge(2), testing::Le(2 * 6)));
    EXPECT_EQ(cellsScatteredBy([](Field& field) { field.setHoles({10, 7}, {1, 1, {65535}}); }), 2);
    // Only the species that uses the layer.
    EXPECT_LE(cellsScatteredBy(
                  [](Field& field) { field.setLayer("paint", {19, 13}, {6, 6, std::vector<std::uint16_t>(36)}); }),
              2);
    // Past the blades, the canopy shows it.
    EXPECT_EQ(cellsScatteredBy(
                  [](Field& field) { field.setLayer("paint", {40, 40}, {20, 20, std::vector<std::uint16_t>(400)}); }),
              0);
}

TEST_F(EditTest, MoreEditsThanAreRememberedStillShow) {
    EXPECT_GT(cellsScatteredBy([](Field& field) {
                  for (std::uint64_t i = 0; i < 6000; ++i)
                      field.setClearing(ClearingId{i}, {Circle{{-4 + 0.5 * static_cast<double>(i % 80),
                                                                -3 + 0.5 * std::floor(static_cast<double>(i) / 80)},
                                                               0.15},
                                                        0.05f});
              }),
              20);
}

TEST_F(EditTest, MovingAClearingAllocatesNothing) {
    const app::Context plain({});
    Renderer renderer(plain.deviceDesc(), scene.field, kDraft);
    const Viewer viewer{kAcrossMixed.position};
    for (int frame = 0; frame < 6; ++frame) {
        FrameId id{};
        plain.run([&](const gpu::Commands& commands) {
            const std::size_t before = allocationCount();
            scene.field.setClearing(ClearingId{1}, {Box{{frame - 5.0, 0}}});
            id = renderer.update(commands.get(), {.viewers = {&viewer, 1}});
            EXPECT_TRUE(frame < 2 || allocationCount() == before) << frame;
        });
        renderer.frameCompleted(id);
        EXPECT_GT(renderer.stats().cellsScattered, 0);
    }
}

TEST_F(EditTest, AWrongEditIsRefusedAndChangesNothing) {
    Field& field = scene.field;
    const std::vector<Plant> before = plantsIn(field);
    EXPECT_THAT([&] { field.setHeights({33, 0}, {2, 1, {0, 0}}); }, refusesWith("goes past the raster's 34 by 31"));
    EXPECT_THAT([&] { field.setHeights({}, {2, 1, {0, 1e9f}}); }, refusesWith("height must be from"));
    EXPECT_THAT([&] { field.setHoles({}, {2, 2, {1}}); }, refusesWith("columns times rows"));
    EXPECT_THAT([&] { field.setLayer("pain", {}, {}); }, refusesWith("no mask or class map called \"pain\""));
    EXPECT_THAT([&] { field.setMesh({}); }, refusesWith("another kind of ground"));
    EXPECT_THAT([&] { field.setClearing({}, {Polygon{{{0, 0}, {1, 1}}}}); },
                refusesWith("points' number must be from 3"));
    EXPECT_THAT([&] { field.setClearing({}, {Circle{{NAN, 0}}}); }, refusesWith("position must be"));
    EXPECT_TRUE(plantsIn(field) == before);
}

double distanceTo(const std::vector<Point2>& line, dvec2 point) {
    double least = HUGE_VAL;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const dvec2 a(line[i - 1].x, line[i - 1].z);
        const dvec2 step = dvec2(line[i].x, line[i].z) - a;
        least =
            std::min(least, distance(point, a + step * std::clamp(dot(point - a, step) / dot(step, step), 0.0, 1.0)));
    }
    return least;
}

TEST(Clearings, APolygonThatCrossesItselfClearsBothLobesAndCancelsNoOther) {
    Field field(flatField(8));
    field.setClearing(ClearingId{1}, {Polygon{{{0, 0}, {8, 0}, {0, 8}, {8, 8}}}, 0});
    EXPECT_NEAR(static_cast<double>(plantsIn(field).size()), 700 * 32, 50);
    field.setClearing(ClearingId{2}, {Box{{4, 4}, {20, 20}}});
    EXPECT_TRUE(plantsIn(field).empty());
}

TEST_F(EditTest, ASmallFineMaskCostsItsOwnSizeAndTakesEdits) {
    Mask fine{1001, 999, std::vector<std::uint16_t>(std::size_t{1001} * 999, 65535)};
    Scene decal =
        sceneOf({.ground = Terrain{.origin = {-100, -100},
                                   .holes = {2001, 2001, std::vector<std::uint16_t>(std::size_t{2001} * 2001)}},
                 .layers = {{"fine", fine, Region{{-4, -4}, {1, 1}}}},
                 .species = {{.density = 100, .habitat = {.layer = "fine"}, .width = {0.03f, 0.03f}}}});
    Rig own(context, decal);
    const Picture before = own.render(kAcrossMixed);
    EXPECT_LT(own.stage.renderer.stats().deviceBytes - own.stage.renderer.stats().cacheBytes, 16'000'000);
    decal.field.setLayer("fine", {201, 301}, {400, 300, std::vector<std::uint16_t>(120000)});
    decal.field.setHoles({1000, 1001}, {9, 9, std::vector<std::uint16_t>(81, 65535)});
    own.stage.reloadGround();
    const Picture after = own.render(kAcrossMixed);
    EXPECT_GT(differingPixels(after, before), 100);
    EXPECT_EQ(differingPixels(after, Rig(context, decal).render(kAcrossMixed)), 0);
    EXPECT_NEAR(static_cast<double>(plantsIn(decal.field, {{-10, -10}, {10, 10}}).size()), 100 * (400 - 3 - 0.81), 20);
}

TEST_F(EditTest, EachShapeIsBareAndGrowsBackOverItsEdge) {
    const dvec2 far(-6e6, 3e6);
    const auto placed = [&](std::vector<Point2> points) {
        for (Point2& point : points) point = {point.x + far.x, point.z + far.y};
        return points;
    };
    const std::vector<Point2> line{{1, 1}, {9, 4}, {3, 12}, {19, 19}};
    const std::vector<Point2> letterL{{2, 2}, {2, 17}, {8, 17}, {8, 8}, {18, 8}, {18, 2}, {2, 2}};
    const auto beyondL = [&](dvec2 p) {
        return p.x > 2 && p.y > 2 && ((p.x < 8 && p.y < 17) || (p.x < 18 && p.y < 8)) ? 0 : distanceTo(letterL, p);
    };
    const std::vector<std::pair<decltype(Clearing::shape), std::function<double(dvec2)>>> shapes{
        {Circle{{far.x + 300, far.y + 10}, 290}, [](dvec2 p) { return distance(p, dvec2(300, 10)) - 290; }},
        {Path{placed(line), 1.5}, [&](dvec2 p) { return distanceTo(line, p) - 0.75; }},
        {Polygon{placed(letterL)}, beyondL},
        {Polygon{placed({letterL.rbegin() + 1, letterL.rend()})}, beyondL}};
    for (const auto& [shape, beyond] : shapes) {
        FieldDesc desc{.ground = Terrain{.origin = {far.x, far.y}, .size = {20, 20}}, .species = {{.density = 100}}};
        // Two that overlap must not cancel.
        desc.clearings = {{ClearingId{1}, {shape, 2}}, {ClearingId{2}, {shape, 2}}};
        const Field field(desc);
        double wanted = 0;
        for (int i = 0; i < 10000; ++i) {
            const dvec2 p = dvec2(i % 100, std::floor(i / 100.0)) * 0.2 + 0.1;
            const double density = 100 * std::clamp(beyond(p) / 2, 0.0, 1.0);
            ASSERT_NEAR(field.probe({far.x + p.x, far.y + p.y}).density, density, 1.5)
                << shape.index() << ": " << p.x << ", " << p.y;
            wanted += density * 0.04;
        }
        const std::vector<Plant> plants = plantsOnBoth(context, field);
        EXPECT_NEAR(static_cast<double>(plants.size()), wanted, 0.01 * wanted);
        for (const Plant& plant : plants) ASSERT_GT(beyond(dvec2(plant.root.x, plant.root.z) - far), 0);
    }
}

}  // namespace
}  // namespace sward::test
