#include "census.hpp"

#include "host/sward_grass.hpp"

namespace sward::app {
namespace {

constexpr std::uint64_t kDepthBytes = 4;

std::uint64_t colorBytes(VkFormat format) {
    return format == static_cast<VkFormat>(TargetColor::kHalfFloat) ? 8 : 4;
}

/// Counts the samples of the baseline's that pass the depth test.
class Counter final : public Grass {
public:
    Counter(const gpu::Device& device, Baseline& baseline) : device_(device), baseline_(baseline) {
        const VkQueryPoolCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_OCCLUSION, .queryCount = 1};
        pool_ = device.create(vkCreateQueryPool, vkDestroyQueryPool, info, "creating a query pool");
    }

    void prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) override {
        vkCmdResetQueryPool(commands.get(), pool_.get(), 0, 1);
        baseline_.prepare(commands, shot, depth);
    }
    void draw(const gpu::Commands& commands) override {
        vkCmdBeginQuery(commands.get(), pool_.get(), 0, VK_QUERY_CONTROL_PRECISE_BIT);
        baseline_.draw(commands);
        vkCmdEndQuery(commands.get(), pool_.get(), 0);
    }

    std::uint64_t count(Stage& stage, const Shot& shot, Baseline::Hidden hidden) {
        baseline_.hidden = hidden;
        stage.draw(shot, *this);
        std::uint64_t samples = 0;
        gpu::require(vkGetQueryPoolResults(device_.handle(), pool_.get(), 0, 1, sizeof samples, &samples,
                                           sizeof samples, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                     "reading a count of samples");
        return samples;
    }

private:
    const gpu::Device& device_;
    Baseline& baseline_;
    gpu::Owned<VkQueryPool> pool_;
};

}  // namespace

ViewStats takeCensus(Stage& stage, const Shot& shot) {
    ViewDesc desc = stage.viewDesc();
    desc.census = Census::kOn;
    SwardGrass grass(stage.renderer, desc);
    stage.draw(shot, grass);
    return grass.view.stats();
}

Workload workloadOf(const ViewStats& census, const ViewDesc& view) {
    using namespace shader;
    const WorkDone& work = census.work;
    const bool blends = view.sampling == Sampling::kCoverage;
    const std::uint64_t samples = work.pixelsFilled * (view.sampling == Sampling::kSingle ? 1 : 4);
    const std::uint64_t results = blends ? work.pixelsFilled : samples;
    constexpr std::uint64_t kSample = sizeof(uvec2);

    // The cache is read, posed blades are written, and samples are read and cleared. Softening copies the result.
    std::uint64_t both = census.bladesConsidered * sizeof(Blade) + census.bladesDrawn() * sizeof(PosedBlade) +
                         2 * samples * kSample + results * kSample * (blends ? 3 : 1);
    if (view.delivery == Delivery::kDraw)
        both += results * (kSample + 2 * kDepthBytes + colorBytes(view.target.colorFormat) * (blends ? 2 : 1));
    const auto withRaster = [&](std::uint64_t atomics, std::uint64_t bladeReads) {
        return both + 2 * atomics * kSample + bladeReads * sizeof(PosedBlade);
    };
    return {.triangles = work.triangles,
            .samplesCovered = work.samplesCovered,
            .samplesShaded = work.fragmentsShaded,
            .bytesMoved = withRaster(work.samplesCovered, work.fragmentsShaded),
            .leastBytes = withRaster(std::min(samples, work.samplesCovered),
                                     std::min(work.fragmentsShaded, census.bladesDrawn()))};
}

Workload workloadOf(const Context& context, Stage& stage, Baseline& baseline, const Shot& shot) {
    Workload work;
    Counter counter(context.device(), baseline);
    if (context.countsSamples()) {
        work.samplesCovered = counter.count(stage, shot, Baseline::Hidden::kDrawn);
        work.samplesShaded = counter.count(stage, shot, Baseline::Hidden::kRejected);
    }
    work.triangles = baseline.bladeTriangles() + baseline.trianglesDrawn();
    work.bytesMoved = baseline.instanceBytesRead() + work.samplesCovered * kDepthBytes +
                      work.samplesShaded * (kDepthBytes + colorBytes(stage.attachments().color));
    return work;
}

}  // namespace sward::app
