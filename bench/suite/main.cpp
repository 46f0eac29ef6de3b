#include <iostream>

#include <CLI/CLI.hpp>

#include "output.hpp"
#include "suite/suite.hpp"

namespace sward::app {
namespace {

void save(const std::filesystem::path& path, const std::string& text) {
    if (path.empty()) return;
    OutputFile file(path);
    file.write(text);
    file.commit();
}

/// A row to a line, with no more digits than were measured.
std::string compactTextOf(const Json& results) {
    std::string text;
    for (const auto& [name, value] : results.items()) {
        std::string body = value.dump();
        if (value.is_array()) {
            body.clear();
            for (Json row : value) {
                row = row.flatten();
                for (Json& figure : row) {
                    if (figure.is_number_float()) figure = std::round(figure.get<double>() * 1e4) / 1e4;
                }
                body += (body.empty() ? "[\n    " : ",\n    ") + row.unflatten().dump();
            }
            body += "\n  ]";
        }
        text += (text.empty() ? "{\n  " : ",\n  ") + Json(name).dump() + ": " + body;
    }
    return text + "\n}\n";
}

int run(int argc, char** argv) {
    CLI::App app("Runs the benchmarks of docs/performance.md, and prints its tables.", "sward_suite");
    ContextDesc context{.forBaseline = true};
    std::filesystem::path scenes = "scenes";
    std::filesystem::path json;
    std::filesystem::path plot;
    std::uint32_t frames = 100;
    std::vector<std::string> parts{"methods", "targets", "wide"};
    app.add_option("parts", parts, "All by default; a software driver runs only the first")
        ->check(CLI::IsMember(parts));
    app.add_option("--scenes", scenes, "The folder of Sward's scenes")->check(CLI::ExistingDirectory);
    app.add_option("--device", context.deviceName, "Part of the name of the Vulkan device to use");
    app.add_option("--frames", frames, "Frames to time in each case")->check(CLI::Range(3, 100000));
    app.add_option("--json", json, "A file for every figure");
    app.add_option("--plot", plot, "An SVG file for the plot of error against time");
    CLI11_PARSE(app, argc, argv);

    Suite suite(context, scenes, frames);
    fmt::print("{}\n", suite.context.device().properties().deviceName);
    Rows meadow;
    if (std::ranges::count(parts, "methods") > 0) {
        meadow = compareMethods(suite);
        save(plot, plotOf(meadow));
        save(json, compactTextOf(suite.results));
    }
    if (suite.context.isCpu()) return 0;
    if (std::ranges::count(parts, "targets") > 0) checkTargets(suite, meadow);
    save(json, compactTextOf(suite.results));
    if (std::ranges::count(parts, "wide") > 0) goWide(suite);
    save(json, compactTextOf(suite.results));
    return 0;
}

}  // namespace
}  // namespace sward::app

int main(int argc, char** argv) {
    try {
        return sward::app::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "sward_suite: " << error.what() << '\n';
        return 1;
    }
}
