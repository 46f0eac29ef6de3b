#include "core/ring.hpp"

#include <rapidcheck.h>

#include <map>
#include <ranges>
#include <set>

#include "support/allocations.hpp"
#include "support/fields.hpp"

namespace sward::test {
namespace {

using Name = std::tuple<int, int, std::uint32_t>;

class RingTest : public testing::Test {
protected:
    [[nodiscard]] Ring makeRing(std::uint64_t cacheBytes = 1U << 26U, std::uint32_t jobLimit = 1U << 17U,
                                std::size_t viewers = 1) const {
        return {world, world.species(), RingLayout::needed(world, world.species(), viewers, cacheBytes), jobLimit};
    }

    static bool stand(Ring& ring, double x, double z) {
        return ring.plan(std::array{RingViewer{{x, 1.8, z}, 1300}}, {.thinWidth = 0.5f, .fade = 0.1f});
    }

    static const shader::Cell& cellOf(const Ring& ring, std::uint32_t slot) { return ring.table().cells()[slot]; }

    static double metresTo(const shader::Cell& cell, glm::dvec2 point) {
        return distance((glm::dvec2(cell.coord) + 0.5) * 4.0, point);
    }

    static std::vector<Name> names(const Ring& ring) {
        std::vector<Name> all;
        for (const shader::RingEntry& entry : ring.entries()) {
            const shader::Cell& cell = cellOf(ring, entry.slot);
            all.emplace_back(cell.coord.x, cell.coord.y, cell.species);
        }
        return all;
    }

    /// Each cell's slot, and then its pages.
    static std::map<Name, std::vector<std::uint32_t>> holdings(const Ring& ring) {
        std::map<Name, std::vector<std::uint32_t>> all;
        const shader::RingEntry* entry = ring.entries().data();
        for (const Name& name : names(ring)) {
            const auto pages = ring.directory().subspan(entry->firstPage, entry->pageCount);
            all[name] = {entry++->slot};
            all[name].insert(all[name].end(), pages.begin(), pages.end());
        }
        return all;
    }

