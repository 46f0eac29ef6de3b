// The tools that disturb a field and leave its scene as it is.
#pragma once

#include "viewer/document.hpp"
#include "viewer/rover.hpp"
#include "viewer/tool.hpp"

namespace sward::app {

class Toys {
public:
    void drag(Document& document, const ToolSettings& settings, const Stroke& stroke, double time);
    void release();

    /// Moves them and the scene's own movers on by `seconds`, to `time`.
    void play(Scene& scene, const Rover& rover, double time, double seconds);
    /// Theirs and the scene's.
    [[nodiscard]] std::span<const LocalWind> winds() const { return winds_; }

private:
    struct Ball {
        glm::dvec3 foot{};
        glm::dvec2 velocity{};
        std::optional<glm::dvec3> lure;
    };
    struct Mower {
        glm::dvec3 foot{};
        glm::dvec2 heading{1, 0};
    };

    void mow(Document& document, const ToolSettings& settings, const Stroke& stroke);
    static void roll(const Field& field, Ball& ball, double seconds);

    std::optional<Ball> ball_;
    std::optional<Mower> mower_;
    std::optional<LocalWind> wash_;
    std::vector<LocalWind> blasts_;
    std::vector<Actor> actors_;
    std::vector<LocalWind> winds_;
};

}  // namespace sward::app
