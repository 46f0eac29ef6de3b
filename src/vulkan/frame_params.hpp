// From the host's description of a frame to what shaders are told.
#pragma once

#include "core/world.hpp"
#include "sward/renderer.hpp"

namespace sward {

static_assert(kMaxViewers == shader::kSwardViewerSlots && kMaxCascades == shader::kSwardCascadeSlots);

/// Takes the field's metres to the host's units, both from the same point.
glm::dmat4 hostFromField(const Space& space);

/// A frame with everything in the field's coordinates. It throws if a value is wrong.
struct FieldFrame {
    explicit FieldFrame(const FrameDesc& hosts);
    FieldFrame(const FieldFrame&) = delete;
    FieldFrame& operator=(const FieldFrame&) = delete;

    std::array<Viewer, kMaxViewers> viewers{};
    std::array<Matrix4, kMaxCascades> cascades{};
    FrameDesc desc;  ///< It points to those.
};

/// What the next frame needs to pose this one's plants again.
struct Moment {
    shader::SwardSky sky{};
    shader::SwardMarks marks{};
    double time = 0;
    std::array<Viewer, kMaxViewers> viewers{};
    std::array<LocalWind, kMaxLocalWinds> localWinds{};  ///< Those that blow.

    [[nodiscard]] bool isDisturbed() const { return swardHasMarks(marks) || marks.windCount > 0; }
};

Moment momentOf(const FrameDesc& frame, const shader::SwardSky& sky, const shader::SwardMarks& marks);

/// To x and y from 0 to 1, and z as nearness.
glm::dmat4 unitScreenFrom(const Matrix4& clipFromWorld, DepthOrder order);

shader::SwardFrame frameParams(const World& world, const FrameDesc& frame, const Moment& now, const Moment& earlier);

}  // namespace sward
