// The tools that edit a scene. All the strokes up to a release are one step of its history.
#pragma once

#include <random>

#include "viewer/document.hpp"
#include "viewer/tool.hpp"

namespace sward::app {

class Brushes {
public:
    void drag(Document& document, const ToolSettings& settings, const Stroke& stroke);
    void release(Document& document);

private:
    void paint(Document& document, const ToolSettings& settings, const Stroke& stroke);
    void clear(Document& document, const ToolSettings& settings, const Stroke& stroke);
    void plant(Document& document, const ToolSettings& settings, const Stroke& stroke);

    std::vector<std::uint16_t>
        laid_;  ///< How much of its full effect the drag has had on each texel, so that passing twice adds nothing.
    std::vector<glm::dvec2> path_;  ///< Of the clearing that is being drawn.
    std::optional<glm::dvec2> lastPlanted_;
    std::minstd_rand random_;  ///< Unseeded: the same drags should plant the same.
};

/// Adds a full mask round a point for a species to grow by, and returns its name.
std::string addLayer(Document& document, std::size_t species, glm::dvec2 middle);

}  // namespace sward::app
