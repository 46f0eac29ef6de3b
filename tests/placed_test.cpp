// Placed foliage: identity, paging and uploads.
#include <rapidcheck.h>

#include "core/placed_pager.hpp"
#include "support/allocations.hpp"
#include "support/models.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

/// Cubes 8 m apart on 400 m of ground.
FieldDesc cubeField() {
    FieldDesc field{.ground = Terrain{.size = {400, 400}},
                    .species = {},
                    .models = {cubeModel()},
                    .placedKinds = {{.model = "cube", .range = 60}, {.model = "cube", .range = 200}}};
    for (std::uint32_t i = 0; i < 2500; ++i)
        field.placed.push_back({.id = PlacedId{i},
                                .position = {8.0 * (i % 50) + 1, 0, 8 * std::floor(i / 50.0) + 1},
                                .yaw = static_cast<float>(i)});
    return field;
}

using PlacedTest = GpuTest;
const SceneCamera kAmongCubes{.position = {100, 3, 100}, .lookAt = {110, 0, 108}};

TEST_F(PlacedTest, NothingIsUploadedWhileTheResidentSetIsUnchanged) {
    Scene scene = sceneOf(cubeField());
    Rig rig(context, scene, {.size = {64, 40}});
    const Renderer& renderer = rig.stage.renderer;
    rig.render(kAmongCubes);
    EXPECT_TRUE(renderer.placedChanged());
    EXPECT_THAT(renderer.stats().placedResident, testing::AllOf(testing::Gt(170), testing::Lt(400)));

    rig.render({.position = {100.3, 3, 100}, .lookAt = {0, 0, 0}}, 1);
    EXPECT_FALSE(renderer.placedChanged());
    EXPECT_EQ(renderer.stats().uploadBytes, 0);
    // Neither an edit out of range nor one that changes nothing counts.
    scene.field.removePlaced(PlacedId{2499});
    scene.field.place(*scene.field.findPlaced(PlacedId{612}));
    rig.render(kAmongCubes);
    EXPECT_FALSE(renderer.placedChanged());
    EXPECT_EQ(renderer.stats().uploadBytes, 0);

    scene.field.place({.id = PlacedId{612}, .position = {98, 0, 98}});
    rig.render(kAmongCubes);
    EXPECT_TRUE(renderer.placedChanged());
    EXPECT_THAT(renderer.stats().placedUploaded, testing::AllOf(testing::Ge(1), testing::Le(4)));
}

TEST_F(PlacedTest, EditsShowInTheNextFrameAsInANewRenderer) {
    Scene scene = sceneOf(cubeField());
    Rig rig(context, scene);
    const SceneCamera faraway{.position = {-7e5, 902, 3e6 + 6}, .lookAt = {-7e5, 900, 3e6}};
    EXPECT_EQ(meanCover(rig.render(faraway)), 0);
    scene.field.place({.id = PlacedId{~0ULL}, .position = faraway.lookAt, .scale = 2});
    EXPECT_GT(meanCover(rig.render(faraway)), 0.05);
    EXPECT_EQ(rig.stats().placedDrawn, 1);

    const Picture before = rig.render(kAmongCubes);
    scene.field.removePlaced(PlacedId{663});
    scene.field.place({.id = PlacedId{5}, .kind = 1, .position = {108, 1, 104}, .up = {1, 1, 0}, .tint = {0.2f, 4, 1}});
    // These outgrow the buffers, and those that lie in one plane tie in depth.
    for (std::uint32_t i = 0; i < 30000; ++i)
        scene.field.place({.id = PlacedId{90000 - i},
                           .position = {112 + 0.1 * (i % 200), 0, 100 + 0.2 * std::floor(i / 200.0)},
                           .scale = 0.3f,
                           .tint = {static_cast<float>(i % 3), 1, 1}});
    const Picture after = rig.render(kAmongCubes);
    EXPECT_GT(differingPixels(after, before), 500);
    EXPECT_EQ(rig.stats().meshesRefused, 0);

    FieldDesc reversed = scene.field.desc();
    std::ranges::reverse(reversed.placed);
    const Scene fresh = sceneOf(reversed);
    EXPECT_EQ(differingPixels(Rig(context, fresh).render(kAmongCubes), after), 0);

    // A frame that is recorded and never submitted loses nothing.
    scene.field.removePlaced(PlacedId{5});
    const Viewer viewer{kAmongCubes.position};
    rig.stage.renderer.frameDiscarded(abandonedFrame(context, [&](const gpu::Commands& commands) {
        return rig.stage.renderer.update(commands.get(), {.viewers = {&viewer, 1}});
    }));
    scene.field.place(*fresh.field.findPlaced(PlacedId{5}));
    EXPECT_EQ(differingPixels(rig.render(kAmongCubes), after), 0);
}

