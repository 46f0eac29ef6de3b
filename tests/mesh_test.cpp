// Ground of any shape.
#include "support/rig.hpp"

namespace sward::test {
namespace {

using app::toGlm;
using MeshGroundTest = GpuTest;

/// Adds a parallelogram that faces along the cross product of its sides, in `cuts` squared pieces.
void addGroundQuad(TriangleMesh& mesh, glm::dvec3 corner, glm::dvec3 first, glm::dvec3 second, int cuts = 1) {
    for (int i = 0; i < cuts * cuts; ++i) {
        for (const int offset : {0, 1, 3, 0, 3, 2}) {
            const int column = i % cuts + offset % 2;
            const int row = i / cuts + offset / 2;
            const glm::dvec3 p = corner + (first * double(column) + second * double(row)) / double(cuts);
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.push_back({p.x, p.y, p.z});
        }
    }
}

TriangleMesh sphere(const Point3& centre, double radius) {
    TriangleMesh mesh;
    const glm::dmat3 axes(1);
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1, 1}) {
            const glm::dvec3 first = axes[(axis + 1) % 3] * side;
            addGroundQuad(mesh, axes[axis] * side - first - axes[(axis + 2) % 3], 2.0 * first,
                          2.0 * axes[(axis + 2) % 3], 24);
        }
    }
    for (Point3& p : mesh.positions) {
        const glm::dvec3 on = toGlm(centre) + radius * normalize(toGlm(p));
        p = {on.x, on.y, on.z};
    }
    return mesh;
}

/// A floor, a ceiling under a balcony, and a roof that slopes 3 in 4.
TriangleMesh house() {
    TriangleMesh mesh;
    addGroundQuad(mesh, {-5, 0, -3}, {0, 0, 10}, {20, 0, 0});
    addGroundQuad(mesh, {0, 2.4, 0}, {5, 0, 0}, {0, 0, 5});
    addGroundQuad(mesh, {0, 2.5, 0}, {0, 0, 5}, {5, 0, 0}, 30);
    addGroundQuad(mesh, {0, 5, 0}, {0, 0, 5}, {4, 3, 0});
    return mesh;
}

TEST_F(MeshGroundTest, APlanetHasAnEvenDensityThatGrowsOutwards) {
    const Point3 centre{3, -7, 1000};
    const Field field(
        {.ground = MeshGround{.mesh = sphere(centre, 10), .centre = centre}, .species = {{.density = 100}}});
    // Bands of equal height have equal area, along any axis.
    std::array<std::array<double, 10>, 3> bands{};
    for (const Plant& plant : plantsOnBoth(context, field)) {
        const glm::dvec3 outward = (toGlm(plant.root) - toGlm(centre)) / 10.0;
        ASSERT_NEAR(length(outward), 0.999, 0.0011);
        ASSERT_GT(dot(toGlm(plant.axis), normalize(outward)), 0.99999);
        for (std::size_t axis = 0; axis < 3; ++axis)
            ++bands.at(axis).at(static_cast<std::size_t>(4.99999 * (outward[static_cast<int>(axis)] + 1)));
    }
    EXPECT_THAT(bands, testing::Each(testing::Each(testing::DoubleNear(40 * glm::radians(180.0) * 100, 130))));
}

TEST_F(MeshGroundTest, BladesStandOutAllRoundAPlanet) {
    const Species upright{.density = 30, .height = {2, 2}, .width = {0.2f, 0.2f}, .lean = 0, .droop = 0};
    const Scene scene =
        sceneOf({.ground = MeshGround{.mesh = sphere({}, 10), .centre = Point3{}}, .species = {upright}},
                {.wind = {.strength = 0}});
    const Picture picture =
        Rig(context, scene, {.size = {128, 128}}).render({.position = {0, 0, 50}, .lookAt = {}, .fov = 32});
    // The ground's outline is 45.6 pixels from the middle, and the tips' 55.
    for (int i = 0; i < 16; ++i) {
        const auto coverAt = [&](double pixels) {
            const glm::uvec2 at =
                64.0 + pixels * glm::dvec2(std::cos(i * glm::radians(22.5)), std::sin(i * glm::radians(22.5)));
            return coverOf(picture.at(at.x, at.y));
        };
        EXPECT_EQ(coverAt(51), 1) << i;
        EXPECT_EQ(coverAt(57), 0) << i;
    }
}

