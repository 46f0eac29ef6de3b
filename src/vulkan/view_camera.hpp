// From the host's matrix and viewport to what a view's shaders are told.
#pragma once

#include "vulkan/renderer_state.hpp"
#include "vulkan/view_plan.hpp"

namespace sward {

/// A view's camera in one frame, in the field's coordinates.
class ViewCamera {
public:
    /// Throws if the matrix or the viewport is wrong.
    ViewCamera(const ViewPlan& plan, const CurrentFrame& frame, const ViewFrame& view);

    [[nodiscard]] const VkRect2D& rect() const { return rect_; }
    /// Motion is from `earlier`. It leaves the tables of meshes and depths to be filled in.
    [[nodiscard]] shader::ViewParams params(const ViewPlan& plan, const CurrentFrame& frame, const ViewFrame& view,
                                            const ViewCamera& earlier) const;
    [[nodiscard]] shader::SwardResult result(const ViewPlan& plan, const CurrentFrame& frame) const;

private:
    /// From metres past a point to pixels of a viewport of some size.
    [[nodiscard]] glm::dmat4 screenFrom(const glm::dvec3& point, VkExtent2D size) const;

    VkRect2D rect_;
    glm::dvec3 origin_;
    glm::dmat4 unitScreenFromOrigin_;
    glm::dvec4 eye_;     ///< From the origin.
    glm::dvec2 jitter_;  ///< As a share of the viewport.
};

}  // namespace sward
