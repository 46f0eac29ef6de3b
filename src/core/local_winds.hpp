#pragma once

#include "core/check.hpp"
#include "core/shader.hpp"
#include "sward/interaction.hpp"

namespace sward {

static_assert(kMaxLocalWinds == shader::kSwardLocalWindSlots);

void checkLocalWind(const Check& check, const LocalWind& wind);

/// Whether it blows at all at a time.
bool isBlowing(const LocalWind& wind, double time);

/// With its position from `origin`.
shader::SwardLocalWind localWindParams(const LocalWind& wind, double time, const glm::dvec3& origin);

}  // namespace sward
