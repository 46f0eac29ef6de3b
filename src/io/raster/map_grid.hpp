// Turns a grid in map coordinates into metres on the ground.
#pragma once

#include "io/raster/raster_file.hpp"

namespace sward {

constexpr double kFoot = 0.3048;
constexpr double kSurveyFoot = 1200.0 / 3937;

enum class MapKind {
    kUnstated,
    kProjected,   ///< True to scale, near enough.
    kGeographic,  ///< Longitude and latitude.
    kMercator,    ///< Stretched more and more towards the poles.
};

struct MapSystem {
    MapKind kind = MapKind::kUnstated;
    double unit = 1;  ///< In degrees if it is geographic, and otherwise in metres.
};

/// Eastwards and northwards, in the map's unit.
struct MapVector {
    double east = 0;
    double north = 0;
};

struct MapGrid {
    MapSystem system;
    MapVector corner;  ///< Of the first sample.
    MapVector columnStep;
    MapVector rowStep;
};

/// Whether the description of a coordinate system names one of the Mercator projections of the whole world.
bool namesMercator(std::string_view description);

/// Gives the raster its survey, and flips it so that its columns run east and its rows south. Heights are taken to be
/// in the unit of a projected map.
Survey& placeOnMap(RasterFile& raster, const MapGrid& grid);

}  // namespace sward
