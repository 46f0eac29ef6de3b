// Times the calls that need no GPU.
#pragma once

#include "sward/field.hpp"

namespace sward::app {

/// On one core.
struct QueryRates {
    double probesPerSecond = 0;
    double plantsPerSecond = 0;
};

/// Probes random points, and scatters squares, within the field's range of a point.
QueryRates timeQueries(const Field& field, Point2 centre);

}  // namespace sward::app
