// The tags of OGC GeoTIFF 1.1 and of GDAL. Codes for units and coordinate systems are EPSG's.
#include <numbers>

#include "io/raster/formats.hpp"
#include "io/raster/map_grid.hpp"
#include "io/raster/tiff_file.hpp"

namespace sward {
namespace {

enum Tag : std::uint32_t {
    kPixelScale = 33550,
    kTiepoints = 33922,
    kTransformation = 34264,
    kKeyDirectory = 34735,
    kDoubleParams = 34736,
    kAsciiParams = 34737,
    kGdalMetadata = 42112,
    kGdalNoData = 42113,
};

enum Key : std::uint16_t {
    kModelType = 1024,
    kGeographicSystem = 2048,
    kAngularUnit = 2054,
    kProjectedSystem = 3072,
    kLinearUnit = 3076,
    kLinearUnitSize = 3077,
    kVerticalSystem = 4096,
    kVerticalUnit = 4099,
};

/// The number under a key, or 0.
double keyOf(const TiffFile& tiff, Key key) {
    const std::span<const std::uint16_t> keys = tiff.shorts(kKeyDirectory);
    const std::span<const double> doubles = tiff.doubles(kDoubleParams);
    // After a header of the same length, each entry is the key, the tag that holds it, a count, and a value or index.
    for (std::size_t i = 4; i + 4 <= keys.size(); i += 4) {
        if (keys[i] != key) continue;
        if (keys[i + 1] == 0) return keys[i + 3];
        if (keys[i + 1] == kDoubleParams && keys[i + 3] < doubles.size()) return doubles[keys[i + 3]];
    }
    return 0;
}

std::optional<double> metresIn(double unit) {
    constexpr std::array<std::pair<double, double>, 6> kUnits{
        {{9001, 1}, {9002, kFoot}, {9003, kSurveyFoot}, {9036, 1000}, {1033, 0.01}, {1025, 0.001}}};
    for (const auto& [code, metres] : kUnits) {
        if (code == unit) return metres;
    }
    return std::nullopt;
}

MapSystem systemOf(const TiffFile& tiff) {
    const double model = keyOf(tiff, kModelType);
    const double projection = keyOf(tiff, kProjectedSystem);
    if (model == 2 || (model == 0 && projection == 0 && keyOf(tiff, kGeographicSystem) != 0)) {
        const double unit = keyOf(tiff, kAngularUnit);
        if (unit == 9101) return {MapKind::kGeographic, 180 / std::numbers::pi};
        if (unit == 9104) return {MapKind::kGeographic, 1.0 / 3600};
        return {MapKind::kGeographic, unit == 9105 ? 0.9 : 1};
    }
    if (model == 0 && projection == 0 && keyOf(tiff, kLinearUnit) == 0) return {};
    const bool mercator =
        projection == 3857 || projection == 3785 || projection == 3395 || namesMercator(tiff.text(kAsciiParams));
    const double size = keyOf(tiff, kLinearUnitSize);
    return {mercator ? MapKind::kMercator : MapKind::kProjected,
            metresIn(keyOf(tiff, kLinearUnit)).value_or(size > 0 ? size : 1)};
}

/// GDAL writes a band's scale as <Item name="SCALE" sample="0" role="scale">0.1</Item>, and so on.
std::string gdalItem(const TiffFile& tiff, const std::string& role) {
    const std::string metadata = tiff.text(kGdalMetadata);
    const std::string opening = "role=\"" + role + "\">";
    const std::size_t found = metadata.find(opening);
    if (found == std::string::npos) return {};
    const std::size_t start = found + opening.size();
    return lowerCase(metadata.substr(start, metadata.find('<', start) - start));
}

std::optional<double> heightUnitOf(const TiffFile& tiff) {
    if (const std::optional<double> unit = metresIn(keyOf(tiff, kVerticalUnit))) return unit;
    // The North American datums, which come in both metres and feet.
    const double system = keyOf(tiff, kVerticalSystem);
    if (system == 5703) return 1;
    if (system == 6360 || system == 5702) return kSurveyFoot;
    if (system == 8228) return kFoot;
    const std::string name = gdalItem(tiff, "unittype");
    if (name == "m" || name.starts_with("met")) return 1;
    if (name == "ft" || name == "foot" || name == "feet") return kFoot;
    if (name == "us survey foot") return kSurveyFoot;
    return std::nullopt;
}

std::optional<MapGrid> gridOf(const TiffFile& tiff) {
    const std::span<const double> matrix = tiff.doubles(kTransformation);
    const std::span<const double> scale = tiff.doubles(kPixelScale);
    const std::span<const double> tie = tiff.doubles(kTiepoints);
    if (scale.size() >= 2) {
        MapGrid grid{.system = systemOf(tiff), .columnStep = {scale[0], 0}, .rowStep = {0, -scale[1]}};
        if (tie.size() >= 6) grid.corner = {tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1]};
        return grid;
    }
    if (matrix.size() != 16) return std::nullopt;
    return MapGrid{systemOf(tiff), {matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
}

}  // namespace

std::optional<float> noDataOf(const TiffFile& tiff) {
    std::string text = tiff.text(kGdalNoData);
    std::erase(text, ' ');
    const std::optional<double> value = parseNumber(text);
    return value ? std::optional(nearestFloat(*value)) : std::nullopt;
}

void georeference(RasterFile& raster, const TiffFile& tiff) {
    const std::optional<MapGrid> grid = gridOf(tiff);
    if (!grid) {
        if (!tiff.doubles(kTiepoints).empty()) raster.survey = Survey{.doubt = "has control points, but no cell size"};
        return;
    }
    Survey& survey = placeOnMap(raster, *grid);
    const double unit = heightUnitOf(tiff).value_or(survey.heightUnit);
    survey.heightUnit = unit * parseNumber(gdalItem(tiff, "scale")).value_or(1);
    survey.heightOffset = unit * parseNumber(gdalItem(tiff, "offset")).value_or(0);
}

}  // namespace sward
