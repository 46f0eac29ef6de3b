#include "metrics.hpp"

namespace sward::app {
namespace {

constexpr std::size_t kBlock = 8;

class RootMeanSquare {
public:
    void add(vec3 difference, double weight = 1) {
        sum_ += weight * dot(difference, difference) / 3;
        weight_ += weight;
    }
    [[nodiscard]] double value() const { return weight_ > 0 ? std::sqrt(sum_ / weight_) : 0; }

private:
    double sum_ = 0;
    double weight_ = 0;
};

}  // namespace

PictureError compare(std::span<const Picture> frames, std::span<const Picture> reference) {
    RootMeanSquare pixels;
    RootMeanSquare blocks;
    RootMeanSquare changes;
    const auto errorAt = [&](std::size_t frame, std::size_t i) {
        return srgbOf(frames[frame].samples[i]) - srgbOf(reference[frame].samples[i]);
    };
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        const Picture& truth = reference[frame];
        const std::size_t across = truth.columns / kBlock + 1;
        std::vector<vec4> sums(across * (truth.rows / kBlock + 1), vec4(0));
        for (std::size_t i = 0; i < truth.samples.size(); ++i) {
            if (!isJudged(truth.samples[i])) continue;
            const vec3 error = errorAt(frame, i);
            pixels.add(error);
            sums[i / truth.columns / kBlock * across + i % truth.columns / kBlock] += vec4(error, 1);
            if (frame > 0) changes.add(error - errorAt(frame - 1, i));
        }
        for (const vec4& sum : sums) {
            if (sum.w > 0) blocks.add(vec3(sum) / sum.w, sum.w);
        }
    }
    return {pixels.value(), blocks.value(), changes.value()};
}

}  // namespace sward::app