    World world{{.ground = Terrain{.origin = {-3000, -3000}, .size = {6000, 6000}},
                 .species = {{.density = 200, .range = 60}, {.density = 30, .range = 12}}}};
};

TEST_F(RingTest, ScattersNearestFirstAndFinishesOverLaterFrames) {
    Ring ring = makeRing(1U << 26U, 2000);
    double farthest = 0;
    int frames = 0;
    for (; stand(ring, 2, 2); ++frames) {
        ASSERT_LE(ring.jobs().size(), 2000);
        for (const shader::ScatterJob& job : ring.jobs()) {
            const double metres = metresTo(cellOf(ring, job.slot), {2, 2});
            ASSERT_GE(metres, farthest - 2);
            farthest = std::max(farthest, metres);
        }
    }
    EXPECT_GT(frames, 5);
    EXPECT_GT(farthest, 58);
    EXPECT_EQ(ring.counts().pagesUncached, 0);
}

TEST_F(RingTest, CellsKeepTheirSlotsAndPagesAndGrowAsTheyNear) {
    Ring ring = makeRing();
    stand(ring, 0, 0);
    const std::size_t farPages = holdings(ring).at({13, 0, 0}).size();
    for (int step = 1; step < 40; ++step) {
        const auto before = holdings(ring);
        stand(ring, step, step * 0.1);
        for (const auto& [name, now] : holdings(ring)) {
            if (!before.contains(name)) continue;
            const auto [left, right] = std::ranges::mismatch(now, before.at(name));
            ASSERT_TRUE(left == now.end() || right == before.at(name).end());
        }
        ASSERT_EQ(std::set(ring.directory().begin(), ring.directory().end()).size(), ring.directory().size());
    }
    EXPECT_LT(farPages, 45);
    EXPECT_EQ(holdings(ring).at({13, 0, 0}).size(), 1 + 200 * 16 / 64);
}

TEST_F(RingTest, PacingOverABorderScattersNothingAgain) {
    Ring ring = makeRing();
    stand(ring, 3.9, 1);
    stand(ring, 4.1, 1);
    for (int i = 0; i < 6; ++i) {
        stand(ring, i % 2 == 0 ? 3.9 : 4.1, 1);
        EXPECT_EQ(ring.jobs().size() + ring.admitted().size() + ring.counts().cellsDropped + ring.counts().pagesDropped,
                  0);
    }
}

TEST_F(RingTest, AShortRangeSpeciesHasNoFarCells) {
    Ring ring = makeRing();
    stand(ring, 2, 2);
    std::array<double, 2> farthest{};
    for (const std::uint32_t slot : ring.admitted()) {
        const shader::Cell& cell = cellOf(ring, slot);
        farthest[cell.species] = std::max(farthest[cell.species], metresTo(cell, {2, 2}));
    }
    EXPECT_THAT(farthest, testing::ElementsAre(testing::DoubleNear(63, 3), testing::DoubleNear(15, 3)));
}

TEST_F(RingTest, TheCellsToDrawDoNotDependOnHistory) {
    Ring fresh = makeRing();
    stand(fresh, -7.3, 11);
    for (const std::uint64_t cacheBytes : {0U, 100000U, 1U << 26U}) {
        Ring travelled = makeRing(cacheBytes);
        for (const double x : {900.0, -30.0, -12.0, -3.0, -7.3}) stand(travelled, x, 11);
        EXPECT_EQ(names(travelled), names(fresh));
    }
}

TEST_F(RingTest, ASmallCacheGoesToTheNearestCells) {
    Ring ring = makeRing(1000 * kPageBytes);
    for (const double x : {0.0, 20.0, 20.0}) stand(ring, x, 0);
    EXPECT_EQ(ring.counts().pagesResident, 1000);
    EXPECT_GT(ring.counts().pagesUncached, 10000);
    for (const shader::RingEntry& entry : ring.entries()) {
        if (entry.pageCount == 0) continue;
        ASSERT_LT(metresTo(cellOf(ring, entry.slot), {22, 2}), 13);
    }
}

TEST_F(RingTest, SeveralViewersShareTheirCells) {
    Ring ring = makeRing(0, 0, 3);
    std::set<Name> wanted;
    const std::array<RingViewer, 3> viewers{{{{0, 1.8, 0}, 1300}, {{17, 1.8, 3}, 1300}, {{-900, 1.8, 40}, 1300}}};
    for (const RingViewer& viewer : viewers) {
        stand(ring, viewer.position.x, viewer.position.z);
        for (const Name& name : names(ring)) wanted.insert(name);
    }
    ring.plan(viewers, {.thinWidth = 0.5f, .fade = 0.1f});
    std::vector<Name> listed = names(ring);
    std::ranges::sort(listed);
    EXPECT_EQ(listed, std::vector(wanted.begin(), wanted.end()));
}

TEST_F(RingTest, AfterAnyJourneyNoPageIsHeldTwiceAndTheCellsAreAFreshRings) {
    EXPECT_TRUE(rc::check([&](const std::vector<std::pair<std::int8_t, std::int8_t>>& steps, std::uint16_t pages) {
        Ring ring = makeRing(pages % 4000 * kPageBytes, 500);
        glm::dvec2 at(0);
        for (const auto& [x, z] : steps | std::views::take(12)) {
            // Most steps are short, and some are jumps.
            at += glm::dvec2(x, z) * (x % 8 == 0 ? 1 : 0.03);
            stand(ring, at.x, at.y);
            std::vector<std::uint32_t> held;
            for (const shader::RingEntry& entry : ring.entries())
                held.append_range(ring.directory().subspan(entry.firstPage, entry.pageCount));
            std::ranges::sort(held);
            RC_ASSERT(std::ranges::adjacent_find(held) == held.end());
            if (!held.empty()) RC_ASSERT(held.back() < pages % 4000U);
        }
        Ring fresh = makeRing(0);
        stand(fresh, at.x, at.y);
        stand(ring, at.x, at.y);
        RC_ASSERT(names(ring) == names(fresh));
    }));
}

TEST_F(RingTest, FlyingAndJumpingAllocateNothing) {
    Ring ring = makeRing(5'000'000);
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 300; ++frame) stand(ring, frame * 50 / 60.0 + (frame > 200 ? 1000 : 0), frame * 0.31);
    EXPECT_EQ(allocationCount(), before);
    EXPECT_GT(names(ring).size(), 700);
    EXPECT_GT(allocationCount(), before) << "allocations are not being counted";
}

}  // namespace
}  // namespace sward::test
