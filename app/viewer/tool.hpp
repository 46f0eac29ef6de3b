#pragma once

#include <array>
#include <string>

#include <glm/glm.hpp>

namespace sward::app {

/// What the left button does. The last three edit the scene.
enum class Tool { kLook, kBall, kMower, kBurn, kBlast, kRotor, kPaint, kClear, kPlant };

struct ToolText {
    const char* name;
    const char* use;
};

constexpr std::array<ToolText, 9> kToolTexts{{{"Look", "drag to look round"},
                                              {"Ball", "drag to roll the ball; Ctrl removes it"},
                                              {"Mower", "drag to mow; Ctrl regrows"},
                                              {"Burn", "drag to scorch; Ctrl regrows"},
                                              {"Blast", "click to set one off"},
                                              {"Rotor", "hold for its wash"},
                                              {"Paint", "drag to add to the layer; Ctrl takes away"},
                                              {"Clear", "drag to make a clearing; Ctrl removes one"},
                                              {"Plant", "drag to plant; Ctrl uproots"}}};

constexpr float kSmallestBrush = 0.1f;
constexpr float kLargestBrush = 100;

struct ToolSettings {
    Tool tool = Tool::kLook;
    float radius = 1.5f;
    float strength = 1;  ///< This and the softness are from 0 to 1.
    float softness = 0.5f;
    float cutHeight = 0.06f;
    std::string layer;
    std::uint32_t kind = 0;
    float spacing = 2;  ///< Between plants.
};

enum class Sense { kApply, kErase };

/// A piece of a drag over the ground. The first has no length.
struct Stroke {
    glm::dvec3 from{};
    glm::dvec3 to{};
    Sense sense = Sense::kApply;
};

inline glm::dvec2 onMap(const glm::dvec3& point) {
    return {point.x, point.z};
}

}  // namespace sward::app
