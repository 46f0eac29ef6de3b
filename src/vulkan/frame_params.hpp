#pragma once

#include "core/world.hpp"
#include "sward/renderer.hpp"

namespace sward {

static_assert(kMaxViewers == shader::kSwardViewerSlots && kMaxCascades == shader::kSwardCascadeSlots);

/// Throws if a value other than the sky's is out of range.
void checkFrame(const FrameDesc& frame);

/// Turns the host's doubles into the floats, relative to the first viewer, that shaders read.
shader::SwardFrame frameParams(const World& world, const FrameDesc& frame, const shader::SwardSky& sky);

/// From world positions less the matrix's origin to x and y from 0 to 1, nearness and w.
glm::dmat4 unitScreenFrom(const Matrix4& clipFromWorld, DepthOrder order);

}  // namespace sward
