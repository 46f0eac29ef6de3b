// The benchmarks behind docs/performance.md. Each part prints Markdown tables.
#pragma once

#include <filesystem>

#include "report.hpp"

namespace sward::app {

using Rows = std::vector<BenchRow>;

constexpr VkExtent2D kFullHd{1920, 1080};

class Suite {
public:
    Suite(const ContextDesc& desc, std::filesystem::path scenes, std::uint32_t frames);

    [[nodiscard]] std::filesystem::path pathOf(const std::string& scene) const { return scenes_ / (scene + ".toml"); }
    [[nodiscard]] Scene load(const std::string& scene, const std::vector<std::string>& overrides = {}) const {
        return loadScene(pathOf(scene), overrides);
    }

    /// Times a scene from each of its cameras, and keeps the rows under a name.
    Rows time(const std::string& name, Scene& scene, BenchDesc desc, VkExtent2D size = kFullHd);

    const Context context;
    const std::uint32_t frames;
    Json results;

private:
    std::filesystem::path scenes_;
};

/// Those of one method, in the cameras' order.
Rows rowsOf(const Rows& rows, const std::string& method, std::uint32_t samples);

/// A figure of each row, as in "0.52 / 0.48".
std::string listed(const Rows& rows, const std::function<double(const BenchRow&)>& figure, int decimals);

double geometricMean(const Rows& rows, const std::function<double(const BenchRow&)>& figure);

inline double gpuMsOf(const BenchRow& row) {
    return row.median.gpuMs;
}

/// Every method on the meadow, with its error and its work. Returns the rows.
Rows compareMethods(Suite& suite);
/// What Sward aims for, and what it gets. With no rows it leaves out the targets that need them.
void checkTargets(Suite& suite, const Rows& meadow);
/// Other sizes, cameras, plants, grounds and interfaces.
void goWide(Suite& suite);

/// Each method's error against its time, as SVG.
std::string plotOf(const Rows& meadow);

}  // namespace sward::app
