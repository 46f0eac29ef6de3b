#include "suite/suite.hpp"

#include <algorithm>
#include <cmath>

namespace sward::app {

Suite::Suite(const ContextDesc& desc, std::filesystem::path scenes, std::uint32_t frameCount)
    : context(desc),
      frames(frameCount),
      results{{"device", context.device().properties().deviceName}, {"frames", frames}},
      scenes_(std::move(scenes)) {}

Rows Suite::time(const std::string& name, Scene& scene, BenchDesc desc, VkExtent2D size) {
    if (desc.frames == 0) desc.frames = frames;
    Rows all;
    for (const SceneCamera& camera : scene.cameras) {
        for (BenchRow& row : runBenchmark(context, scene, {camera, size}, desc)) {
            results[name].push_back(jsonOf(row));
            all.push_back(std::move(row));
        }
    }
    return all;
}

Rows rowsOf(const Rows& rows, const std::string& method, std::uint32_t samples) {
    Rows some;
    std::ranges::copy_if(rows, std::back_inserter(some),
                         [&](const BenchRow& row) { return row.method == method && row.samples == samples; });
    return some;
}

std::string listed(const Rows& rows, const std::function<double(const BenchRow&)>& figure, int decimals) {
    std::string text;
    for (const BenchRow& row : rows) text += fmt::format("{}{:.{}f}", text.empty() ? "" : " / ", figure(row), decimals);
    return text;
}

double geometricMean(const Rows& rows, const std::function<double(const BenchRow&)>& figure) {
    double sum = 0;
    for (const BenchRow& row : rows) sum += std::log(figure(row));
    return std::exp(sum / static_cast<double>(rows.size()));
}

}  // namespace sward::app