TEST_F(MeshGroundTest, AZUpPlaneHasAnEvenDensityThatGrowsAlongZ) {
    MeshGround plane{.up = {0, 0, 1}};
    addGroundQuad(plane.mesh, {-10, -10, 8}, {20, 0, 0}, {0, 20, 0});
    std::array<double, 100> squares{};
    for (const Plant& plant : plantsOnBoth(context, Field({.ground = plane, .species = {{.density = 250}}}))) {
        ASSERT_EQ(plant.root.z, 8);
        ASSERT_EQ(plant.axis, (Point3{0, 0, 1}));
        ++squares.at(static_cast<std::size_t>(plant.root.x / 2.0001 + 5) * 10 +
                     static_cast<std::size_t>(plant.root.y / 2.0001 + 5));
    }
    // Random points would stray by up to 90.
    EXPECT_THAT(squares, testing::Each(testing::DoubleNear(1000, 25)));
    plane.up = {0, 1, 0};
    EXPECT_TRUE(plantsIn(Field({.ground = plane})).empty());
}

TEST_F(MeshGroundTest, StackedFloorsEachGrowAndCeilingsDoNot) {
    const Field field({.ground = MeshGround{house()}, .species = {{.density = 200}}});
    std::array<double, 3> counts{};
    for (const Plant& plant : plantsOnBoth(context, field)) {
        const auto floor = static_cast<std::size_t>(std::min(plant.root.y / 2.45, 2.0));
        ++counts.at(floor);
        ASSERT_NEAR(plant.root.y, (std::array{0.0, 2.5, 5 + 0.75 * plant.root.x}).at(floor), 2e-4);
        ASSERT_NEAR(field.groundHeight({plant.root.x, plant.root.z, plant.root.y}).value_or(9), plant.root.y, 3e-4);
    }
    EXPECT_THAT(counts, testing::Pointwise(testing::DoubleNear(25), std::array{40000, 5000, 5000}));
    EXPECT_NEAR(field.groundHeight({2, 2}).value_or(0), 6.5, 2e-4);
    EXPECT_EQ(field.groundHeight({2, 2, -1}), std::nullopt);
    EXPECT_EQ(field.probe({15, 7}).density, 200);
    EXPECT_NEAR(field.groundHeight({4, 2}).value_or(0), 8, 2e-4);
}

TEST_F(MeshGroundTest, RulesAndClearingsHoldOnAMesh) {
    const Habitat habitat{.layer = "west", .slope = {0, 36}, .altitude = {-1, 7}};
    Field field({.ground = MeshGround{house()},
                 .layers = {{"west", Mask{4, 1, {65535, 65535, 0, 0}}}},
                 .species = {{.density = 100, .habitat = habitat}}});
    field.setClearing(ClearingId{}, {Box{{2.5, 2.5}, {5, 5}}, 0, {-1, 1}});
    std::size_t balcony = 0;
    for (const Plant& plant : plantsOnBoth(context, field)) {
        ASSERT_TRUE(plant.root.y < 3 && plant.root.x < 7.5);
        if (Region{{0, 0}, {2.5, 5}}.contains({plant.root.x, plant.root.z})) balcony += plant.root.y > 1 ? 1 : 1000;
    }
    EXPECT_NEAR(static_cast<double>(balcony), 1250, 25);
}

TEST_F(MeshGroundTest, AnEditScattersOnlyTheCubesThatChanged) {
    Scene scene = sceneOf({.ground = MeshGround{house()}, .species = {{.density = 60}}});
    Rig rig(context, scene);
    const SceneCamera camera{.position = {16, 3, 8}, .lookAt = {10, 0, 2}};
    Picture last = rig.render(camera);
    for (int step = 1; step <= 3; ++step) {
        TriangleMesh mesh = house();
        addGroundQuad(mesh, {9, 0.4 * step, 1}, {0, 0, 2}, {2, 0, 0}, step * 9);
        scene.field.setMesh(mesh);
        rig.stage.reloadGround();
        const Picture now = rig.render(camera);
        EXPECT_GT(differingPixels(now, last), 100);
        EXPECT_EQ(differingPixels(now, Rig(context, scene).render(camera)), 0);
        EXPECT_EQ(rig.stage.renderer.stats().cellsScattered, 1);
        last = now;
    }
}

TEST(MeshGround, WrongOnesAreRefused) {
    const auto make = [](const TriangleMesh& mesh) { return [=] { Field({.ground = MeshGround{mesh}}); }; };
    EXPECT_THAT(make({}), refusesWith("three for each triangle"));
    EXPECT_THAT(make({{{}, {}, {}}, {0, 1, 3}}), refusesWith("go past its positions"));
    EXPECT_THAT(make({{{}, {}, {NAN, 0, 0}}, {0, 1, 2}}), refusesWith("positions must be"));
    EXPECT_THAT(make({{{}, {0, 0, 1e5}, {1e5, 0, 0}}, {0, 1, 2}}), refusesWith("is too large"));
}

}  // namespace
}  // namespace sward::test
