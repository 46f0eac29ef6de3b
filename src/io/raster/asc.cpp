// ESRI's ASCII grid: pairs of a name and a number, then the samples from the north-west on.
#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "io/raster/formats.hpp"
#include "io/raster/map_grid.hpp"

namespace sward {
namespace {

/// The format's own default.
constexpr double kUsualNoData = -9999;

/// The words of a text, whatever its lines are.
class Words {
public:
    explicit Words(std::istream& in) : in_(in) { advance(); }

    /// Empty at the end.
    [[nodiscard]] std::string_view word() const { return word_; }

    double takeNumber() {
        const std::optional<double> number = parseNumber(word_);
        if (word_.empty()) refuse("it ends too soon");
        if (!number) refuseWord("is not a number");
        advance();
        return number.value_or(0);
    }

    void advance() {
        const auto blank = [](unsigned char letter) { return letter <= ' '; };
        do {
            const auto start = std::ranges::find_if_not(rest_, blank);
            word_ = {start, std::find_if(start, rest_.end(), blank)};
            rest_ = {start + word_.size(), rest_.end()};
        } while (word_.empty() && nextLine());
    }

    [[noreturn]] void refuseWord(const std::string& cause) const {
        refuse("line " + std::to_string(lineNumber_) + ": \"" + std::string(word_.substr(0, 40)) + "\" " + cause);
    }

private:
    bool nextLine() {
        if (!std::getline(in_, line_)) return false;
        // Spaces part the numbers, so a comma is the decimal mark of the locale that wrote them.
        std::ranges::replace(line_, ',', '.');
        rest_ = line_;
        if (++lineNumber_ == 1 && rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
        return true;
    }

    std::istream& in_;
    std::string line_;
    std::string_view word_;
    std::string_view rest_;
    std::size_t lineNumber_ = 0;
};

class Header {
public:
    explicit Header(Words& words) {
        constexpr std::array<std::string_view, 10> kNames{"ncols",     "nrows",       "xllcorner", "yllcorner",
                                                          "xllcenter", "yllcenter",   "cellsize",  "dx",
                                                          "dy",        "nodata_value"};
        while (!words.word().empty() && !parseNumber(words.word())) {
            const std::string name = lowerCase(words.word());
            if (std::ranges::find(kNames, name) == kNames.end())
                words.refuseWord("is neither a number nor one of " + listOf(kNames));
            words.advance();
            values_[name] = words.takeNumber();
        }
    }

    [[nodiscard]] double valueOr(const std::string& name, double usual) const {
        return values_.contains(name) ? values_.at(name) : usual;
    }

    [[nodiscard]] std::uint64_t count(const std::string& name) const {
        const double value = valueOr(name, 0);
        const bool whole = value >= 1 && value < 1e18 && value == std::floor(value);
        if (!whole) refuse("its header needs " + name + ", a whole number above 0");
        return static_cast<std::uint64_t>(value);
    }

    [[nodiscard]] double step(const std::string& name) const {
        const double value = valueOr(name, valueOr("cellsize", 0));
        if (!std::isfinite(value) || value <= 0) refuse("its header needs a cellsize above 0");
        return value;
    }

    [[nodiscard]] double lowEdge(const std::string& axis) const {
        const double half = step("d" + axis) / 2;
        return valueOr(axis + "llcorner", valueOr(axis + "llcenter", half) - half);
    }

private:
    std::map<std::string, double> values_;
};

/// The grid does not name its coordinate system, but a .prj beside it does, as well-known text.
MapSystem systemBeside(const std::filesystem::path& file) {
    const std::u8string name = file.filename().replace_extension(".prj").u8string();
    std::ostringstream contents;
    contents << std::ifstream(findFile(file.parent_path(), std::string(name.begin(), name.end()))).rdbuf();
    const std::string text = lowerCase(contents.view());
    const auto has = [&](const char* word) { return text.contains(word); };
    if (!has("projcs[") && !has("projcrs[")) return {has("geog") ? MapKind::kGeographic : MapKind::kUnstated, 1};
    const double foot = has("foot_us") || has("us survey foot") ? kSurveyFoot : kFoot;
    // A vertical system may follow, with a unit of its own.
    const std::size_t unit = text.rfind("unit[", text.find("vert"));
    const bool feet = unit != std::string::npos && text.find("foot", unit) < text.find(']', unit);
    return {namesMercator(text) ? MapKind::kMercator : MapKind::kProjected, feet ? foot : 1};
}

}  // namespace

RasterFile readAsc(const RasterInput& input) {
    checkFileSize(input.file, kMaxDecodedBytes >> 20U, "an ASCII grid");
    Words words(input.stream);
    const Header header(words);
    const std::uint64_t columns = header.count("ncols");
    RasterFile raster(columns, header.count("nrows"), {"y"}, {NumberKind::kFloat, 32});
    raster.noData = nearestFloat(header.valueOr("nodata_value", kUsualNoData));
    const MapGrid grid{.system = systemBeside(input.file),
                       .corner = {header.lowEdge("x"), header.lowEdge("y") + header.step("dy") * raster.rows},
                       .columnStep = {header.step("dx"), 0},
                       .rowStep = {0, -header.step("dy")}};
    for (std::uint32_t row = 0; row < raster.rows; ++row) {
        std::generate_n(static_cast<float*>(raster.growRows(row, 1)), columns,
                        [&] { return nearestFloat(words.takeNumber()); });
    }
    if (!words.word().empty()) words.refuseWord("comes after the ncols times nrows samples that the header promises");
    placeOnMap(raster, grid);
    return raster;
}

}  // namespace sward
