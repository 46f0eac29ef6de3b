#pragma once

#include "vulkan/renderer_state.hpp"
#include "vulkan/view_plan.hpp"

namespace sward {

/// Turns the host's doubles and conventions into the floats, relative to the eye, that shaders read.
/// Throws if the matrix cannot be a camera's.
shader::ViewParams viewParams(const ViewPlan& plan, const CurrentFrame& frame, const ViewFrame& view);

}  // namespace sward
