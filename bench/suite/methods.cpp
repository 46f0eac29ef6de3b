#include "suite/suite.hpp"

namespace sward::app {
namespace {

/// Bytes a millisecond, read and written together.
double measureBandwidth(const Context& context) {
    constexpr VkDeviceSize kBytes = 1U << 29U;
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    const gpu::Buffer from(context.device(), "a buffer to copy", kBytes, usage);
    const gpu::Buffer to(context.device(), "a buffer to copy", kBytes, usage);
    double least = HUGE_VAL;
    for (int i = 0; i < 20; ++i) {
        const Timing timing = context.run(
            [&](const gpu::Commands& commands) { commands.copy(from, to, std::array{VkBufferCopy{0, 0, kBytes}}); });
        least = std::min(least, context.msOf(timing));
    }
    return 2 * kBytes / least;
}

void forEachMethod(const Rows& rows, const std::function<void(const std::string& label, const Rows&)>& visit) {
    for (const std::uint32_t samples : {1U, 4U}) {
        for (const std::string& method : benchMethodNames()) {
            const Rows own = rowsOf(rows, method, samples);
            if (!own.empty()) visit(fmt::format("`{}` | {}", method, samples), own);
        }
    }
}

void printTimes(const Context& context, const Rows& meadow) {
    fmt::print(
        "\n| method | samples | ms | speed-up | error | block | flicker |\n| --- | --- | --- | --- | --- | --- | --- "
        "|\n");
    forEachMethod(meadow, [&](const std::string& label, const Rows& rows) {
        const auto errors = [&](double PictureError::* measure) {
            return listed(rows, [&](const BenchRow& row) { return row.error.value_or(PictureError{}).*measure; }, 1);
        };
        fmt::print("| {} | {} | {:.1f} | {} | {} | {} |\n", label,
                   listed(
                       rows, [&](const BenchRow& row) { return context.msOf(row.median); }, context.isCpu() ? 0 : 2),
                   geometricMean(rows, [](const BenchRow& row) { return row.speedUp.value_or(NAN); }),
                   errors(&PictureError::rmse), errors(&PictureError::blockRmse), errors(&PictureError::flicker));
    });
}

void printWork(Suite& suite, const Rows& meadow) {
    const double bandwidth = measureBandwidth(suite.context);
    suite.results["copied_gigabytes_a_second"] = std::round(bandwidth / 1e6);
    fmt::print(
        "\nA copy moves {:.0f} GB a second.\n\n| method | samples | M triangles | M samples covered | M shaded | MB "
        "moved "
        "| least MB | time over the floor |\n| --- | --- | --- | --- | --- | --- | --- | --- |\n",
        bandwidth / 1e6);
    forEachMethod(meadow, [&](const std::string& label, const Rows& rows) {
        const std::string& method = rows.front().method;
        if (method != "baseline" && !method.starts_with("auto")) return;
        const auto millions = [&](std::uint64_t Workload::* count) {
            return geometricMean(rows, [&](const BenchRow& row) {
                return static_cast<double>(row.workload.value_or(Workload{}).*count) / 1e6;
            });
        };
        const double least = millions(&Workload::leastBytes);
        const double ms = geometricMean(rows, [&](const BenchRow& row) { return suite.context.msOf(row.median); });
        fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.0f} | {} |\n", label, millions(&Workload::triangles),
                   millions(&Workload::samplesCovered), millions(&Workload::samplesShaded),
                   millions(&Workload::bytesMoved),
                   least > 0 ? fmt::format("{:.0f} | {:.1f}×", least, ms * bandwidth / 1e6 / least) : "|");
    });
}

}  // namespace

Rows compareMethods(Suite& suite) {
    Scene scene = suite.load("meadow");
    const bool slow = suite.context.isCpu();
    Rows meadow = suite.time("meadow", scene,
                             {.samples = {1, 4},
                              .methods = benchMethodNames(),
                              .frames = slow ? 3U : 0U,
                              .census = Census::kOn,
                              .quality = true},
                             slow ? VkExtent2D{1280, 720} : kFullHd);
    printTimes(suite.context, meadow);
    printWork(suite, meadow);
    return meadow;
}

}  // namespace sward::app
