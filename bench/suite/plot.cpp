#include <algorithm>
#include <cmath>

#include "suite/suite.hpp"

namespace sward::app {
namespace {

struct Series {
    const char* method;
    const char* color;
};

/// `compute` would hide `auto` or the reverse.
constexpr std::array<Series, 5> kSeries{{{"baseline", "#555555"},
                                         {"hardware", "#d55e00"},
                                         {"auto-msaa", "#cc79a7"},
                                         {"auto", "#009e73"},
                                         {"auto-images", "#0072b2"}}};

struct Measure {
    const char* name;
    double PictureError::* value;
};

constexpr std::array<Measure, 3> kMeasures{
    {{"error", &PictureError::rmse}, {"block error", &PictureError::blockRmse}, {"flicker", &PictureError::flicker}}};

constexpr glm::dvec2 kPanel{250, 220};
constexpr glm::dvec2 kMargin{45, 30};

std::string text(glm::dvec2 at, const char* anchor, const std::string& words) {
    return fmt::format("<text x='{:.0f}' y='{:.0f}' text-anchor='{}'>{}</text>\n", at.x, at.y, anchor, words);
}

std::string line(glm::dvec2 from, glm::dvec2 to, const char* color) {
    return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}'/>\n", from.x, from.y, to.x, to.y, color);
}

/// Hollow for one sample, and filled for four.
std::string dot(glm::dvec2 at, const char* color, std::uint32_t samples) {
    return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='4.5' stroke='{}' stroke-width='2' fill='{}'/>\n", at.x, at.y,
                       color, samples == 1 ? "white" : color);
}

/// `decades` are those of the time axis's ends.
std::string panel(const Rows& rows, const Measure& measure, glm::dvec2 corner, glm::dvec2 decades) {
    const auto errorOf = [&](const BenchRow& row) { return row.error.value_or(PictureError{}).*measure.value; };
    double top = 1;
    for (const std::uint32_t samples : {1U, 4U}) {
        for (const Series& series : kSeries)
            top = std::max(top, 4 * std::ceil(geometricMean(rowsOf(rows, series.method, samples), errorOf) / 4));
    }
    const auto place = [&](double decade, double error) {
        return corner + kPanel * glm::dvec2((decade - decades.x) / (decades.y - decades.x), 1 - error / top);
    };
    std::string svg = text(corner + glm::dvec2(kPanel.x / 2, -12), "middle", measure.name) +
                      text(corner + glm::dvec2(kPanel.x / 2, kPanel.y + 34), "middle", "GPU ms");
    for (auto decade = static_cast<int>(decades.x); decade <= decades.y; ++decade) {
        svg += line(place(decade, 0), place(decade, top), "#ddd") +
               text(place(decade, 0) + glm::dvec2(0, 16), "middle", fmt::format("{:g}", std::pow(10, decade)));
    }
    for (int step = 0; step <= 4; ++step) {
        const double error = top * step / 4;
        svg += line(place(decades.x, error), place(decades.y, error), "#ddd") +
               text(place(decades.x, error) + glm::dvec2(-6, 4), "end", fmt::format("{:g}", error));
    }
    for (const Series& series : kSeries) {
        std::optional<glm::dvec2> last;
        for (const std::uint32_t samples : {1U, 4U}) {
            const Rows own = rowsOf(rows, series.method, samples);
            if (own.empty()) continue;
            const glm::dvec2 at = place(std::log10(geometricMean(own, gpuMsOf)), geometricMean(own, errorOf));
            if (last) svg += line(*last, at, series.color) + dot(*last, series.color, 1);
            svg += dot(*(last = at), series.color, samples);
        }
    }
    return svg;
}

}  // namespace

std::string plotOf(const Rows& meadow) {
    const auto [fastest, slowest] = std::ranges::minmax(meadow, {}, gpuMsOf);
    const glm::dvec2 decades(std::floor(std::log10(std::max(gpuMsOf(fastest), 1e-3))),
                             std::log10(std::max(gpuMsOf(slowest), 1e-3)) + 0.15);
    const glm::dvec2 size(3 * (kPanel.x + kMargin.x) + 15, kPanel.y + kMargin.y + 72);
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' font-family='sans-serif' font-size='13'>\n"
        "<rect width='100%' height='100%' fill='white'/>\n",
        size.x, size.y);
    glm::dvec2 corner = kMargin;
    for (const Measure& measure : kMeasures) {
        svg += panel(meadow, measure, corner, decades);
        corner.x += kPanel.x + kMargin.x;
    }
    glm::dvec2 key(kMargin.x, size.y - 16);
    const auto addKey = [&](const char* color, std::uint32_t samples, const char* name) {
        svg += dot(key, color, samples) + text(key + glm::dvec2(10, 4), "start", name);
        key.x += 120;
    };
    for (const Series& series : kSeries) addKey(series.color, 4, series.method);
    addKey("black", 1, "1 sample");
    addKey("black", 4, "4 samples");
    return svg + "</svg>\n";
}

}  // namespace sward::app
