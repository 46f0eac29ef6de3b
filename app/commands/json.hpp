#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sward/view.hpp"

namespace sward::app {

using Json = nlohmann::ordered_json;

inline std::string textOf(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// The decimal that a float was written as, and not the digits of its rounding.
inline double shortest(float value) {
    return std::stod(fmt::format("{}", value));
}

inline Json passesJson(const RendererStats& renderer, const PassTimes& times) {
    return {{"scatter", renderer.scatterMs},
            {"canopy", renderer.canopyMs},
            {"marks", renderer.marksMs},
            {"cells", times.cells},
            {"blades", times.blades},
            {"meshes", times.meshes},
            {"large", times.large},
            {"second_sweep", times.secondSweep},
            {"hardware", times.hardware},
            {"shade", times.shade},
            {"draw", times.draw}};
}

}  // namespace sward::app