/// What a pager's uploads leave on the GPU.
class Mirror {
public:
    void take(const PlacedPager& pager) {
        pages_.resize(std::size_t{pager.pageLimit()} * shader::kBatchSize);
        for (std::size_t i = 0; i < pager.filling().size(); ++i)
            pages_[pager.filledPages()[i / shader::kBatchSize] * shader::kBatchSize + i % shader::kBatchSize] =
                pager.filling()[i];
    }

    [[nodiscard]] std::multiset<std::pair<double, double>> positions(const PlacedPager& pager) const {
        std::multiset<std::pair<double, double>> all;
        for (const shader::PlacedCell& cell : pager.cells()) {
            for (std::uint32_t i = 0; i < cell.count; ++i) {
                const glm::vec3 p =
                    pages_[pager.directory()[cell.firstPage + i / shader::kBatchSize] * shader::kBatchSize +
                           i % shader::kBatchSize]
                        .position;
                all.emplace(cell.coord.x * 4.0 + p.x, cell.coord.y * 4.0 + p.z);
            }
        }
        return all;
    }

private:
    std::vector<shader::PlacedInstance> pages_;
};

TEST(PlacedPagerTest, AfterAnyEditsAndMovesEachPlantInRangeIsResidentOnce) {
    EXPECT_TRUE(rc::check([](std::uint32_t seed) {
        Chance chance(seed);
        Field field({.species = {}, .models = {cubeModel()}, .placedKinds = cubeField().placedKinds});
        PlacedPager pager(field.world());
        Mirror mirror;
        std::map<std::uint32_t, Placed> expected;
        std::array<RingViewer, 2> viewers{};
        for (int frame = 0; frame < 12; ++frame) {
            for (std::uint32_t edit = chance.bits() % 200; edit > 0; --edit) {
                const std::uint32_t id = chance.bits() % 400;
                const double z = std::round(chance() < 0.5f ? chance(-300, 300) : chance(0, 5));
                expected[id] = {.id = PlacedId{id},
                                .kind = chance.bits() % 2,
                                .position = {id / 128.0 + 8 * std::round(z / 9), 0, z}};
                field.place(expected[id]);
                const std::uint32_t gone = chance.bits() % 1000;
                field.removePlaced(PlacedId{gone});
                expected.erase(gone);
            }
            viewers[chance.bits() % 2].position = {chance(-150, 150), 0, chance(-150, 150)};
            pager.plan(viewers, 1);
            mirror.take(pager);
            auto resident = mirror.positions(pager);
            RC_ASSERT(field.desc().placed.size() == expected.size());
            for (const auto& entry : expected) {
                const Placed& plant = entry.second;
                RC_ASSERT(field.findPlaced(plant.id) == plant);
                const bool inRange = std::ranges::any_of(viewers, [&](const RingViewer& viewer) {
                    return distance(viewer.position, app::toGlm(plant.position)) <
                           field.desc().placedKinds[plant.kind].range;
                });
                RC_ASSERT(resident.erase({plant.position.x, plant.position.z}) - (inRange ? 1U : 0U) <=
                          (inRange ? 0U : 1U));
            }
            RC_ASSERT(resident.empty());
        }
    }));
}

TEST(PlacedPagerTest, GoingOverTheSameGroundAgainAllocatesNothing) {
    const Field field(cubeField());
    PlacedPager pager(field.world());
    const auto fly = [&] {
        const std::size_t before = allocationCount();
        for (int step = 0; step < 300; ++step) pager.plan(std::array{RingViewer{{50 + step, 2, 200}, 1000}}, 1);
        return allocationCount() - before;
    };
    EXPECT_GT(fly(), 0);
    fly();
    EXPECT_EQ(fly(), 0);
}

TEST(PlacedPagerTest, AWrongPlantIsRefusedByItsIdAndChangesNothing) {
    Field field(cubeField());
    EXPECT_THAT([&] { field.place({.id = PlacedId{7}, .kind = 2}); }, refusesWith("placed plant 7: kind 2"));
    EXPECT_THAT([&] { field.place({.id = PlacedId{7}, .position = {NAN, 0, 0}}); }, refusesWith("7: position"));
    EXPECT_THAT([&] { field.place({.id = PlacedId{7}, .scale = 0}); }, refusesWith("7: scale"));
    EXPECT_EQ(field.findPlaced(PlacedId{7}), cubeField().placed[7]);
    FieldDesc twice = cubeField();
    twice.placed[9].id = PlacedId{3};
    EXPECT_THAT([&] { Field{twice}; }, refusesWith("placed plant 3: id is used twice"));
}

}  // namespace
}  // namespace sward::test
