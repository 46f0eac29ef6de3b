// The split between the rasterisers, on devices that are described by their costs.
#include <gmock/gmock.h>

#include <deque>
#include <functional>
#include <random>

#include "vulkan/split_tuner.hpp"

namespace sward::test {
namespace {

using Costs = std::function<double(Rung)>;

/// Least at `best`, and 15% more for each rung away from it.
Costs valleyAt(Rung best) {
    return [best](Rung rung) { return 1 + 0.15 * std::abs(rung - best); };
}

class TunerTest : public testing::Test {
protected:
    static constexpr std::uint32_t kLatency = 3;

    /// The time of each frame. The tuner hears of it late, and with noise.
    std::vector<double> play(SplitTuner& tuner, const Costs& costs, int frames) {
        std::vector<double> times;
        for (int frame = 0; frame < frames; ++frame) {
            if (inFlight_.size() == kLatency) {
                tuner.note(inFlight_.front().first, inFlight_.front().second * noise_(random_));
                inFlight_.pop_front();
            }
            const Rung rung = tuner.next();
            EXPECT_THAT(rung, testing::AllOf(testing::Ge(kComputeAlone), testing::Le(kHardwareAlone)));
            times.push_back(costs(rung));
            inFlight_.emplace_back(rung, times.back());
        }
        return times;
    }

private:
    std::deque<std::pair<Rung, double>> inFlight_;
    std::mt19937 random_{1};
    std::uniform_real_distribution<double> noise_{0.99, 1.01};
};

double meanOf(const std::vector<double>& times) {
    return std::ranges::fold_left(times, 0.0, std::plus{}) / static_cast<double>(times.size());
}

TEST_F(TunerTest, FindsTheBestSplitFromEitherEndAndThenCostsLittle) {
    for (const Rung first : {kComputeAlone, kHardwareAlone}) {
        for (Rung best = kComputeAlone; best <= kHardwareAlone; ++best) {
            SplitTuner tuner(first, kLatency);
            play(tuner, valleyAt(best), 300);
            EXPECT_EQ(tuner.held(), best);
            EXPECT_LT(meanOf(play(tuner, valleyAt(best), 3000)), 1.005);
            EXPECT_EQ(tuner.held(), best);
        }
    }
}

TEST_F(TunerTest, TurnsBackBeforeAnyFrameIsMuchSlower) {
    SplitTuner tuner(kComputeAlone, kLatency);
    EXPECT_LT(std::ranges::max(play(tuner, [](Rung rung) { return std::pow(1.2, rung); }, 3000)), 1.5);
    EXPECT_EQ(tuner.held(), kComputeAlone);
}

TEST_F(TunerTest, LooksPastTheFixedCostOfUsingBothRasterisers) {
    SplitTuner tuner(kComputeAlone, kLatency);
    play(tuner, [](Rung rung) { return rung == kComputeAlone ? 1 : 1.4 - 0.05 * rung; }, 300);
    EXPECT_EQ(tuner.held(), kHardwareAlone);
}

TEST_F(TunerTest, FollowsAChangeOfSceneAndIsNotMisledByADrift) {
    SplitTuner tuner(kComputeAlone, kLatency);
    play(tuner, valleyAt(3), 300);
    double load = 1;
    play(tuner, [&](Rung rung) { return (load *= 0.998) * valleyAt(3)(rung); }, 900);
    EXPECT_EQ(tuner.held(), 3);
    play(tuner, valleyAt(9), 3000);
    EXPECT_EQ(tuner.held(), 9);
}

TEST_F(TunerTest, StaysPutWithNothingToJudgeBy) {
    for (const double milliseconds : {0.0, 0.02}) {
        SplitTuner tuner(kComputeAlone, kLatency);
        for (int frame = 0; frame < 1000; ++frame) {
            ASSERT_EQ(tuner.next(), kComputeAlone);
            tuner.note(kComputeAlone, milliseconds);
        }
    }
}

}  // namespace
}  // namespace sward::test
