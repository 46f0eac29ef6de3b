#include "io/raster/map_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/files.hpp"

namespace sward {
namespace {

// WGS 84. Other datums differ from it by less than a part in five thousand.
constexpr double kEquatorRadius = 6378137;
constexpr double kEccentricitySquared = 6.69437999014e-3;
constexpr double kDegree = std::numbers::pi / 180;

// With no stated unit, a cell under a centimetre is in degrees: 30 arc-seconds are 0.0083. One of 0.1 or more is in
// metres. Between them, a world relief model and a drone survey look alike.
constexpr double kSurelyDegrees = 0.01;
constexpr double kSurelyMetres = 0.1;

/// Metres on the ground for a radian of longitude and of latitude.
MapVector radiiAt(double latitude) {
    const double squash = 1 - kEccentricitySquared * std::pow(std::sin(latitude), 2);
    const double across = kEquatorRadius / std::sqrt(squash);
    return {across * std::cos(latitude), across * (1 - kEccentricitySquared) / squash};
}

/// Metres on the ground for a unit of the map, at `north`.
MapVector scaleAt(MapSystem system, double north) {
    if (system.kind == MapKind::kGeographic) {
        const MapVector radii = radiiAt(north * system.unit * kDegree);
        return {radii.east * system.unit * kDegree, radii.north * system.unit * kDegree};
    }
    if (system.kind != MapKind::kMercator) return {system.unit, system.unit};
    const double angle = system.unit / kEquatorRadius;
    const double latitude = std::atan(std::sinh(north * angle));
    const MapVector radii = radiiAt(latitude);
    return {radii.east * angle, radii.north * angle * std::cos(latitude)};
}

}  // namespace

bool namesMercator(std::string_view description) {
    std::string text = lowerCase(description);
    std::ranges::replace_if(text, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
    constexpr std::array kNames{"pseudo mercator", "web mercator", "world mercator", "mercator auxiliary sphere"};
    return std::ranges::any_of(kNames, [&](const char* name) { return text.contains(name); });
}

Survey& placeOnMap(RasterFile& raster, const MapGrid& grid) {
    Survey& survey = raster.survey.emplace();
    const MapVector across = grid.columnStep;
    const MapVector down = grid.rowStep;
    const MapVector middle{grid.corner.east + (across.east * raster.columns + down.east * raster.rows) / 2,
                           grid.corner.north + (across.north * raster.columns + down.north * raster.rows) / 2};
    MapSystem system = grid.system;
    const double cell = std::hypot(down.east, down.north);
    // A local grid starts at 0, 0, which as a place is open sea.
    const double south = grid.corner.north + down.north * raster.rows;
    const bool local = grid.corner.east == 0 && std::min(std::abs(grid.corner.north), std::abs(south)) < cell / 4;
    if (system.kind == MapKind::kUnstated && std::abs(middle.east) <= 360 && std::abs(middle.north) <= 90) {
        if (cell < kSurelyDegrees) {
            system = {MapKind::kGeographic, 1};
        } else if (cell < kSurelyMetres && !local) {
            survey.doubt = "does not say whether its cells are in degrees or metres";
        }
    }
    const MapVector scale = scaleAt(system, middle.north);
    survey.spacing = {std::hypot(across.east * scale.east, across.north * scale.north),
                      std::hypot(down.east * scale.east, down.north * scale.north)};
    if (!std::isnormal(survey.spacing.x * survey.spacing.z)) survey.doubt = "has no usable cell size";
    if (system.kind != MapKind::kGeographic) {
        // Nobody measures heights in kilometres, but a map in feet has its heights in feet.
        survey.heightUnit = std::min(system.unit, 1.0);
    } else if (std::abs(middle.north * system.unit) > 90) {
        survey.doubt = "is in degrees, but lies beyond a pole";
    }

    const bool mirrored = across.east * down.north > across.north * down.east;
    const bool westwards = across.east < 0;
    if (westwards) raster.flipColumns();
    if (mirrored != westwards) raster.flipRows();
    return survey;
}

}  // namespace sward
