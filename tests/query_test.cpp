// What a game may ask with no GPU.
#include <future>

#include "core/shader.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

using QueryTest = GpuTest;

Plumb somewhere(std::uint32_t index, double side) {
    const glm::dvec2 at = glm::dvec2(glm::unpackUnorm2x16(shader::swardHash(index))) * side;
    return {at.x, at.y};
}

TEST_F(QueryTest, AThousandQueriesOverACheckerAgreeWithTheGpusRoots) {
    Mask checker{200, 200, {}};
    for (std::uint32_t i = 0; i < 200 * 200; ++i)
        checker.samples.push_back((i % 200 / 25 + i / 200 / 25) % 2 == 0 ? 0 : 65535);
    const Field field(
        {.ground = shapedTerrain({{0, 0}, {16, 16}}, [](double x, double z) { return 0.02 * x + 0.002 * x * z; }),
         .layers = {{"checker", checker}},
         .species = {{.density = 2000, .habitat = {.layer = "checker"}, .height = {0.2f, 0.8f}, .clumpSize = 3}}});
    const std::vector<Plant> plants = plantsOnBoth(context, field);
    std::array<int, 2> seen{};
    for (std::uint32_t i = 0; i < 1000; ++i) {
        const Plumb at = somewhere(i, 16);
        glm::dvec3 sums(0);
        for (const Plant& plant : plants) {
            if (std::abs(plant.root.x - at.x) < 0.1 && std::abs(plant.root.z - at.z) < 0.1)
                sums += glm::dvec3(1, plant.root.y, plant.height);
        }
        const Probe probe = field.probe(at);
        ASSERT_TRUE(probe.density > 0 ? sums.x > 0 : sums.x < 40 && probe.height == 0) << i;
        const auto isInner = [](double along) { return std::abs(std::fmod(along, 2) - 1) < 0.85; };
        if (!isInner(at.x) || !isInner(at.z)) continue;
        ++seen.at(sums.x > 0 ? 1 : 0);
        ASSERT_NEAR(probe.density, sums.x / 0.04, 0.12 * probe.density) << i;
        if (sums.x == 0) continue;
        ASSERT_NEAR(probe.ground.value_or(9), sums.y / sums.x, 0.002);
        ASSERT_NEAR(probe.height, sums.z / sums.x, 0.13);
    }
    EXPECT_THAT(seen, testing::Each(testing::Gt(300)));
}

TEST(Query, EveryRootIsWhereAQueryFindsGrassOfItsHeight) {
    const Species tufted{
        .density = 60, .habitat = {.patches = {4, 0.5f}}, .height = {0.2f, 1}, .clumping = 1, .tufts = 0.4f};
    const Field field(flatField(30, tufted));
    const std::vector<Plant> plants = plantsIn(field);
    double bias = 0;
    for (const Plant& plant : plants) {
        const Probe probe = field.probe({plant.root.x, plant.root.z}, 0);
        ASSERT_GT(probe.density, 0);
        ASSERT_NEAR(plant.height, probe.height, 0.16);
        bias += plant.height - probe.height;
    }
    EXPECT_NEAR(bias / static_cast<double>(plants.size()), 0, 0.003);
    EXPECT_THAT([&] { return field.probe({}, 1); }, refusesWith("species.1 does not exist"));
    EXPECT_EQ(field.probe({NAN, 1}).ground, std::nullopt);
}

TEST(Query, ManyThreadsGetTheSameAnswersAsOne) {
    // There are far more tiles than are kept, and the clearings' tree is not yet built.
    const auto supply = [](GridIndex index) {
        return std::make_shared<const Tile>(
            Tile{{2, 2, std::vector<float>(4, static_cast<float>(index.column + index.row))}});
    };
    FieldDesc desc{.ground =
                       TiledTerrain{.columns = 40, .rows = 40, .tileSize = 50, .heightSamples = 2, .supply = supply}};
    for (std::uint32_t i = 0; i < 500; ++i)
        desc.clearings[ClearingId{i}] = {Circle{{somewhere(~i, 2000).x, somewhere(~i, 2000).z}, 20}, 30};
    const auto sumOf = [](const Field& field) {
        double sum = static_cast<double>(plantsIn(field, {{45, 45}, {55, 55}}).size());
        for (std::uint32_t i = 0; i < 20000; ++i) {
            const Probe probe = field.probe(somewhere(i, 2000));
            sum += probe.ground.value_or(0) + probe.density + probe.height;
        }
        return sum;
    };
    const Field shared(desc);
    std::vector<std::future<double>> sums(8);
    for (auto& sum : sums) sum = std::async(std::launch::async, sumOf, std::cref(shared));
    const double alone = sumOf(Field(desc));
    for (auto& sum : sums) EXPECT_EQ(sum.get(), alone);
}

}  // namespace
}  // namespace sward::test
